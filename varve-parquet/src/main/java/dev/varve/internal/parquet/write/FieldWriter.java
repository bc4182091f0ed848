package dev.varve.internal.parquet.write;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.chunk.Leaf;
import dev.varve.internal.parquet.chunk.Node;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Moves the values of one column, or of one part of a nested column, from vectors to their Parquet nodes. */
abstract class FieldWriter {
    final List<String> path;
    final DataType type;
    final Node node;
    private boolean @Nullable [] nulls;
    private long presentCount;

    FieldWriter(List<String> path, DataType type, Node node) {
        this.path = path;
        this.type = type;
        this.node = node;
    }

    /** Sets the vector that {@link #write} takes rows from. */
    final void bind(Vector vector) {
        Vector flat = vector.flat();
        nulls = flat.nulls();
        bindValues(flat);
    }

    abstract void bindValues(Vector flat);

    /** Writes a row at a slot, and returns about how many bytes it had. */
    final long write(int row, int slot) {
        if (nulls == null || !nulls[row]) {
            presentCount++;
            return writeValue(row, slot);
        } else if (!node.isOptional()) {
            throw new VarveException(
                    "NOT_NULL_ASSERT_VIOLATION", "The column " + String.join(".", path) + " cannot hold NULL.");
        }
        return 1;
    }

    abstract long writeValue(int row, int slot);

    /** Adds the statistics of a finished file of this many rows. */
    void addStatistics(long rows, List<ColumnStatistics> statistics) {
        Object min = node instanceof Leaf leaf ? leaf.lowerBound() : null;
        Object max = node instanceof Leaf leaf ? leaf.upperBound() : null;
        statistics.add(new ColumnStatistics(path, null, type, rows - presentCount, min, max, true));
    }
}
