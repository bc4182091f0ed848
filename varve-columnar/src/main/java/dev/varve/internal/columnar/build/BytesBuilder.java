package dev.varve.internal.columnar.build;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.Inline;
import java.util.Arrays;

/** Builds a {@link BytesVector}. A value is appended whole, or written in pieces and then ended. */
public final class BytesBuilder extends VectorBuilder {
    private static final int SHORT = 2 * Long.BYTES;

    private byte[] data;
    private int used;
    private int valueStart;
    private int[] starts;
    private int[] lengths;

    public BytesBuilder(int capacity) {
        super(capacity);
        data = new byte[0];
        starts = new int[capacity];
        lengths = new int[capacity];
    }

    public void append(byte[] source, int start, int length) {
        write(source, start, length);
        endValue();
    }

    public void append(byte[] value) {
        append(value, 0, value.length);
    }

    public void append(String text) {
        append(text.getBytes(UTF_8));
    }

    /** Adds to the value being written. */
    public void write(byte[] source, int start, int length) {
        if (length <= SHORT && start <= source.length - SHORT && used <= data.length - SHORT) {
            // Two words cost less than a call, and what lies past the value's end is written over later.
            Bytes.putLong(data, used, Bytes.getLong(source, start));
            Bytes.putLong(data, used + Long.BYTES, Bytes.getLong(source, start + Long.BYTES));
        } else {
            reserveBytes(length);
            System.arraycopy(source, start, data, used, length);
        }
        used += length;
    }

    @Inline
    public void write(int oneByte) {
        if (used == data.length) {
            reserveBytes(1);
        }
        data[used++] = (byte) oneByte;
    }

    /** Adds eight bytes, the lowest first. */
    public void writeWord(long word) {
        reserveBytes(Long.BYTES);
        Bytes.putLong(data, used, word);
        used += Long.BYTES;
    }

    @Inline
    public void endValue() {
        int row = next();
        starts[row] = valueStart;
        lengths[row] = used - valueStart;
        valueStart = used;
    }

    /** Makes an empty builder's values slices of this array, for as long as they come from it. It is never written. */
    public void borrow(byte[] array) {
        data = array;
        used = array.length;
        valueStart = used;
    }

    /** Appends a value that lies in the {@linkplain #borrow borrowed} array, or else a copy of it. */
    @Inline
    @SuppressWarnings("ReferenceEquality") // Only the very same array can be shared.
    public void share(byte[] source, int start, int length) {
        if (source == data) {
            int row = next();
            starts[row] = start;
            lengths[row] = length;
        } else {
            append(source, start, length);
        }
    }

    /** Appends the value of an earlier row without storing its bytes again. */
    public void repeat(int earlier) {
        int row = next();
        starts[row] = starts[earlier];
        lengths[row] = lengths[earlier];
    }

    @Inline
    public boolean holds(int row, byte[] source, int start, int length) {
        return lengths[row] == length && Bytes.equal(data, starts[row], source, start, length);
    }

    void reserveBytes(long more) {
        if (more > data.length - used) {
            int needed = BytesVector.checkedLength(used + more);
            // The values so far say how long those that there is room for will be.
            long projected = size < 16 ? 0 : Math.min(8L * data.length, (long) (1.1 * used / size * capacity));
            data = Arrays.copyOf(data, (int) Math.min(
                    BytesVector.MAX_BYTES, Math.max(needed, Math.max(projected, 2L * data.length + 64))));
        }
    }

    @Override
    void appendPresent(Vector source, int row) {
        BytesVector bytes = (BytesVector) source;
        append(bytes.data(), bytes.start(row), bytes.length(row));
    }

    @Override
    void copyAll(Vector source, int first) {
        BytesVector bytes = (BytesVector) source;
        long total = 0;
        for (int row = 0; row < bytes.size(); row++) {
            int length = bytes.isNull(row) ? 0 : bytes.length(row);
            lengths[first + row] = length;
            total += length;
        }
        reserveBytes(total);
        bytes.prefetch(0, Math.min(bytes.size(), Batch.TARGET_ROWS));
        for (int row = 0; row < bytes.size(); row++) {
            int length = lengths[first + row];
            starts[first + row] = used;
            System.arraycopy(bytes.data(), bytes.start(row), data, used, length);
            used += length;
        }
        valueStart = used;
    }

    @Override
    void resize(int rows) {
        starts = Arrays.copyOf(starts, rows);
        lengths = Arrays.copyOf(lengths, rows);
    }

    @Override
    public BytesVector build() {
        return new BytesVector(size, data, starts, lengths, nulls());
    }

    @Override
    public long retainedBytes() {
        return data.length + 9L * capacity;
    }
}
