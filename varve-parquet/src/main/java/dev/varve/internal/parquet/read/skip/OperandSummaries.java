package dev.varve.internal.parquet.read.skip;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.parquet.read.column.ColumnMapping;
import dev.varve.internal.parquet.read.column.RowGroupReader;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.page.LeafTypes;
import dev.varve.internal.parquet.read.variant.VariantNode;
import dev.varve.variant.VariantPath;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Summaries of one operand in one row group, from the leaves that hold it. */
final class OperandSummaries {
    private static final byte[] VARIANT_NULL = {0};

    private final DataType type;
    private final @Nullable LeafSummaries typed;

    /** The binary column whose rows the typed column's statistics leave out. */
    private final @Nullable LeafSummaries fallback;

    private final Summary chunk;
    private @Nullable List<Summary> typedWindows;
    private List<Summary> fallbackWindows = List.of();

    OperandSummaries(DataType type, Summary constant) {
        this.type = type;
        this.typed = null;
        this.fallback = null;
        this.chunk = constant;
    }

    private OperandSummaries(
            RowGroupReader reader, DataType type, @Nullable SchemaNode typedLeaf, @Nullable SchemaNode fallbackLeaf) {
        this.type = type;
        this.typed = typedLeaf == null ? null : new LeafSummaries(reader, typedLeaf);
        this.fallback = fallbackLeaf == null ? null : new LeafSummaries(reader, fallbackLeaf);
        Summary stored = typed == null ? Summary.ONLY_NULLS : typed.ofChunk();
        Summary other = fallback == null ? Summary.ONLY_NULLS : fallback.ofChunk();
        Summary combined = combine(stored, other);
        // Without bounds a cast may fail, and a value's absence must not hide that.
        chunk = typed != null
                        && onlyNulls(other)
                        && comparesAsStored(typed.type())
                        && (typed.type().equals(type) || combined.min() != null)
                ? combined.withMembership(typed::mayContain)
                : combined;
    }

    static OperandSummaries of(RowGroupReader reader, StructType schema, ColumnMapping mapping, Operand operand) {
        ColumnMapping field = mapping.children().get(operand.column());
        DataType fieldType = schema.field(operand.column()).type();
        SchemaNode node = field.findIn(reader.file().footer().root());
        for (int position : operand.fields()) {
            if (node != null && (node.isLeaf() || node.isRepeated())) {
                return new OperandSummaries(operand.type(), Summary.UNKNOWN);
            }
            field = field.children().get(position);
            fieldType = fieldType.children().get(position);
            node = node == null ? null : field.findIn(node);
        }
        if (node == null) {
            return new OperandSummaries(operand.type(), Summary.ONLY_NULLS);
        }
        if (fieldType == Primitive.VARIANT && !node.isRepeated()) {
            return ofPath(reader, VariantNode.root(node), operand);
        }
        return node.isLeaf() && !node.isRepeated() && fieldType.equals(LeafTypes.typeOf(node))
                ? new OperandSummaries(reader, operand.type(), node, null)
                : new OperandSummaries(operand.type(), Summary.UNKNOWN);
    }

    private static OperandSummaries ofPath(RowGroupReader reader, VariantNode root, Operand operand) {
        VariantNode node = root;
        boolean isField = false;
        for (VariantPath.Step step : operand.path().steps()) {
            VariantNode child = node.child(step);
            if (child == null) {
                return new OperandSummaries(reader, operand.type(), null, node.value());
            }
            node = child;
            isField = step instanceof VariantPath.Key;
        }
        // With both columns null, only a field is SQL NULL; anything else is the variant null.
        boolean bounded =
                (node.typed() == null || node.hasSqlScalars()) && (isField || operand.type() != Primitive.VARIANT);
        return bounded
                ? new OperandSummaries(reader, operand.type(), node.typed(), node.value())
                : new OperandSummaries(operand.type(), Summary.UNKNOWN);
    }

    private boolean comparesAsStored(DataType stored) {
        return stored.isIntegral()
                ? type.isIntegral()
                : stored.equals(type) && (type == Primitive.STRING || type == Primitive.DATE);
    }

    private Summary combine(Summary stored, Summary other) {
        if (!onlyNulls(other)) {
            return Summary.UNKNOWN;
        }
        return typed == null ? stored : stored.cast(typed.type(), type);
    }

    /** Whether a binary column adds only NULLs. The variant null, the least of all encodings, casts to one. */
    private boolean onlyNulls(Summary binary) {
        return !binary.mayBeValue()
                || (type != Primitive.VARIANT
                        && binary.max() instanceof byte[] max
                        && Arrays.equals(max, VARIANT_NULL));
    }

    Summary ofChunk() {
        return chunk;
    }

    Summary ofWindow(int window) {
        if (typedWindows == null) {
            typedWindows = typed == null ? List.of() : typed.ofWindows();
            fallbackWindows = fallback == null ? List.of() : fallback.ofWindows();
        }
        if (typedWindows.isEmpty() && fallbackWindows.isEmpty()) {
            return chunk;
        }
        return combine(pick(typed, typedWindows, window), pick(fallback, fallbackWindows, window));
    }

    private static Summary pick(@Nullable LeafSummaries leaf, List<Summary> windows, int window) {
        return leaf == null ? Summary.ONLY_NULLS : windows.isEmpty() ? leaf.ofChunk() : windows.get(window);
    }

    @Nullable
    SchemaNode typedLeaf() {
        return typed == null ? null : typed.leaf();
    }
}
