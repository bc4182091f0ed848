package dev.varve.internal.parquet.chunk;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.parquet.encode.DeltaEncoder;
import dev.varve.internal.parquet.encode.Packing;
import dev.varve.internal.variant.Bytes;
import java.util.Arrays;

/** A column of booleans, integers or floating-point numbers, including the types that are stored as integers. */
public final class NumberLeaf extends Leaf {
    private static final int SIZE_SAMPLE = 256;

    /** About what the compressor spends on a plain number beyond its significant bits. */
    private static final int PLAIN_OVERHEAD_BITS = 8;

    private final int width;
    private final boolean floating;
    private final byte[] plain = new byte[Long.BYTES];

    public NumberLeaf(String name, boolean optional, DataType dataType) {
        super(name, optional, dataType);
        width = switch (type.physical()) {
            case LeafType.BOOLEANS -> 1;
            case LeafType.INT32, LeafType.FLOATS -> Integer.BYTES;
            default -> Long.BYTES;
        };
        floating = dataType.isFloating();
    }

    public void add(int slot, long value) {
        append(slot, value);
    }

    public void addFloating(int slot, double value) {
        append(slot, width == Long.BYTES ? Double.doubleToLongBits(value) : Float.floatToIntBits((float) value));
    }

    @Override
    double maxDistinctShare() {
        return floating ? 0.6 : 0.3;
    }

    @Override
    int valueBytes() {
        return valueCount * width / 2;
    }

    @Override
    void valuesAdded(int count) {
        if (usesDictionary) {
            long previous = 0;
            int id = -1;
            for (int i = valueCount - count; i < valueCount; i++) {
                if (id < 0 || values[i] != previous) {
                    previous = values[i];
                    Bytes.putLong(plain, 0, previous);
                    id = dictionary.intern(plain, 0, width);
                }
                values[i] = id;
            }
        }
    }

    private long entry(long id) {
        return width == Long.BYTES
                ? Bytes.getLong(dictionary.array(), (int) id * Long.BYTES)
                : Bytes.getInt(dictionary.array(), (int) id * Integer.BYTES);
    }

    @Override
    void decodeIds() {
        for (int i = 0; i < valueCount; i++) {
            values[i] = entry(values[i]);
        }
    }

    @Override
    Bounds bounds() {
        if (floating) {
            return floatingBounds();
        }
        long min = Long.MAX_VALUE;
        long max = Long.MIN_VALUE;
        for (int i = 0; i < valueCount; i++) {
            long value = usesDictionary ? entry(values[i]) : values[i];
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return new Bounds(toPlain(min), toPlain(max), true);
    }

    /** Readers disagree on where NaN sorts, so values that include it get no bounds. */
    private Bounds floatingBounds() {
        double min = Double.POSITIVE_INFINITY;
        double max = Double.NEGATIVE_INFINITY;
        for (int i = 0; i < valueCount; i++) {
            long bits = usesDictionary ? entry(values[i]) : values[i];
            double value = width == Long.BYTES ? Double.longBitsToDouble(bits) : Float.intBitsToFloat((int) bits);
            min = Math.min(min, value);
            max = Math.max(max, value);
        }
        return Double.isNaN(min)
                ? Bounds.UNKNOWN
                : new Bounds(floatingToPlain(min == 0 ? -0.0 : min), floatingToPlain(max == 0 ? 0.0 : max), true);
    }

    private byte[] floatingToPlain(double value) {
        return toPlain(width == Long.BYTES ? Double.doubleToLongBits(value) : Float.floatToIntBits((float) value));
    }

    private byte[] toPlain(long value) {
        Bytes.putLong(plain, 0, value);
        return Arrays.copyOf(plain, width);
    }

    @Override
    int encodeValues(PageEncoder encoder) {
        if (floating || width == 1 || (width == Long.BYTES && hasMixedSizes())) {
            if (width == Integer.BYTES) {
                for (int i = 0; i < valueCount; i++) {
                    encoder.body.appendInt((int) values[i]);
                }
            } else {
                Packing.pack(encoder.body, values, 0, valueCount, width == 1 ? 1 : Long.SIZE);
            }
            return PageEncoder.PLAIN;
        }
        encoder.deltas.encode(encoder.body, values, valueCount, width == Integer.BYTES);
        return PageEncoder.DELTA_BINARY_PACKED;
    }

    /** Packed differences are all as wide as the widest near them, which wastes room where large and small numbers alternate. */
    private boolean hasMixedSizes() {
        long saved = 0;
        for (int from = 1;
                from + DeltaEncoder.MINIBLOCK <= Math.min(valueCount, SIZE_SAMPLE + 1);
                from += DeltaEncoder.MINIBLOCK) {
            long differences = 0;
            for (int i = from; i < from + DeltaEncoder.MINIBLOCK; i++) {
                differences |= Math.abs(values[i] - values[i - 1]);
                saved -= Packing.bitWidth(Math.abs(values[i])) + PLAIN_OVERHEAD_BITS;
            }
            saved += (long) DeltaEncoder.MINIBLOCK * Packing.bitWidth(differences);
        }
        return saved > 0;
    }

    @Override
    void addValuesTo(BloomFilterBuilder filter) {
        for (int i = 0; i < valueCount && width > 1; i++) {
            Bytes.putLong(plain, 0, values[i]);
            filter.add(plain, 0, width);
        }
    }
}
