package dev.varve.internal.parquet.read.format;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The statistics of each data page of a column chunk, and which pages hold only nulls. */
public record ColumnIndex(boolean[] onlyNulls, List<Statistics> pages) {
    /** Returns null if the chunk has none. */
    public static @Nullable ColumnIndex read(ByteSource file, ColumnChunk chunk, int pageCount) {
        if (chunk.columnIndexOffset() == 0) {
            return null;
        }
        byte[] bytes = file.read(chunk.columnIndexOffset(), chunk.columnIndexLength());
        ThriftReader in = new ThriftReader(bytes, 0, bytes.length);
        boolean[] onlyNulls = new boolean[pageCount];
        byte[][] mins = new byte[pageCount][];
        byte[][] maxes = new byte[pageCount][];
        long[] nullCounts = new long[pageCount];
        long[] nanCounts = new long[pageCount];
        Arrays.fill(nullCounts, -1);
        Arrays.fill(nanCounts, -1);
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            if (id > 3 && id != 5 && id != 8) {
                in.skipField();
                continue;
            }
            FormatException.check(in.readList() == pageCount, "its page indexes differ in their number of pages");
            for (int page = 0; page < pageCount; page++) {
                switch (id) {
                    case 1 -> onlyNulls[page] = in.readBooleanElement();
                    case 2 -> mins[page] = in.readBinary();
                    case 3 -> maxes[page] = in.readBinary();
                    case 5 -> nullCounts[page] = in.readLong();
                    default -> nanCounts[page] = in.readLong();
                }
            }
        }
        List<Statistics> pages = new ArrayList<>(pageCount);
        for (int page = 0; page < pageCount; page++) {
            pages.add(new Statistics(mins[page], maxes[page], nullCounts[page], nanCounts[page]));
        }
        return new ColumnIndex(onlyNulls, pages);
    }
}
