package dev.varve.internal.parquet.read.page;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.format.Encoding;
import dev.varve.internal.parquet.read.format.FormatException;
import dev.varve.internal.parquet.read.format.PhysicalType;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.variant.Bytes;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The values of one page that is not dictionary-encoded, decoded into arrays that the next page reuses. */
final class PageValues {
    private final SchemaNode leaf;
    private final DataType type;
    private final PhysicalType physical;

    /** Numbers; floats as their bits. */
    private long[] numbers = new long[0];

    /** Byte values, in order. They lie in the page itself unless their encoding interleaves them. */
    private byte[] data = new byte[0];

    private int[] starts = Rows.NONE;
    private int[] lengths = Rows.NONE;
    private byte[] joined = new byte[0];

    /** Set if those are only suffixes. */
    private @Nullable PrefixedValues prefixed;

    private int[] prefixes = Rows.NONE;

    PageValues(SchemaNode leaf) {
        this.leaf = leaf;
        this.type = LeafTypes.typeOf(leaf);
        this.physical = leaf.physicalType();
    }

    private boolean isBytes() {
        return physical == PhysicalType.BYTE_ARRAY
                || physical == PhysicalType.FIXED_LEN_BYTE_ARRAY
                || physical == PhysicalType.INT96;
    }

    void decode(Encoding encoding, PageInput in, int count) {
        prefixed = null;
        if (count == 0) {
            return;
        }
        if (isBytes() && starts.length < count) {
            starts = new int[count];
            lengths = new int[count];
        }
        if (numbers.length < count && !(isBytes() && encoding == Encoding.PLAIN)) {
            numbers = new long[count];
        }
        boolean integral = physical == PhysicalType.INT32 || physical == PhysicalType.INT64;
        if (encoding == Encoding.PLAIN) {
            decodePlain(in, count);
        } else if (encoding == Encoding.DELTA_BINARY_PACKED && integral) {
            decodeDeltas(in, count, physical == PhysicalType.INT32);
        } else if (encoding == Encoding.DELTA_LENGTH_BYTE_ARRAY && physical == PhysicalType.BYTE_ARRAY) {
            decodeLengthsFirst(in, count);
        } else if (encoding == Encoding.DELTA_BYTE_ARRAY && isBytes()) {
            decodePrefixed(in, count);
        } else if (encoding == Encoding.BYTE_STREAM_SPLIT && leaf.valueBytes() > 0) {
            decodePlain(interleave(in, count), count);
        } else if (encoding == Encoding.RLE && physical == PhysicalType.BOOLEAN) {
            int[] flags = new int[count];
            RunLengthDecoder.decodeInts(in.slice(in.readInt()), 1, 2, flags, count);
            for (int i = 0; i < count; i++) {
                numbers[i] = flags[i];
            }
        } else {
            throw FormatException.unsupported("the encoding " + encoding + " for " + physical);
        }
    }

    private void decodePlain(PageInput in, int count) {
        if (physical == PhysicalType.BYTE_ARRAY) {
            decodePlainBytes(in, count);
            return;
        }
        byte[] bytes = in.bytes;
        int width = leaf.valueBytes();
        int start = in.take(width == 0 ? (count + 7L) / 8 : (long) count * width);
        if (isBytes()) {
            data = bytes;
            for (int i = 0; i < count; i++) {
                starts[i] = start + i * width;
                lengths[i] = width;
            }
        } else if (width == Long.BYTES) {
            ByteBuffer.wrap(bytes, start, count * width)
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asLongBuffer()
                    .get(numbers, 0, count);
        } else if (width == Integer.BYTES) {
            for (int i = 0; i < count; i++) {
                numbers[i] = Bytes.getInt(bytes, start + i * Integer.BYTES);
            }
        } else {
            for (int i = 0; i < count; i++) {
                numbers[i] = (bytes[start + (i >>> 3)] >> (i & 7)) & 1;
            }
        }
    }

    private void decodePlainBytes(PageInput in, int count) {
        data = in.bytes;
        for (int i = 0; i < count; i++) {
            int length = in.readInt();
            starts[i] = in.take(length);
            lengths[i] = length;
        }
    }

    private void decodeDeltas(PageInput in, int count, boolean narrow) {
        DeltaDecoder.decode(in, numbers, count);
        for (int i = 0; narrow && i < count; i++) {
            numbers[i] = (int) numbers[i];
        }
    }

    private void decodeLengthsFirst(PageInput in, int count) {
        DeltaDecoder.decode(in, numbers, count);
        data = in.bytes;
        for (int i = 0; i < count; i++) {
            lengths[i] = (int) numbers[i];
            starts[i] = in.take(lengths[i]);
        }
    }

    private void decodePrefixed(PageInput in, int count) {
        DeltaDecoder.decode(in, numbers, count);
        if (prefixes.length < count) {
            prefixes = new int[count];
        }
        for (int i = 0; i < count; i++) {
            prefixes[i] = (int) numbers[i];
        }
        decodeLengthsFirst(in, count);
        prefixed = new PrefixedValues(prefixes, new BytesVector(count, data, starts, lengths, null), leaf.valueBytes());
    }

    /** Turns a stream for each byte of a value back into plain values. */
    private PageInput interleave(PageInput in, int count) {
        int width = leaf.valueBytes();
        int start = in.take((long) count * width);
        joined = PageInput.grow(joined, (long) count * width);
        for (int stream = 0; stream < width; stream++) {
            for (int i = 0, from = start + stream * count; i < count; i++) {
                joined[i * width + stream] = in.bytes[from + i];
            }
        }
        return new PageInput(joined, 0, count * width);
    }

    /** A copy of some values, which keeps nothing of the page alive. */
    Vector slice(int from, int to) {
        return LeafTypes.convert(isBytes() ? sliceBytes(from, to) : sliceNumbers(from, to), leaf, type);
    }

    /** All the values of a plain page whose bytes nothing will reuse, so that they need no copy. */
    Vector takeOver(int count) {
        return isBytes()
                ? LeafTypes.convert(new BytesVector(count, data, starts, lengths, null), leaf, type)
                : slice(0, count);
    }

    private Vector sliceNumbers(int from, int to) {
        if (physical != PhysicalType.FLOAT && physical != PhysicalType.DOUBLE) {
            return new LongVector(to - from, Arrays.copyOfRange(numbers, from, to), null);
        }
        double[] values = new double[to - from];
        for (int i = 0; i < values.length; i++) {
            long bits = numbers[from + i];
            values[i] =
                    physical == PhysicalType.FLOAT ? Float.intBitsToFloat((int) bits) : Double.longBitsToDouble(bits);
        }
        return new DoubleVector(values.length, values, null);
    }

    private Vector sliceBytes(int from, int to) {
        if (prefixed != null) {
            return prefixed.expand(from, to);
        }
        int first = from == to ? 0 : starts[from];
        int end = from == to ? 0 : starts[to - 1] + lengths[to - 1];
        int[] shifted = new int[to - from];
        for (int i = 0; i < shifted.length; i++) {
            shifted[i] = starts[from + i] - first;
        }
        return new BytesVector(
                to - from, Arrays.copyOfRange(data, first, end), shifted, Arrays.copyOfRange(lengths, from, to), null);
    }
}
