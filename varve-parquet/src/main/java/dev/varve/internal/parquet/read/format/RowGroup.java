package dev.varve.internal.parquet.read.format;

import dev.varve.internal.columnar.vector.Batch;
import java.util.concurrent.atomic.AtomicReferenceArray;
import org.jspecify.annotations.Nullable;

/** A run of a file's rows. A column's metadata is parsed when first asked for, as most are never read. */
public final class RowGroup {
    private static final long MAX_WINDOW_BYTES = 16 << 20;

    private final byte[] footer;
    private final int windowRows;
    private final long firstRow;
    private long rowCount;
    private int[] chunkPositions = new int[0];
    private final AtomicReferenceArray<@Nullable ColumnChunk> chunks;

    RowGroup(byte[] footer, ThriftReader in, long firstRow) {
        this.footer = footer;
        this.firstRow = firstRow;
        long uncompressedBytes = 0;
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 1 -> {
                    chunkPositions = new int[in.readList()];
                    for (int i = 0; i < chunkPositions.length; i++) {
                        chunkPositions[i] = in.position();
                        in.skipStruct();
                    }
                }
                case 2 -> uncompressedBytes = in.readLong();
                case 3 -> rowCount = in.readLong();
                default -> in.skipField();
            }
        }
        FormatException.check(rowCount >= 0, "a row group has a negative size");
        if (rowCount > Integer.MAX_VALUE / 2) {
            throw FormatException.unsupported("a row group of " + rowCount + " rows");
        }
        chunks = new AtomicReferenceArray<>(chunkPositions.length);
        long rowBytes = Math.max(1, uncompressedBytes / Math.max(1, rowCount));
        windowRows = Integer.highestOneBit(Math.clamp(MAX_WINDOW_BYTES / rowBytes, 1, Batch.TARGET_ROWS));
    }

    /** The index in the file of this group's first row. */
    public long firstRow() {
        return firstRow;
    }

    public int rowCount() {
        return (int) rowCount;
    }

    /** A window is the rows of one batch: the usual number, or fewer if the rows are very large. */
    public int windowCount() {
        return Math.ceilDiv(rowCount(), windowRows);
    }

    public int windowStart(int window) {
        return window * windowRows;
    }

    public int windowSize(int window) {
        return Math.min(windowRows, rowCount() - windowStart(window));
    }

    int columnCount() {
        return chunkPositions.length;
    }

    public ColumnChunk chunk(SchemaNode leaf) {
        ColumnChunk chunk = chunks.get(leaf.firstLeaf());
        if (chunk == null) {
            chunk = new ColumnChunk(new ThriftReader(footer, chunkPositions[leaf.firstLeaf()], footer.length));
            FormatException.check(
                    leaf.repetitionLevel() == 0 ? chunk.entryCount() == rowCount : chunk.entryCount() >= rowCount,
                    "a column and its row group differ in their number of rows");
            chunks.set(leaf.firstLeaf(), chunk);
        }
        return chunk;
    }
}
