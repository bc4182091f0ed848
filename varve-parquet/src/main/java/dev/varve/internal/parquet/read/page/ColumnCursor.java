package dev.varve.internal.parquet.read.page;

import static dev.varve.internal.parquet.read.format.FormatException.check;

import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.format.ByteSource;
import dev.varve.internal.parquet.read.format.ColumnChunk;
import dev.varve.internal.parquet.read.format.Encoding;
import dev.varve.internal.parquet.read.format.OffsetIndex;
import dev.varve.internal.parquet.read.format.PageHeader;
import dev.varve.internal.parquet.read.format.RowGroup;
import dev.varve.internal.parquet.read.format.SchemaNode;
import java.util.function.LongConsumer;
import org.jspecify.annotations.Nullable;

/** Reads ranges of rows from one column chunk, and only the pages that hold them. It is fastest going forwards. */
public final class ColumnCursor {
    /** What a cursor shares with the other readers of its chunk. */
    public interface Shared {
        Vector dictionary();

        @Nullable
        OffsetIndex offsetIndex();

        void pageRead(long bytes);
    }

    private final SchemaNode leaf;
    private final ColumnChunk chunk;
    private final int groupRows;
    private final Shared shared;
    private final PageSource source;
    private final DataPage page;
    private long nextPage;

    /** The number of rows that start before the cursor. */
    private int row;

    public ColumnCursor(ByteSource file, RowGroup group, SchemaNode leaf, Shared shared) {
        this.leaf = leaf;
        this.chunk = group.chunk(leaf);
        this.groupRows = group.rowCount();
        this.shared = shared;
        this.source = new PageSource(file, chunk, shared::pageRead);
        this.page = new DataPage(leaf);
        this.nextPage = chunk.start();
    }

    /** The chunk's dictionary. If the column may have nulls it ends with a NULL entry, for them to refer to. */
    public static Vector readDictionary(ByteSource file, ColumnChunk chunk, SchemaNode leaf, LongConsumer pageRead) {
        PageSource source = new PageSource(file, chunk, pageRead);
        PageHeader header = source.header(chunk.start());
        check(header.isDictionary(), "a page refers to a dictionary that is not there");
        PageInput in = source.expand(source.body(chunk.start(), header), header);
        int size = header.entryCount();
        check(size <= Math.max(in.remaining(), 2), "a dictionary claims more entries than it has");
        PageValues values = new PageValues(leaf);
        values.decode(Encoding.PLAIN, in, size);
        Vector entries = values.takeOver(size);
        if (leaf.repetitionLevel() == 0
                && (leaf.definitionLevel() == 0 || chunk.statistics().nullCount() == 0)) {
            return entries;
        }
        int[] withNull = Rows.range(0, size + 1);
        withNull[size] = -1;
        return Gather.take(entries, withNull, LeafTypes.typeOf(leaf)).flat();
    }

    public ColumnSlice read(int firstRow, int rows) {
        if (firstRow != row) {
            seek(firstRow);
        }
        ColumnSlice.Builder slice = new ColumnSlice.Builder(leaf, rows);
        advance(firstRow + rows, slice);
        check(row < groupRows || page.isExhausted(), "a column has more rows than its row group");
        return slice.build();
    }

    private void seek(int target) {
        OffsetIndex index = shared.offsetIndex();
        int found = index == null ? 0 : index.pageOf(target);
        int pageRow = index == null ? 0 : index.firstRows()[found];
        if (target < row || pageRow > row) {
            page.clear();
            row = pageRow;
            nextPage = index == null ? chunk.start() : index.offsets()[found];
        }
        advance(target, null);
    }

    /** Moves to the start of a row. Without a slice to fill, pages whose headers count their rows are not read. */
    private void advance(int target, ColumnSlice.@Nullable Builder slice) {
        while (true) {
            if (!page.isExhausted()) {
                row += page.advance(target - row, slice);
            }
            if (row == target && (!page.isExhausted() || endsRow())) {
                return;
            }
            long position = nextPage;
            PageHeader header = source.header(position);
            nextPage += (long) header.headerBytes() + header.compressedBytes();
            if (header.isData()) {
                check(header.entryCount() <= chunk.entryCount(), "a page has more values than its column");
                int rows = leaf.repetitionLevel() == 0 ? header.entryCount() : header.rowCount();
                if (slice == null && rows >= 0 && rows <= target - row) {
                    row += rows;
                } else {
                    page.decode(source, position, header, shared::dictionary);
                    check(row > 0 || page.isExhausted() || page.isAtRowStart(), "a column starts inside a row");
                }
            }
        }
    }

    /** Whether the end of a page is also that of a row. Only old files, which have no index, split rows. */
    private boolean endsRow() {
        return leaf.repetitionLevel() == 0 || row == 0 || !source.hasPageAt(nextPage) || shared.offsetIndex() != null;
    }
}
