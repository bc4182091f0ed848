package dev.varve.internal.parquet.read;

import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.internal.parquet.read.skip.Skipping;
import dev.varve.internal.parquet.read.skip.Summary;
import org.jspecify.annotations.Nullable;

/** A Parquet file of a table, with what the table knows of it from outside. */
public interface DataFile {
    FileInfo info();

    /** The one value, as a vector of one row, of a column that the file does not store; null for other columns. */
    default @Nullable Vector partitionValue(int column) {
        return null;
    }

    /** What is known of a stored column's values without opening the file. */
    default Summary summarize(Operand operand) {
        return Summary.UNKNOWN;
    }

    /** Whether the scan is to read a row group, for scans that share a file with others. */
    default boolean includesRowGroup(int index, int count) {
        return true;
    }

    /** Loads the indexes of the rows that are deleted, ascending. */
    default long[] deletedRows() {
        return new long[0];
    }

    /** Whether some row may make the predicate true, to judge by partition values and statistics. */
    default boolean mayMatch(ScanPredicate predicate, StructType schema) {
        return Skipping.mayBeTrue(predicate, operand -> {
            Vector value = partitionValue(operand.column());
            return value == null
                    ? summarize(operand)
                    : Summary.ofConstant(value, schema.field(operand.column()).type(), operand.type());
        });
    }
}
