package dev.varve.internal.variant;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The lists of keys that a dictionary's recent variants have had, each with its metadata. Most variants have the keys of
 * an earlier one, so metadata is encoded once for each list.
 */
final class Shapes {
    private static final int MAX_BYTES = 1 << 20;

    private final BytesInterner handleLists = new BytesInterner();
    private final ByteBuilder encoded = new ByteBuilder();
    private int[] starts = new int[8];
    private final List<byte @Nullable []> arrays = new ArrayList<>();

    boolean isFull() {
        return encoded.length() + handleLists.totalLength() > MAX_BYTES;
    }

    void clear() {
        handleLists.clear();
        encoded.clear();
        arrays.clear();
    }

    /** The number of the dictionary's current list of keys, whose handles are the first bytes of the array. */
    int number(KeyDictionary keys, byte[] handles, int length) {
        int shape = handleLists.find(handles, 0, length);
        return shape >= 0 ? shape : add(keys, handles, length);
    }

    private int add(KeyDictionary keys, byte[] handles, int length) {
        keys.encodeTo(encoded);
        int shape = handleLists.intern(handles, 0, length);
        if (shape + 1 == starts.length) {
            starts = Arrays.copyOf(starts, 2 * starts.length);
        }
        starts[shape + 1] = encoded.length();
        arrays.add(null);
        return shape;
    }

    /** The metadata in an array of its own, which is the same one each time. */
    byte[] metadata(int shape) {
        byte[] array = arrays.get(shape);
        if (array == null) {
            array = Arrays.copyOfRange(encoded.array(), starts[shape], starts[shape + 1]);
            arrays.set(shape, array);
        }
        return array;
    }

    void appendMetadata(int shape, ByteBuilder out) {
        out.append(encoded.array(), starts[shape], starts[shape + 1] - starts[shape]);
    }
}
