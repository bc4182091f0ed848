package dev.varve.internal.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

/**
 * Reads the key dictionary that starts at {@code offset}, without allocating.
 *
 * <pre>header | key count | count + 1 offsets | the keys' UTF-8 bytes</pre>
 *
 * The header's top two bits give the width of the count and of each offset.
 */
@Inline
public final class Metadata {
    /** Leaves of an ASCII letter its place in the alphabet. */
    private static final int LETTER_MASK = 31;

    private Metadata() {}

    /** A dictionary without keys. */
    public static byte[] empty() {
        return new byte[] {VariantFormat.VERSION, 0, 0};
    }

    static int width(byte[] metadata, int offset) {
        return (metadata[offset] >> 6 & 3) + 1;
    }

    public static int keyCount(byte[] metadata, int offset) {
        return Bytes.getUnsigned(metadata, offset + 1, width(metadata, offset));
    }

    /** Where in the array the bytes of a key start. */
    public static int keyStart(byte[] metadata, int offset, int id) {
        int width = width(metadata, offset);
        int count = Bytes.getUnsigned(metadata, offset + 1, width);
        checkId(id, count);
        return offset + 1 + (count + 2) * width + Bytes.getUnsigned(metadata, offset + 1 + (id + 1) * width, width);
    }

    public static int keyLength(byte[] metadata, int offset, int id) {
        int width = width(metadata, offset);
        int entry = offset + 1 + (id + 1) * width;
        int length = Bytes.getUnsigned(metadata, entry + width, width) - Bytes.getUnsigned(metadata, entry, width);
        if (length < 0 || length > metadata.length) {
            throw VariantErrors.truncated();
        }
        return length;
    }

    public static String key(byte[] metadata, int offset, int id) {
        return new String(metadata, keyStart(metadata, offset, id), keyLength(metadata, offset, id), UTF_8);
    }

    /** The first id of the key, or -1. Linear in the number of keys; an unsorted dictionary may repeat a key. */
    public static int find(byte[] metadata, int offset, byte[] key) {
        int count = keyCount(metadata, offset);
        for (int id = 0; id < count; id++) {
            if (keyEquals(metadata, offset, id, key)) {
                return id;
            }
        }
        return -1;
    }

    /**
     * Which of {@code count} packed ids is that of the key, or -1. They are mostly in the order of their keys, so the
     * search spreads out from where the key's first letter lies in the alphabet. Most are ruled out by their length alone.
     */
    static int indexOf(byte[] metadata, int offset, byte[] ids, int idsOffset, int idWidth, int count, byte[] key) {
        int width = width(metadata, offset);
        int keyCount = Bytes.getUnsigned(metadata, offset + 1, width);
        int offsets = offset + 1 + width;
        int keys = offsets + (keyCount + 1) * width;
        int index = key.length == 0 ? 0 : (int) ((long) (key[0] & LETTER_MASK) * count / (LETTER_MASK + 1));
        for (int step = 1; step <= count; step++) {
            int id = Bytes.getUnsigned(ids, idsOffset + index * idWidth, idWidth);
            checkId(id, keyCount);
            int start = Bytes.getUnsigned(metadata, offsets + id * width, width);
            int end = Bytes.getUnsigned(metadata, offsets + (id + 1) * width, width);
            if (end - start == key.length && Bytes.equal(metadata, keys + start, key, 0, key.length)) {
                return index;
            }
            index += (step & 1) == 1 ? step : -step;
            index += index < 0 ? count : index >= count ? -count : 0;
        }
        return -1;
    }

    private static void checkId(int id, int keyCount) {
        if (id < 0 || id >= keyCount) {
            throw VariantErrors.malformed("a field's id is not in the metadata");
        }
    }

    public static boolean keyEquals(byte[] metadata, int offset, int id, byte[] key) {
        return keyLength(metadata, offset, id) == key.length
                && Bytes.equal(metadata, keyStart(metadata, offset, id), key, 0, key.length);
    }

    /** The length of the whole dictionary in bytes. */
    public static int byteLength(byte[] metadata, int offset) {
        int width = width(metadata, offset);
        long keysStart = 1 + (Integer.toUnsignedLong(keyCount(metadata, offset)) + 2) * width;
        if (keysStart > metadata.length - offset) {
            throw VariantErrors.truncated();
        }
        int keyBytes = Bytes.getUnsigned(metadata, offset + (int) keysStart - width, width);
        return Values.checkedLength(metadata, offset, keysStart + Integer.toUnsignedLong(keyBytes));
    }
}
