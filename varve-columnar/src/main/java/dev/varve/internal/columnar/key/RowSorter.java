package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.variant.Bytes;
import java.util.ArrayDeque;
import java.util.Arrays;

/**
 * A stable sort of row numbers. It radix-sorts one 64-bit word of one key at a time, and goes on to the next word or
 * key only among rows that are still tied.
 */
public final class RowSorter {
    private static final int SMALL_RANGE = 12;
    private static final int SMALLEST_RADIX_RANGE = 96;

    /** Each file of a table is often in order already, as by time. */
    private static final int MOST_MERGED_RUNS = 16;

    /** A word holds this many bytes of a string, then how many are left, so that shorter strings sort first. */
    private static final int WORD_BYTES = 7;

    private static final int CONTINUES = WORD_BYTES + 1;

    private final SortColumn[] columns;
    private final int[] rows;
    private final ArrayDeque<Tie> ties = new ArrayDeque<>();
    private long[] words = new long[0];
    private long[] spareWords = words;
    private int[] spareRows = Rows.NONE;

    /** Rows that agree on all earlier keys, and on this key's bytes before {@code depth}. */
    private record Tie(int from, int to, int key, int depth) {}

    /** A sorter of ranges of {@code rows}, in place. */
    public RowSorter(SortColumn[] columns, int[] rows) {
        this.columns = columns;
        this.rows = rows;
    }

    /** The rows below {@code size} in sorted order. */
    public static int[] order(SortColumn[] columns, int size) {
        int[] rows = Rows.range(0, size);
        new RowSorter(columns, rows).sort(0, size);
        return rows;
    }

    /** The positions of a compact vector's elements, sorted within each array by keys that the elements have. */
    public static int[] orderEach(ArrayVector arrays, SortColumn... keys) {
        int[] sorted = Rows.range(0, arrays.elements().size());
        RowSorter sorter = new RowSorter(keys, sorted);
        for (int row = 0; row < arrays.size(); row++) {
            sorter.sort(arrays.start(row), arrays.end(row));
        }
        return sorted;
    }

    /** Sorts within each of the first buckets. */
    public void sortEach(Buckets buckets, int count) {
        for (int bucket = 0; bucket < count; bucket++) {
            sort(buckets.start(bucket), buckets.end(bucket));
        }
    }

    private void sort(int from, int to) {
        schedule(from, to, 0, 0);
        while (!ties.isEmpty()) {
            resolve(ties.pop());
        }
    }

    private void schedule(int from, int to, int key, int depth) {
        if (key == columns.length) {
            return;
        }
        if (to - from > SMALL_RANGE) {
            ties.push(new Tie(from, to, key, depth));
            return;
        }
        for (int i = from + 1; i < to; i++) {
            int row = rows[i];
            int at = i;
            for (; at > from && SortColumn.compare(columns, rows[at - 1], columns, row, key) > 0; at--) {
                rows[at] = rows[at - 1];
            }
            rows[at] = row;
        }
    }

    private void resolve(Tie tie) {
        SortColumn column = columns[tie.key];
        int from = tie.from;
        int count = tie.to - from;
        if (words.length < count) {
            words = new long[count];
            spareWords = new long[count];
            spareRows = new int[count];
        }
        if (tie.depth == 0 && column.keys().nulls() != null) {
            int nullCount = separateNulls(column, from, count);
            int nullsFrom = column.nullsFirst() ? from : tie.to - nullCount;
            from += column.nullsFirst() ? nullCount : 0;
            count -= nullCount;
            schedule(nullsFrom, nullsFrom + nullCount, tie.key + 1, 0);
        }
        long flip = column.descending() ? -1 : 0;
        fillWords(column.keys(), from, count, tie.depth, flip);
        sortWords(from, count);
        boolean isText = column.keys() instanceof BytesVector;
        for (int start = 0, end; start < count; start = end) {
            end = start + 1;
            while (end < count && words[end] == words[start]) {
                end++;
            }
            if (end - start > 1) {
                boolean more = isText && ((words[start] ^ flip) & 0xFF) == CONTINUES;
                schedule(from + start, from + end, more ? tie.key : tie.key + 1, more ? tie.depth + WORD_BYTES : 0);
            }
        }
    }

