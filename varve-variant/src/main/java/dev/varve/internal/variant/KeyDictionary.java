package dev.varve.internal.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Builds the metadata of one variant after another. A key has a <i>handle</i>, which lasts from one variant to the next
 * so that a caller who knows it need not hash the key, and within one variant an <i>id</i>, in order of first use.
 */
public final class KeyDictionary {
    private static final int MAX_UNPINNED_KEYS = 1 << 15;
    private static final int MAX_UNPINNED_BYTES = 1 << 21;
    private static final int MAX_GUESSED_BYTES = 128;

    private final BytesInterner keys = new BytesInterner();
    private int pinnedCount;
    private final Shapes shapes = new Shapes();
    private int epoch;
    /** By handle: the first eight bytes, transformed so that signed order is the order of the keys. */
    private long[] prefixes = new long[16];
    /** By handle: the number of the last variant that used the key in the high half, its id there in the low. */
    private long[] uses = new long[16];

    /** Four bytes for each id. */
    private byte[] handlesById = new byte[16 * Integer.BYTES];

    /** By handle: the key that was last read after it. */
    private int[] successors = new int[16];

    private @Nullable ExpectedKey[] spellings = new ExpectedKey[16];
    private @Nullable FieldSorter sorter;
    private int lastRead;
    private int size;
    private int variantNumber = 1;

    /** Starts the next variant, with no keys. Handles that are not pinned may change. */
    public void reset() {
        size = 0;
        if (++variantNumber == Integer.MAX_VALUE) {
            Arrays.fill(uses, 0);
            variantNumber = 1;
        }
        if (keys.size() - pinnedCount > MAX_UNPINNED_KEYS
                || keys.totalLength() - keys.start(pinnedCount) > MAX_UNPINNED_BYTES) {
            keys.truncate(pinnedCount);
            Arrays.fill(spellings, pinnedCount, spellings.length, null);
            sorter = null;
            forgetShapes();
        } else if (shapes.isFull()) {
            forgetShapes();
        }
    }

    private void forgetShapes() {
        shapes.clear();
        epoch++;
    }

    /** A handle that stays valid for good, as do all handles given out before it. */
    public int pin(byte[] key) {
        int handle = handle(key, 0, key.length);
        pinnedCount = keys.size();
        return handle;
    }

    /** Changes whenever the numbers that {@link #shape} gave have lost their meaning. */
    int epoch() {
        return epoch;
    }

    public int handle(byte[] bytes, int offset, int length) {
        int known = keys.size();
        int handle = keys.intern(bytes, offset, length);
        if (handle == known) {
            if (handle == uses.length) {
                uses = Arrays.copyOf(uses, handle * 2);
                prefixes = Arrays.copyOf(prefixes, handle * 2);
                successors = Arrays.copyOf(successors, handle * 2);
                spellings = Arrays.copyOf(spellings, handle * 2);
                handlesById = Arrays.copyOf(handlesById, handle * 2 * Integer.BYTES);
            }
            prefixes[handle] = Long.reverseBytes(Bytes.firstWord(bytes, offset, length)) ^ Long.MIN_VALUE;
        }
        return handle;
    }

    /** The key's id in the current variant, to which it is added if new. */
    @Inline
    public int id(int handle) {
        long use = uses[handle];
        if ((int) (use >>> 32) == variantNumber) {
            return (int) use;
        }
        uses[handle] = (long) variantNumber << 32 | size;
        Bytes.putInt(handlesById, size * Integer.BYTES, handle);
        return size++;
    }

    /** The number of keys in the current variant. */
    public int size() {
        return size;
    }

    private int handleOf(int id) {
        return Bytes.getInt(handlesById, id * Integer.BYTES);
    }

    /** Numbers the current variant's list of keys. Equal numbers mean equal metadata. */
    int shape() {
        return shapes.number(this, handlesById, size * Integer.BYTES);
    }

    /** Reads the cursor's next key, and returns its handle. It first tries the key that came next last time. */
    public int read(ValueCursor cursor) {
        int guess = successors[lastRead];
        ExpectedKey spelling = spellings[guess];
        lastRead = spelling != null && cursor.skipKey(spelling) ? guess : readUnexpected(cursor, guess);
        return lastRead;
    }

    private int readUnexpected(ValueCursor cursor, int guess) {
        cursor.readKey();
        int handle = handle(cursor.text(), cursor.textStart(), cursor.textLength());
        successors[lastRead] = handle;
        // Only a key that recurs in its place is worth spelling out, which the keys of a map never do.
        if (handle == guess && spellings[handle] == null && keys.length(handle) <= MAX_GUESSED_BYTES) {
            int start = keys.start(handle);
            spellings[handle] = ExpectedKey.of(Arrays.copyOfRange(keys.array(), start, start + keys.length(handle)));
        }
        return handle;
    }

    public String name(int handle) {
        return new String(keys.array(), keys.start(handle), keys.length(handle), UTF_8);
    }

    /** What it remembers holds until handles are dropped. */
    FieldSorter sorter() {
        if (sorter == null) {
            sorter = new FieldSorter(this);
        }
        return sorter;
    }

    /** Whether the first key sorts strictly before the second. */
    @Inline
    boolean precedes(int first, int second) {
        return prefixes[first] != prefixes[second] ? prefixes[first] < prefixes[second] : precedesInFull(first, second);
    }

    private boolean precedesInFull(int first, int second) {
        byte[] bytes = keys.array();
        return Bytes.compare(
                        bytes, keys.start(first), keys.length(first), bytes, keys.start(second), keys.length(second))
                < 0;
    }

    /** Appends the current variant's metadata. */
    public void writeTo(ByteBuilder out) {
        shapes.appendMetadata(shape(), out);
    }

    /** The current variant's metadata. Variants with the same keys share the array, which saves memory and cache misses. */
    byte[] metadata() {
        return shapes.metadata(shape());
    }

    void encodeTo(ByteBuilder out) {
        int totalLength = 0;
        for (int id = 0; id < size; id++) {
            totalLength += keys.length(handleOf(id));
        }
        if (totalLength > VariantFormat.MAX_BYTES) {
            throw VariantErrors.tooLarge();
        }
        int width = VariantFormat.widthOf(Math.max(size, totalLength));
        out.appendByte(VariantFormat.VERSION | (width - 1) << 6);
        out.appendLowBytes(size, width);
        int offset = 0;
        for (int id = 0; id < size; id++) {
            out.appendLowBytes(offset, width);
            offset += keys.length(handleOf(id));
        }
        out.appendLowBytes(offset, width);
        for (int id = 0; id < size; id++) {
            out.append(keys.array(), keys.start(handleOf(id)), keys.length(handleOf(id)));
        }
    }
}
