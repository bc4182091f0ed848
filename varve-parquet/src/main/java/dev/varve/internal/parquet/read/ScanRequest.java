package dev.varve.internal.parquet.read;

import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.parquet.read.column.ScanMetrics;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What a scan returns.
 *
 * @param columns positions in the table's schema; a column costs nothing until it is used
 * @param predicate lets the scan leave out rows for which it is not true; the caller still filters the rest
 * @param rowIdentity whether two BIGINT columns follow: the file's position in the list scanned, and the row's in the
 *     file
 * @param leastMorsels how many parts to make even of few files, if they have that many batches
 */
public record ScanRequest(
        int[] columns,
        @Nullable ScanPredicate predicate,
        boolean rowIdentity,
        int leastMorsels,
        ScanOptions options,
        ScanMetrics metrics) {

    /** Every row and column of a schema. */
    public static ScanRequest all(StructType schema, ScanOptions options) {
        return new ScanRequest(Rows.range(0, schema.size()), null, false, 1, options, new ScanMetrics());
    }
}
