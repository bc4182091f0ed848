package dev.varve.internal.parquet.read.page;

import static dev.varve.internal.parquet.read.format.FormatException.check;

import dev.varve.internal.columnar.vector.BytesVector;

/** Puts together the values of a DELTA_BYTE_ARRAY page, each of which is some of the one before and then a suffix. */
final class PrefixedValues {
    private final int[] prefixes;
    private final BytesVector suffixes;

    /** The last value that was put together, from which the next ones can go on. */
    private byte[] known = new byte[0];

    private int knownIndex = -1;

    /** {@code width} is the length of every value, or zero if they can differ. */
    PrefixedValues(int[] prefixes, BytesVector suffixes, int width) {
        this.prefixes = prefixes;
        this.suffixes = suffixes;
        long total = 0;
        for (int i = 0, previous = 0; i < suffixes.size(); i++) {
            check(prefixes[i] >= 0 && prefixes[i] <= previous, "a page has a bad prefix length");
            previous = prefixes[i] + suffixes.length(i);
            check(width == 0 || previous == width, "a page has a value of the wrong length");
            total += previous;
        }
        PageInput.checkFits(total);
    }

    /** Some of the values, in an array of their own. */
    BytesVector expand(int from, int to) {
        int[] lengths = new int[to - from];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = prefixes[from + i] + suffixes.length(from + i);
        }
        BytesVector values = BytesVector.withRoomFor(lengths, null);
        if (to > from) {
            restorePrefix(from, values.data());
            fill(from, values);
            known = values.copy(lengths.length - 1);
            knownIndex = to - 1;
        }
        return values;
    }

    /** Goes back through the values that the prefix came from, each of which gives a part further to the left. */
    private void restorePrefix(int value, byte[] target) {
        int missing = prefixes[value];
        for (int i = value - 1; missing > 0 && i != knownIndex; i--) {
            if (prefixes[i] < missing) {
                System.arraycopy(suffixes.data(), suffixes.start(i), target, prefixes[i], missing - prefixes[i]);
                missing = prefixes[i];
            }
        }
        System.arraycopy(known, 0, target, 0, missing);
    }

    private void fill(int from, BytesVector values) {
        byte[] target = values.data();
        for (int i = 0, previous = 0; i < values.size(); i++) {
            int start = values.start(i);
            int prefix = prefixes[from + i];
            System.arraycopy(target, previous, target, start, prefix);
            System.arraycopy(
                    suffixes.data(), suffixes.start(from + i), target, start + prefix, suffixes.length(from + i));
            previous = start;
        }
    }
}
