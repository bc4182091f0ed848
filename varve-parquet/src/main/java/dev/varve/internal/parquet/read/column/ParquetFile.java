package dev.varve.internal.parquet.read.column;

import dev.varve.error.VarveException;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.StorageErrors;
import dev.varve.internal.parquet.read.column.ScanMetrics.Counter;
import dev.varve.internal.parquet.read.format.ByteSource;
import dev.varve.internal.parquet.read.format.Footer;
import dev.varve.internal.parquet.read.format.FormatException;
import java.io.IOException;

/** A file as one scan reads it: its footer, its bytes, and the errors that name it. */
public final class ParquetFile {
    /** A parsed footer takes a few times the room of its bytes. */
    private static final int FOOTER_EXPANSION = 4;

    final ScanContext context;
    final String identity;
    final ByteSource pages = new Source(false);
    private final ByteSource metadata = new Source(true);
    private final FileInfo info;
    private final Footer footer;

    public ParquetFile(ScanContext context, FileInfo info) {
        this.context = context;
        this.info = info;
        this.identity = info.path() + '\0' + info.size() + '\0' + info.modifiedNanos();
        try {
            footer = loadFooter();
        } catch (RuntimeException e) {
            throw explain(e);
        }
    }

    private Footer loadFooter() {
        ScanCache cache = context.cache;
        if (cache == null) {
            return Footer.read(metadata);
        }
        ScanCache.Entry entry = cache.find(identity, 1, context.scanNumber);
        if (entry.get(0) instanceof Footer cached) {
            return cached;
        }
        Footer read = Footer.read(metadata);
        return (Footer) cache.put(entry, 0, read, (long) FOOTER_EXPANSION * read.length(), context.scanNumber);
    }

    public Footer footer() {
        return footer;
    }

    /** The file's bytes, for reading indexes and filters. */
    public ByteSource metadata() {
        return metadata;
    }

    public ScanMetrics metrics() {
        return context.metrics;
    }

    /**
     * The error to raise for a failure while decoding. Decoders check whatever could give a wrong value or a huge
     * allocation, and leave the rest to the bounds checks of arrays.
     */
    public RuntimeException explain(RuntimeException failure) {
        if (failure instanceof FormatException format && format.isUnsupported()) {
            return new VarveException(
                    "FAILED_READ_FILE.UNSUPPORTED",
                    info.path() + " has " + format.getMessage() + ", which Varve cannot read. Rewrite it without.");
        }
        if (failure instanceof FormatException || failure instanceof IndexOutOfBoundsException) {
            String problem = failure instanceof FormatException ? failure.getMessage() : "its parts do not agree";
            return new VarveException(
                    "FAILED_READ_FILE.CORRUPT",
                    info.path() + " is damaged or is not Parquet: " + problem + ". Restore it, or leave it out.",
                    failure);
        }
        if (failure instanceof VarveException error
                && !error.condition().startsWith("FAILED_READ_FILE")
                && !error.detail().startsWith(info.path())) {
            return new VarveException(error.condition(), info.path() + ": " + error.detail(), error);
        }
        return failure;
    }

    private final class Source implements ByteSource {
        private final boolean isMetadata;

        Source(boolean isMetadata) {
            this.isMetadata = isMetadata;
        }

        @Override
        public long size() {
            return info.size();
        }

        @Override
        public void read(long position, byte[] target, int offset, int length) {
            try {
                context.storage.read(info.path(), position, target, offset, length);
            } catch (IOException e) {
                throw StorageErrors.cannotRead(info.path(), e);
            }
            if (isMetadata) {
                context.metrics.add(Counter.METADATA_BYTES_READ, length);
            }
        }
    }
}
