package dev.varve.internal.parquet.chunk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.parquet.encode.ThriftWriter;
import dev.varve.internal.variant.ByteBuilder;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/** Lays a tree of columns out as a Parquet file: row groups, then page indexes, then the footer. */
public final class ColumnFile implements AutoCloseable {
    private static final String MAGIC = "PAR1";
    private static final String CREATED_BY = "varve version 0.1.0 (build release)";

    private record RowGroup(int rows, long start, List<ChunkMetadata> chunks) {}

    private final Group root;
    private final List<Leaf> leaves = new ArrayList<>();
    private final FileOutput out;
    private final PageEncoder encoder;
    private final List<RowGroup> rowGroups = new ArrayList<>();
    private int rowsInGroup;

    public ColumnFile(List<Node> columns, OutputStream stream) throws IOException {
        root = Group.of("schema", false, columns);
        for (Node column : columns) {
            column.collectLeaves(List.of(), leaves);
        }
        out = new FileOutput(stream);
        ByteBuilder magic = new ByteBuilder();
        magic.appendUtf8(MAGIC);
        out.write(magic);
        encoder = new PageEncoder();
    }

    /** Takes in the rows that have been written to the columns, at slots from zero. */
    public void endStripe(int rows) {
        root.endStripe(Levels.root(rows, encoder.stripeLevels), rows, encoder);
        rowsInGroup += rows;
        encoder.forgetLevels();
    }

    public int rowsInGroup() {
        return rowsInGroup;
    }

    /** The memory that the current row group's stripes take. */
    public long bufferedBytes() {
        long bytes = 0;
        for (Leaf leaf : leaves) {
            bytes += leaf.bufferedBytes();
        }
        return bytes;
    }

    public long writtenBytes() {
        return out.position();
    }

    /** Writes the stripes so far, if there are any. */
    public void endRowGroup() throws IOException {
        if (rowsInGroup > 0) {
            RowGroup group = new RowGroup(rowsInGroup, out.position(), new ArrayList<>(leaves.size()));
            for (Leaf leaf : leaves) {
                group.chunks.add(leaf.endChunk(encoder, out));
            }
            encoder.pages.clear();
            rowGroups.add(group);
            rowsInGroup = 0;
        }
    }

    /** Completes the file and flushes the stream. */
    public void finish() throws IOException {
        endRowGroup();
        long columnIndexes = out.position();
        out.write(out.columnIndexes);
        long offsetIndexes = out.position();
        out.write(out.offsetIndexes);

        ByteBuilder bytes = new ByteBuilder(1 << 12);
        ThriftWriter footer = encoder.thrift.begin().intField(1, 1);
        footer.list(2, ThriftWriter.STRUCT, root.schemaSize());
        footer.begin()
                .binaryField(4, root.name)
                .intField(5, root.children().size())
                .end();
        for (Node column : root.children()) {
            column.writeSchema(footer);
        }
        long rows = 0;
        for (RowGroup group : rowGroups) {
            rows += group.rows;
        }
        footer.longField(3, rows).list(4, ThriftWriter.STRUCT, rowGroups.size());
        for (RowGroup group : rowGroups) {
            writeRowGroup(footer, group, columnIndexes, offsetIndexes);
        }
        footer.binaryField(6, CREATED_BY.getBytes(UTF_8)).list(7, ThriftWriter.STRUCT, leaves.size());
        for (int i = 0; i < leaves.size(); i++) {
            // Each column is in the order that its type defines.
            footer.begin().begin(1).end().end();
        }
        footer.end().writeTo(bytes);
        bytes.appendInt(bytes.length());
        bytes.appendUtf8(MAGIC);
        out.write(bytes);
        out.flush();
    }

    private static void writeRowGroup(ThriftWriter footer, RowGroup group, long columnIndexes, long offsetIndexes) {
        long uncompressed = 0;
        long compressed = 0;
        footer.begin().list(1, ThriftWriter.STRUCT, group.chunks.size());
        for (ChunkMetadata chunk : group.chunks) {
            footer.begin().longField(2, 0).encodedStruct(3, chunk.columnMetadata());
            footer.longField(4, offsetIndexes + chunk.offsetIndexStart()).intField(5, chunk.offsetIndexLength());
            if (chunk.columnIndexLength() > 0) {
                footer.longField(6, columnIndexes + chunk.columnIndexStart()).intField(7, chunk.columnIndexLength());
            }
            footer.end();
            uncompressed += chunk.uncompressedBytes();
            compressed += chunk.compressedBytes();
        }
        footer.longField(2, uncompressed).longField(3, group.rows);
        footer.longField(5, group.start).longField(6, compressed).end();
    }

    /** Frees the compressor. The stream stays open. */
    @Override
    public void close() {
        encoder.close();
    }
}
