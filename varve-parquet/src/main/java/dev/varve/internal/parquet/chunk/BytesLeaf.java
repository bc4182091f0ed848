package dev.varve.internal.parquet.chunk;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;

/** A column of strings, binary values, wide decimals, or parts of variants. */
public final class BytesLeaf extends Leaf {
    private static final int PREFIX_SAMPLE = 32;
    private static final int MIN_USEFUL_PREFIX = 4;

    private final boolean ordered;
    private final double maxDistinctShare;
    private final ByteBuilder data = new ByteBuilder(0);
    private int chunkNumber;

    private BytesLeaf(String name, boolean optional, DataType dataType, boolean ordered, double maxDistinctShare) {
        super(name, optional, dataType);
        this.ordered = ordered;
        this.maxDistinctShare = maxDistinctShare;
    }

    public static BytesLeaf of(String name, boolean optional, DataType dataType) {
        return new BytesLeaf(name, optional, dataType, true, 0.7);
    }

    /** The {@code value} column of a variant or of a part of one. */
    public static BytesLeaf variantValue(boolean optional) {
        return new BytesLeaf("value", optional, Primitive.BINARY, false, 0.7);
    }

    /** The {@code metadata} column of a variant. It keeps its dictionary, so that readers resolve keys once a shape. */
    public static BytesLeaf variantMetadata() {
        return new BytesLeaf("metadata", false, Primitive.BINARY, false, 1);
    }

    public void add(int slot, byte[] bytes, int offset, int length) {
        long value;
        if (usesDictionary) {
            value = dictionary.intern(bytes, offset, length);
        } else {
            data.append(bytes, offset, length);
            value = data.length();
        }
        append(slot, value);
    }

    /** Adds a decimal that has the column's scale. */
    public void addDecimal(int slot, BigDecimal value) {
        byte[] digits = value.unscaledValue().toByteArray();
        byte[] padded = new byte[LeafType.WIDE_DECIMAL_BYTES];
        Arrays.fill(padded, (byte) (value.signum() < 0 ? -1 : 0));
        System.arraycopy(digits, 0, padded, padded.length - digits.length, digits.length);
        add(slot, padded, 0, padded.length);
    }

    /** For the metadata column: an id for {@link #addId}, which lasts until {@link #chunkNumber} changes. */
    public int intern(ByteBuilder value) {
        return dictionary.intern(value.array(), 0, value.length());
    }

    public void addId(int slot, int id) {
        append(slot, id);
    }

    public int chunkNumber() {
        return chunkNumber;
    }

    @Override
    ChunkMetadata endChunk(PageEncoder encoder, FileOutput out) throws IOException {
        chunkNumber++;
        return super.endChunk(encoder, out);
    }

    @Override
    double maxDistinctShare() {
        return maxDistinctShare;
    }

    @Override
    boolean holdsVariants() {
        return !ordered && maxDistinctShare < 1;
    }

    @Override
    int valueBytes() {
        return data.length();
    }

    @Override
    void decodeIds() {
        for (int i = 0; i < valueCount; i++) {
            int id = (int) values[i];
            data.append(dictionary.array(), dictionary.start(id), dictionary.length(id));
            values[i] = data.length();
        }
    }

    private int start(int index) {
        return index == 0 ? 0 : (int) values[index - 1];
    }

    private int length(int index) {
        return (int) values[index] - start(index);
    }

    @Override
    Bounds bounds() {
        if (!ordered) {
            return onlyVariantNulls() ? Bounds.VARIANT_NULL : Bounds.ANY_VARIANT;
        }
        SliceBounds bounds = new SliceBounds(
                usesDictionary ? dictionary.array() : data.array(), type.physical() == LeafType.FIXED_BYTES);
        if (usesDictionary) {
            addEntries(bounds);
        } else {
            addValues(bounds);
        }
        return bounds.result();
    }

