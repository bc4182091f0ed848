package dev.varve.internal.parquet.read.format;

import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.parquet.read.format.FormatException.check;
import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A group or a leaf of a file's schema, with the levels that locate it in its leaves. */
public final class SchemaNode {
    public static final int NO_FIELD_ID = Integer.MIN_VALUE;

    private static final int MAX_DEPTH = 600;
    private static final int REQUIRED = 0;
    private static final int REPEATED = 2;

    private final @Nullable SchemaNode parent;
    private final List<SchemaNode> children = new ArrayList<>(0);
    private String name = "";
    private @Nullable PhysicalType physicalType;
    private int typeLength;
    private int repetition;
    private Annotation annotation = Annotation.NONE;
    private int fieldId = NO_FIELD_ID;
    private int definitionLevel;
    private int repetitionLevel;
    private @Nullable SchemaNode repeatedAncestor;
    private int firstLeaf;
    private int endLeaf;
    private int depth;
    private @Nullable LegacyCalendar legacyCalendar;
    private volatile @Nullable Map<String, SchemaNode> childrenByName;
    private volatile @Nullable Object memo;

    private SchemaNode(@Nullable SchemaNode parent) {
        this.parent = parent;
    }

    /** Reads the footer's list of nodes, which is the tree in depth-first order, and collects the leaves. */
    static SchemaNode readTree(ThriftReader in, List<SchemaNode> leaves) {
        int size = in.readList();
        SchemaNode root = new SchemaNode(null);
        check(root.readSubtree(in, leaves, 0) == size, "its schema is not a tree");
        return root;
    }

    private int readSubtree(ThriftReader in, List<SchemaNode> leaves, int depth) {
        if (depth > MAX_DEPTH) {
            throw FormatException.unsupported("a schema more than " + MAX_DEPTH + " levels deep");
        }
        this.depth = depth;
        int childCount = readElement(in);
        if (parent != null) {
            definitionLevel = parent.definitionLevel + (repetition == REQUIRED ? 0 : 1);
            repetitionLevel = parent.repetitionLevel + (isRepeated() ? 1 : 0);
            repeatedAncestor = isRepeated() ? this : parent.repeatedAncestor;
        }
        firstLeaf = leaves.size();
        if (childCount > 0 || parent == null) {
            physicalType = null;
        } else if (physicalType != null) {
            leaves.add(this);
        }
        int nodes = 1;
        for (int i = 0; i < childCount; i++) {
            SchemaNode child = new SchemaNode(this);
            nodes += child.readSubtree(in, leaves, depth + 1);
            children.add(child);
        }
        endLeaf = leaves.size();
        return nodes;
    }

    private int readElement(ThriftReader in) {
        int childCount = 0;
        int convertedType = -1;
        int precision = 0;
        int scale = 0;
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 1 -> physicalType = in.readEnum(PhysicalType.ALL, "physical type");
                case 2 -> typeLength = in.readInt();
                case 3 -> repetition = in.readInt();
                case 4 -> name = in.readString();
                case 5 -> childCount = in.readInt();
                case 6 -> convertedType = in.readInt();
                case 7 -> scale = in.readInt();
                case 8 -> precision = in.readInt();
                case 9 -> fieldId = in.readInt();
                case 10 -> annotation = Annotation.readLogicalType(in);
                default -> in.skipField();
            }
        }
        check(repetition >= REQUIRED && repetition <= REPEATED, "its schema has an unknown repetition");
        check(physicalType != PhysicalType.FIXED_LEN_BYTE_ARRAY || typeLength > 0, "its schema has a bad length");
        if (annotation.kind() == Annotation.Kind.NONE && convertedType >= 0) {
            annotation = Annotation.ofConvertedType(convertedType, precision, scale);
        }
        return childCount;
    }

    public String name() {
        return name;
    }

    /** The names from the root down, for messages only: names may contain dots. */
    public String path() {
        return parent == null || parent.parent == null ? name : parent.path() + "." + name;
    }

    public List<SchemaNode> children() {
        return children;
    }

    public @Nullable SchemaNode child(String childName) {
        return childrenByName().get(childName);
    }

    public boolean hasDistinctChildren() {
        return childrenByName().size() == children.size();
    }

    private Map<String, SchemaNode> childrenByName() {
        Map<String, SchemaNode> known = childrenByName;
        if (known == null) {
            known = new HashMap<>();
            for (SchemaNode child : children) {
                known.putIfAbsent(child.name, child);
            }
            childrenByName = known;
        }
        return known;
    }

    public boolean isLeaf() {
        return physicalType != null;
    }

    public PhysicalType physicalType() {
        return requireNonNull(physicalType);
    }

    /** The bytes in each value of a leaf, or 0 if they are not a fixed, whole number. */
    public int valueBytes() {
        return switch (physicalType()) {
            case BOOLEAN, BYTE_ARRAY -> 0;
            case INT32, FLOAT -> 4;
            case INT64, DOUBLE -> 8;
            case INT96 -> 12;
            case FIXED_LEN_BYTE_ARRAY -> typeLength;
        };
    }

    public Annotation annotation() {
        return annotation;
    }

    public int fieldId() {
        return fieldId;
    }

    public boolean isRepeated() {
        return repetition == REPEATED;
    }

    /** The least definition level at which this node is present. */
    public int definitionLevel() {
        return definitionLevel;
    }

    public int repetitionLevel() {
        return repetitionLevel;
    }

    /** The repeated node, this one or the nearest above, for each of whose elements this node has a slot. */
    public @Nullable SchemaNode repeatedAncestor() {
        return repeatedAncestor;
    }

    /** The {@link #repeatedAncestor} of the parent. */
    public @Nullable SchemaNode outerRepeatedAncestor() {
        return parent == null ? null : parent.repeatedAncestor;
    }

    /** The leaves at or under this node are the file's columns from this one up to {@link #endLeaf}. */
    public int firstLeaf() {
        return firstLeaf;
    }

    public int endLeaf() {
        return endLeaf;
    }

    /** Tells this node from the others of its file, and is the same whenever the file is read. */
    public long identity() {
        return (long) firstLeaf * (MAX_DEPTH + 1) + depth;
    }

    /** Keeps one thing derived from this node for as long as the footer is cached. */
    public <T> T memoized(Class<T> type, Function<SchemaNode, T> derive) {
        Object known = memo;
        if (!type.isInstance(known)) {
            known = derive.apply(this);
            memo = known;
        }
        return type.cast(known);
    }

    /** Null unless this is a leaf of dates or timestamps that must be rebased. */
    public @Nullable LegacyCalendar legacyCalendar() {
        return legacyCalendar;
    }

    void chooseCalendar(Map<String, String> fileProperties) {
        legacyCalendar = LegacyCalendar.of(this, fileProperties);
    }
}
