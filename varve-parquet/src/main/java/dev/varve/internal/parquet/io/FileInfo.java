package dev.varve.internal.parquet.io;

/** What a {@link Storage} knows of a path, or of its target if it is a link. The time is as fine as the file system keeps it. */
public record FileInfo(String path, long size, long modifiedNanos, boolean isFolder, boolean isLink) {
    public long modifiedMillis() {
        return modifiedNanos / 1_000_000;
    }
}
