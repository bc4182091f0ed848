package dev.varve.internal.parquet.write;

import java.util.List;

/** What was written to one file. */
public record FileSummary(long rows, long bytes, List<ColumnStatistics> statistics) {}
