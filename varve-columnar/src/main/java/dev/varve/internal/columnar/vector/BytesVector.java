package dev.varve.internal.columnar.vector;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.Bytes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Strings or binary values as slices of one array. Slices may overlap, repeat and come in any order. */
public final class BytesVector extends FlatVector {
    public static final int MAX_BYTES = Integer.MAX_VALUE - 16;

    private final byte[] data;
    private final int[] starts;
    private final int[] lengths;

    /** A NULL row's slice must still lie inside {@code data}; an empty one at zero will do. */
    public BytesVector(int size, byte[] data, int[] starts, int[] lengths, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.data = data;
        this.starts = starts;
        this.lengths = lengths;
    }

    /** A vector of one value. */
    public static BytesVector of(byte[] value) {
        return new BytesVector(1, value, new int[1], new int[] {value.length}, null);
    }

    /** Slices of these lengths that lie end to end in a new array, for the caller to fill. */
    public static BytesVector withRoomFor(int[] lengths, boolean @Nullable [] nulls) {
        int[] starts = new int[lengths.length];
        long total = 0;
        for (int row = 0; row < starts.length; row++) {
            starts[row] = (int) total;
            total += lengths[row];
        }
        return new BytesVector(lengths.length, new byte[checkedLength(total)], starts, lengths, nulls);
    }

    /** Refuses a length that no vector's array can have. */
    public static int checkedLength(long bytes) {
        if (bytes > MAX_BYTES) {
            throw new VarveException(
                    "EXCEED_LIMIT_LENGTH",
                    "The strings of one batch of rows take more than 2 GiB. Select fewer or shorter values.");
        }
        return (int) bytes;
    }

    public byte[] data() {
        return data;
    }

    public int[] starts() {
        return starts;
    }

    public int[] lengths() {
        return lengths;
    }

    public int start(int row) {
        return starts[row];
    }

    public int length(int row) {
        return lengths[row];
    }

    public int end(int row) {
        return starts[row] + lengths[row];
    }

    /** The sum of the lengths of the rows that are not NULL. */
    public long totalLength() {
        boolean[] nulls = nulls();
        long total = totalLength(0, size());
        for (int row = 0; nulls != null && row < size(); row++) {
            total -= nulls[row] ? lengths[row] : 0;
        }
        return total;
    }

    private long totalLength(int from, int to) {
        long total = 0;
        for (int row = from; row < to; row++) {
            total += lengths[row];
        }
        return total;
    }

    public String string(int row) {
        return new String(data, starts[row], lengths[row], UTF_8);
    }

    public byte[] copy(int row) {
        return Arrays.copyOfRange(data, starts[row], end(row));
    }

    /**
     * Reads both ends of some rows that lie far apart, to bring them into the processor's cache. Nothing in this loop waits for anything
     * else, so its misses overlap, as they would not in a loop that branches on the bytes.
     */
    public void prefetch(int from, int to) {
        long span = to > from ? starts[to - 1] - starts[from] : 0;
        if (data.length > 0 && (span < 0 || span > 2 * totalLength(from, to))) {
            int sum = 0;
            int last = data.length - 1;
            for (int row = from; row < to; row++) {
                sum += data[Math.min(starts[row], last)] + data[Math.min(starts[row] + lengths[row], last)];
            }
            Prefetch.keep(sum);
        }
    }

    /** The same for rows in any order. */
    public void prefetch(int[] rows, int count) {
        int sum = 0;
        int last = data.length - 1;
        for (int i = 0; i < count && last >= 0; i++) {
            int start = starts[rows[i]];
            sum += data[Math.min(start, last)] + data[Math.min(start + lengths[rows[i]], last)];
        }
        Prefetch.keep(sum);
    }

    /** Compares by unsigned bytes, which for UTF-8 is by code point. */
    public int compare(int row, BytesVector other, int otherRow) {
        return Bytes.compare(
                data, starts[row], lengths[row], other.data, other.starts[otherRow], other.lengths[otherRow]);
    }

    @Override
    public BytesVector take(int[] rows) {
        return new BytesVector(rows.length, data, Rows.take(starts, rows), Rows.take(lengths, rows), takeNulls(rows));
    }

    @Override
    public BytesVector withNulls(boolean @Nullable [] nulls) {
        return new BytesVector(size(), data, starts, lengths, nulls);
    }

    @Override
    public long retainedBytes() {
        return data.length + 9L * starts.length;
    }
}
