package dev.varve.internal.parquet.read;

/** Switches that change the speed of a scan and never its answer. */
public record ScanOptions(boolean cache, boolean skipping) {
    public static final ScanOptions DEFAULT = new ScanOptions(true, true);
    public static final ScanOptions UNCACHED = new ScanOptions(false, true);
}