    /** The variant null is the one encoding that starts with a zero, and no metadata does. */
    private boolean onlyVariantNulls() {
        for (int i = 0; i < valueCount; i++) {
            if ((usesDictionary ? dictionary.array()[dictionary.start((int) values[i])] : data.array()[start(i)])
                    != 0) {
                return false;
            }
        }
        return true;
    }

    private void addEntries(SliceBounds bounds) {
        boolean[] used = new boolean[dictionary.size()];
        for (int i = 0; i < valueCount; i++) {
            used[(int) values[i]] = true;
        }
        for (int id = 0; id < used.length; id++) {
            if (used[id]) {
                bounds.add(dictionary.start(id), dictionary.length(id));
            }
        }
    }

    private void addValues(SliceBounds bounds) {
        int start = 0;
        for (int i = 0; i < valueCount; i++) {
            bounds.add(start, (int) values[i] - start);
            start = (int) values[i];
        }
    }

    @Override
    int encodeValues(PageEncoder encoder) {
        int encoding;
        if (type.physical() == LeafType.FIXED_BYTES) {
            encoding = PageEncoder.PLAIN;
        } else if (sharesPrefixes()) {
            encoding = PageEncoder.DELTA_BYTE_ARRAY;
            removePrefixes(encoder);
        } else {
            encoding = PageEncoder.DELTA_LENGTH_BYTE_ARRAY;
            long[] lengths = encoder.numbers(0, valueCount);
            for (int i = 0; i < valueCount; i++) {
                lengths[i] = length(i);
            }
            encoder.deltas.encode(encoder.body, lengths, valueCount, true);
        }
        if (encoding != PageEncoder.DELTA_BYTE_ARRAY) {
            encoder.endSectionIfLong();
            encoder.body.append(data);
        }
        data.clear();
        return encoding;
    }

    private boolean sharesPrefixes() {
        int count = Math.min(valueCount, PREFIX_SAMPLE);
        int shared = 0;
        for (int i = 1; i < count; i++) {
            shared += Bytes.commonPrefix(data.array(), start(i - 1), start(i), Math.min(length(i - 1), length(i)));
        }
        return shared >= MIN_USEFUL_PREFIX * count && shared >= values[count - 1] / 12;
    }

    private void removePrefixes(PageEncoder encoder) {
        long[] prefixes = encoder.numbers(0, valueCount);
        long[] suffixes = encoder.numbers(1, valueCount);
        measurePrefixes(prefixes, suffixes);
        encoder.deltas.encode(encoder.body, prefixes, valueCount, true);
        encoder.deltas.encode(encoder.body, suffixes, valueCount, true);
        encoder.endSectionIfLong();
        appendSuffixes(suffixes, encoder.body);
    }

    private void measurePrefixes(long[] prefixes, long[] suffixes) {
        byte[] bytes = data.array();
        int previous = 0;
        int start = 0;
        for (int i = 0; i < valueCount; i++) {
            int length = (int) values[i] - start;
            int prefix = Bytes.commonPrefix(bytes, previous, start, Math.min(start - previous, length));
            prefixes[i] = prefix;
            suffixes[i] = (long) length - prefix;
            previous = start;
            start += length;
        }
    }

    private void appendSuffixes(long[] suffixes, ByteBuilder body) {
        for (int i = 0; i < valueCount; i++) {
            body.append(data.array(), (int) (values[i] - suffixes[i]), (int) suffixes[i]);
        }
    }

    @Override
    void encodeDictionary(ByteBuilder out) {
        out.reserve(dictionary.totalLength() + (long) Integer.BYTES * dictionary.size());
        for (int id = 0; id < dictionary.size(); id++) {
            if (type.physical() == LeafType.BYTE_ARRAY) {
                out.appendInt(dictionary.length(id));
            }
            out.append(dictionary.array(), dictionary.start(id), dictionary.length(id));
        }
    }

    @Override
    void addValuesTo(BloomFilterBuilder filter) {
        for (int i = 0; i < valueCount; i++) {
            filter.add(data.array(), start(i), length(i));
        }
    }
}
