package dev.varve.internal.parquet.read.format;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Where each data page of a column chunk starts, in the file and in the rows of its group. */
public record OffsetIndex(long[] offsets, int[] firstRows) {
    /** Returns null if the chunk has none. */
    public static @Nullable OffsetIndex read(ByteSource file, ColumnChunk chunk, int rowCount) {
        if (chunk.offsetIndexOffset() == 0) {
            return null;
        }
        byte[] bytes = file.read(chunk.offsetIndexOffset(), chunk.offsetIndexLength());
        ThriftReader in = new ThriftReader(bytes, 0, bytes.length);
        FormatException.check(in.nextField(0) == 1, "a page index is empty");
        int pages = in.readList();
        long[] offsets = new long[pages];
        int[] firstRows = new int[pages];
        for (int page = 0; page < pages; page++) {
            for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
                switch (id) {
                    case 1 -> offsets[page] = in.readLong();
                    case 3 -> firstRows[page] = in.readInt();
                    default -> in.skipField();
                }
            }
            boolean ordered = page == 0
                    ? firstRows[0] == 0 && offsets[0] >= chunk.start()
                    : firstRows[page] >= firstRows[page - 1] && offsets[page] > offsets[page - 1];
            FormatException.check(ordered && firstRows[page] <= rowCount, "a page index is out of order");
        }
        return pages == 0 ? null : new OffsetIndex(offsets, firstRows);
    }

    public int pageCount() {
        return offsets.length;
    }

    /** The page in which a row starts. */
    public int pageOf(int row) {
        int found = Arrays.binarySearch(firstRows, row);
        int page = found >= 0 ? found : -found - 2;
        while (page > 0 && firstRows[page - 1] == row) {
            page--;
        }
        return page;
    }
}
