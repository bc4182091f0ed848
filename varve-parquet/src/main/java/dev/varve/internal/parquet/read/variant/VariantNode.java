package dev.varve.internal.parquet.read.variant;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.parquet.read.format.Annotation;
import dev.varve.internal.parquet.read.format.FormatException;
import dev.varve.internal.parquet.read.format.PhysicalType;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.page.LeafTypes;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.ExpectedKey;
import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * One level of a variant's shredding in a file: a group with a binary {@code value}, a {@code typed_value}, or both.
 *
 * <p>The specification lets a reader assume that an object or array is shredded wherever {@code typed_value} has that
 * shape. So a shredded field lies wholly in its own node, and no {@code value} above it need be read.
 */
public final class VariantNode {
    /** What it means when both columns are null: SQL NULL only for a field, which is then missing. */
    enum Role {
        ROOT,
        FIELD,
        ELEMENT
    }

    final SchemaNode group;
    final SchemaNode metadata;
    final Role role;
    final @Nullable SchemaNode value;
    final @Nullable SchemaNode typed;

    /** The type that {@link #typed} holds; NULL if there is no such column. */
    final VariantType type;

    /** The column's name and the path from its root, for messages. */
    final String label;

    /** A guess, from earlier batches, by which to size buffers. Races on it do no harm. */
    int jsonBytesPerRow = 16;

    private final Map<String, VariantNode> fieldsByName = new ConcurrentHashMap<>(0);
    private volatile @Nullable Fields fields;
    private volatile @Nullable VariantNode element;

    /** The shredded fields of an object, in the order of their keys. */
    record Fields(ExpectedKey[] keys, VariantNode[] nodes) {
        /** As {@link Arrays#binarySearch}. */
        int search(byte[] key, int start, int length) {
            int low = 0;
            int high = keys.length - 1;
            while (low <= high) {
                int middle = (low + high) >>> 1;
                byte[] candidate = keys[middle].utf8();
                int order = Bytes.compare(candidate, 0, candidate.length, key, start, length);
                if (order == 0) {
                    return middle;
                }
                low = order < 0 ? middle + 1 : low;
                high = order < 0 ? high : middle - 1;
            }
            return -low - 1;
        }
    }

    private VariantNode(SchemaNode group, SchemaNode metadata, Role role, String label) {
        this.group = group;
        this.metadata = metadata;
        this.role = role;
        this.label = label;
        this.value = group.child("value");
        this.typed = group.child("typed_value");
        if ((value == null && typed == null) || (value != null && !isBinary(value))) {
            throw new FormatException(group.path() + " is not laid out as a variant");
        }
        this.type = typed == null ? VariantType.NULL : typeOf(typed);
        FormatException.check(
                type != VariantType.OBJECT || requireNonNull(typed).hasDistinctChildren(),
                "a variant shreds a field twice");
    }

    /** It is made once, and lives as long as the footer. */
    public static VariantNode root(SchemaNode group) {
        return group.memoized(VariantNode.class, VariantNode::newRoot);
    }

    private static VariantNode newRoot(SchemaNode group) {
        SchemaNode metadata = group.child("metadata");
        if (metadata == null || !isBinary(metadata)) {
            throw new FormatException(group.path() + " is not laid out as a variant");
        }
        return new VariantNode(group, metadata, Role.ROOT, group.path() + ":$");
    }

    /** Whether a group is annotated as a variant, or has the exact shape that writers gave one before they could. */
    public static boolean isVariant(SchemaNode group) {
        SchemaNode metadata = group.child("metadata");
        SchemaNode value = group.child("value");
        return group.annotation().kind() == Annotation.Kind.VARIANT
                || (metadata != null
                        && value != null
                        && isBinary(metadata)
                        && isBinary(value)
                        && metadata.definitionLevel() == group.definitionLevel()
                        && group.children().size() == (group.child("typed_value") == null ? 2 : 3));
    }

    private static boolean isBinary(SchemaNode node) {
        return node.isLeaf()
                && !node.isRepeated()
                && node.physicalType() == PhysicalType.BYTE_ARRAY
                && node.annotation().kind() == Annotation.Kind.NONE;
    }

