package dev.varve.internal.parquet.read.skip;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.ColumnMapping;
import dev.varve.internal.parquet.read.column.RowGroupReader;
import dev.varve.internal.parquet.read.column.ScanMetrics;
import dev.varve.internal.parquet.read.format.OffsetIndex;
import dev.varve.internal.parquet.read.format.RowGroup;
import dev.varve.internal.parquet.read.format.SchemaNode;
import java.util.BitSet;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.Set;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Finds the windows of a row group in which a predicate may be true. */
public final class RowGroupFilter {
    private final RowGroupReader reader;
    private final StructType schema;
    private final ColumnMapping mapping;
    private final IntFunction<@Nullable Vector> partitionValues;
    private final ScanPredicate predicate;
    private final IdentityHashMap<Operand, OperandSummaries> operands = new IdentityHashMap<>();

    public RowGroupFilter(
            RowGroupReader reader,
            StructType schema,
            ColumnMapping mapping,
            IntFunction<@Nullable Vector> partitionValues,
            ScanPredicate predicate) {
        this.reader = reader;
        this.schema = schema;
        this.mapping = mapping;
        this.partitionValues = partitionValues;
        this.predicate = predicate;
    }

    /** Asks the footer first, and reads dictionaries and bloom filters only if that settles nothing. */
    public boolean groupMayMatch() {
        return Skipping.mayBeTrue(
                        predicate, operand -> summaries(operand).ofChunk().withMembership(null))
                && Skipping.mayBeTrue(predicate, operand -> summaries(operand).ofChunk());
    }

    /** Those of a range of windows that the page index does not rule out. */
    public int[] matchingWindows(int from, int to) {
        if (reader.group().windowCount() == 1) {
            return Rows.range(from, to);
        }
        int[] matching = new int[to - from];
        int count = 0;
        for (int window = from; window < to; window++) {
            int current = window;
            if (Skipping.mayBeTrue(predicate, operand -> summaries(operand).ofWindow(current))) {
                matching[count++] = window;
            }
        }
        int[] windows = Rows.trim(matching, count);
        if (count < to - from) {
            countSkippedPages(from, to, windows);
        }
        return windows;
    }

    private OperandSummaries summaries(Operand operand) {
        OperandSummaries known = operands.get(operand);
        if (known == null) {
            Vector value = partitionValues.apply(operand.column());
            DataType stored = schema.field(operand.column()).type();
            known = value == null
                    ? OperandSummaries.of(reader, schema, mapping, operand)
                    : new OperandSummaries(operand.type(), Summary.ofConstant(value, stored, operand.type()));
            operands.put(operand, known);
        }
        return known;
    }

    private void countSkippedPages(int from, int to, int[] windows) {
        RowGroup group = reader.group();
        Set<SchemaNode> counted = new HashSet<>();
        for (OperandSummaries operand : operands.values()) {
            SchemaNode leaf = operand.typedLeaf();
            OffsetIndex index = leaf == null || !counted.add(leaf) ? null : reader.offsetIndex(leaf);
            if (index != null) {
                BitSet skipped = new BitSet();
                skipped.set(index.pageOf(group.windowStart(from)), lastPage(index, to - 1) + 1);
                for (int window : windows) {
                    skipped.clear(index.pageOf(group.windowStart(window)), lastPage(index, window) + 1);
                }
                reader.file().metrics().add(ScanMetrics.Counter.PAGES_SKIPPED, skipped.cardinality());
            }
        }
    }

    private int lastPage(OffsetIndex index, int window) {
        return index.pageOf(reader.group().windowStart(window) + reader.group().windowSize(window) - 1);
    }
}