    /** Moves the NULL rows to their end of the range and returns their number. */
    private int separateNulls(SortColumn column, int from, int count) {
        int front = 0;
        int back = 0;
        for (int i = from; i < from + count; i++) {
            if (column.keys().isNull(rows[i]) == column.nullsFirst()) {
                rows[from + front++] = rows[i];
            } else {
                spareRows[back++] = rows[i];
            }
        }
        System.arraycopy(spareRows, 0, rows, from + front, back);
        return column.nullsFirst() ? front : back;
    }

    private void fillWords(FlatVector keys, int from, int count, int depth, long flip) {
        if (keys instanceof LongVector longs) {
            for (int i = 0; i < count; i++) {
                words[i] = longs.get(rows[from + i]) ^ flip;
            }
            return;
        }
        BytesVector bytes = (BytesVector) keys;
        byte[] data = bytes.data();
        for (int i = 0; i < count; i++) {
            int start = bytes.start(rows[from + i]) + depth;
            int left = Math.min(bytes.length(rows[from + i]) - depth, CONTINUES);
            long word = Long.reverseBytes(Bytes.firstWord(data, start, Math.min(left, WORD_BYTES))) | left;
            words[i] = word ^ Long.MIN_VALUE ^ flip;
        }
    }

    private void sortWords(int from, int count) {
        if (count < SMALLEST_RADIX_RANGE) {
            insertionSortWords(from, count);
            return;
        }

        int[] runStarts = new int[MOST_MERGED_RUNS + 1];
        int runs = 0;
        for (int i = 0; i < count && runs <= MOST_MERGED_RUNS; i++) {
            if (i == 0 || words[i - 1] > words[i]) {
                runStarts[runs++] = i;
            }
        }
        if (runs <= MOST_MERGED_RUNS) {
            runStarts[runs] = count;
            mergeRuns(from, runStarts, 0, runs);
            return;
        }
        long least = Long.MAX_VALUE;
        for (int i = 0; i < count; i++) {
            least = Math.min(least, words[i]);
        }
        long varying = 0;
        for (int i = 0; i < count; i++) {
            varying |= words[i] - least;
        }
        int digitBits = count < 1 << 11 ? 8 : 11;
        int[] offsets = new int[1 << digitBits];
        while (varying != 0) {
            int shift = Long.numberOfTrailingZeros(varying);
            distribute(from, count, least, shift, offsets);
            varying &= ~((offsets.length - 1L) << shift);
        }
    }

    /** Sorts the runs from {@code first} up to {@code last}, each of which is sorted. */
    private void mergeRuns(int from, int[] starts, int first, int last) {
        if (last - first < 2) {
            return;
        }
        int middle = (first + last) / 2;
        mergeRuns(from, starts, first, middle);
        mergeRuns(from, starts, middle, last);
        int size = starts[middle] - starts[first];
        System.arraycopy(words, starts[first], spareWords, 0, size);
        System.arraycopy(rows, from + starts[first], spareRows, 0, size);
        for (int left = 0, right = starts[middle], end = starts[last], to = starts[first]; left < size; to++) {
            if (right < end && words[right] < spareWords[left]) {
                words[to] = words[right];
                rows[from + to] = rows[from + right++];
            } else {
                words[to] = spareWords[left];
                rows[from + to] = spareRows[left++];
            }
        }
    }

    /** One stable pass by the digit at {@code shift}. */
    private void distribute(int from, int count, long least, int shift, int[] offsets) {
        int mask = offsets.length - 1;
        long[] source = words;
        Arrays.fill(offsets, 0);
        for (int i = 0; i < count; i++) {
            offsets[(int) ((source[i] - least) >>> shift) & mask]++;
        }
        for (int digit = 0, total = 0; digit <= mask; digit++) {
            int size = offsets[digit];
            offsets[digit] = total;
            total += size;
        }
        for (int i = 0; i < count; i++) {
            int to = offsets[(int) ((source[i] - least) >>> shift) & mask]++;
            spareWords[to] = source[i];
            spareRows[to] = rows[from + i];
        }
        System.arraycopy(spareRows, 0, rows, from, count);
        words = spareWords;
        spareWords = source;
    }

    private void insertionSortWords(int from, int count) {
        for (int i = 1; i < count; i++) {
            long word = words[i];
            int row = rows[from + i];
            int at = i;
            for (; at > 0 && words[at - 1] > word; at--) {
                words[at] = words[at - 1];
                rows[from + at] = rows[from + at - 1];
            }
            words[at] = word;
            rows[from + at] = row;
        }
    }
}