    private static VariantType typeOf(SchemaNode typed) {
        Annotation annotation = typed.annotation();
        VariantType type;
        if (typed.isLeaf()) {
            type = scalarTypeOf(typed, LeafTypes.typeOf(typed));
        } else if (annotation.kind() == Annotation.Kind.LIST) {
            SchemaNode list = typed.children().size() == 1 ? typed.children().getFirst() : null;
            type = list != null && list.isRepeated() && list.children().size() == 1 ? VariantType.ARRAY : null;
        } else {
            type = annotation.kind() == Annotation.Kind.NONE ? VariantType.OBJECT : null;
        }
        if (type == null || typed.isRepeated()) {
            throw new VarveException(
                    "MALFORMED_VARIANT", typed.path() + " has a type that no variant can be shredded to.");
        }
        return type;
    }

    private static @Nullable VariantType scalarTypeOf(SchemaNode leaf, DataType stored) {
        int digits = leaf.annotation().precision();
        return switch (leaf.annotation().kind()) {
            case STRING -> VariantType.STRING;
            case DECIMAL -> VariantType.DECIMAL;
            case DATE -> VariantType.DATE;
            case SIGNED -> VariantType.LONG;
            case TIME -> digits == 6 && stored == Primitive.BIGINT ? VariantType.TIME : null;
            case TIMESTAMP -> digits == 6 ? VariantType.TIMESTAMP : digits == 9 ? VariantType.TIMESTAMP_NANOS : null;
            case TIMESTAMP_NTZ ->
                digits == 6 ? VariantType.TIMESTAMP_NTZ : digits == 9 ? VariantType.TIMESTAMP_NANOS_NTZ : null;
            case UUID -> leaf.valueBytes() == 16 ? VariantType.UUID : null;
            case NONE ->
                switch (leaf.physicalType()) {
                    case BOOLEAN -> VariantType.BOOLEAN;
                    case INT32, INT64 -> VariantType.LONG;
                    case INT96 -> VariantType.TIMESTAMP;
                    case FLOAT -> VariantType.FLOAT;
                    case DOUBLE -> VariantType.DOUBLE;
                    case BYTE_ARRAY -> VariantType.BINARY;
                    case FIXED_LEN_BYTE_ARRAY -> null;
                };
            default -> null;
        };
    }

    Fields fields() {
        Fields known = fields;
        if (known == null) {
            Map<byte[], SchemaNode> sorted = new TreeMap<>(Arrays::compareUnsigned);
            for (SchemaNode child : requireNonNull(typed).children()) {
                sorted.put(child.name().getBytes(UTF_8), child);
            }
            known = new Fields(new ExpectedKey[sorted.size()], new VariantNode[sorted.size()]);
            int position = 0;
            for (Map.Entry<byte[], SchemaNode> field : sorted.entrySet()) {
                SchemaNode child = field.getValue();
                known.keys[position] = ExpectedKey.of(field.getKey());
                known.nodes[position++] = requireNonNull(field(child.name()));
            }
            fields = known;
        }
        return known;
    }

    /** Makes only the node that is asked for, since an object may have a thousand fields. */
    private @Nullable VariantNode field(String name) {
        VariantNode known = fieldsByName.get(name);
        SchemaNode child = known != null ? null : requireNonNull(typed).child(name);
        if (child != null) {
            FormatException.check(!child.isRepeated(), "a variant's field is repeated");
            known = new VariantNode(child, metadata, Role.FIELD, label + new VariantPath.Key(name));
            fieldsByName.put(name, known);
        }
        return known;
    }

    /** The repeated group of a shredded array. */
    SchemaNode list() {
        return requireNonNull(typed).children().get(0);
    }

    VariantNode element() {
        VariantNode known = element;
        if (known == null) {
            SchemaNode child = list().children().get(0);
            FormatException.check(!child.isRepeated(), "a variant's array is not laid out as a list");
            known = new VariantNode(child, metadata, Role.ELEMENT, label + "[*]");
            element = known;
        }
        return known;
    }

    /** The node that a step leads to, or null if what it leads to can only be in {@link #value}. */
    public @Nullable VariantNode child(VariantPath.Step step) {
        if (step instanceof VariantPath.Key key) {
            return type == VariantType.OBJECT ? field(key.name()) : null;
        }
        return type == VariantType.ARRAY ? element() : null;
    }

    public @Nullable SchemaNode value() {
        return value;
    }

    public @Nullable SchemaNode typed() {
        return typed;
    }

    /** Whether {@link #typed} is a leaf whose values are those of an SQL type, and so cast as that type's do. */
    public boolean hasSqlScalars() {
        return switch (type) {
            case NULL, OBJECT, ARRAY, TIME, TIMESTAMP_NANOS, TIMESTAMP_NANOS_NTZ, UUID -> false;
            default -> true;
        };
    }

    boolean isShreddedScalar() {
        return typed != null && typed.isLeaf();
    }
}
