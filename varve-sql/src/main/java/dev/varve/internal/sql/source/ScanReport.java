package dev.varve.internal.sql.source;

import dev.varve.internal.parquet.read.column.ScanMetrics;
import dev.varve.internal.parquet.read.column.ScanMetrics.Counter;
import dev.varve.internal.sql.plan.Lists;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** What a scan read and skipped, in the words of EXPLAIN ANALYZE. */
final class ScanReport {
    private ScanReport() {}

    static List<String> lines(ScanMetrics metrics) {
        List<String> lines = new ArrayList<>(List.of(
                counts("files", metrics, Counter.FILES_READ, Counter.FILES_SKIPPED),
                counts("row groups", metrics, Counter.ROW_GROUPS_READ, Counter.ROW_GROUPS_SKIPPED),
                counts("pages", metrics, Counter.PAGES_READ, Counter.PAGES_SKIPPED),
                String.format(
                        Locale.ROOT,
                        "bytes: %,d read of pages, %,d of metadata, %,d skipped; %,d batches from the cache",
                        metrics.get(Counter.PAGE_BYTES_READ),
                        metrics.get(Counter.METADATA_BYTES_READ),
                        metrics.bytesSkipped(),
                        metrics.get(Counter.CACHE_HITS))));
        metrics.paths()
                .forEach((path, sources) -> lines.add(path + ": "
                        + String.join(
                                ", ",
                                Lists.map(
                                        sources,
                                        source -> source.name()
                                                .toLowerCase(Locale.ROOT)
                                                .replace('_', ' ')))));
        return lines;
    }

    private static String counts(String what, ScanMetrics metrics, Counter read, Counter skipped) {
        return String.format(Locale.ROOT, "%s: %,d read, %,d skipped", what, metrics.get(read), metrics.get(skipped));
    }
}
