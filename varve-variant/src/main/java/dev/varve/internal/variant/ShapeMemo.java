package dev.varve.internal.variant;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Remembers a number for each list of keys that a dictionary has had, such as where its metadata is stored. */
public final class ShapeMemo {
    /** What {@link #find} gives for a list that has no number yet. */
    public static final int UNKNOWN = -1;

    private @Nullable KeyDictionary owner;
    private int epoch;

    /** By shape: the number plus one. */
    private int[] numbers = new int[16];

    private int shape;

    /** The number for the dictionary's current keys. */
    public int find(KeyDictionary keys) {
        shape = keys.shape();
        if (keys != owner || keys.epoch() != epoch) {
            forget();
            owner = keys;
            epoch = keys.epoch();
        }
        if (shape >= numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * shape);
        }
        return numbers[shape] - 1;
    }

    /** Sets the number for the keys that were last looked for. */
    public void put(int number) {
        numbers[shape] = number + 1;
    }

    public void forget() {
        Arrays.fill(numbers, 0);
    }
}
