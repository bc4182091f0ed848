package dev.varve.internal.parquet.read.page;

import static dev.varve.internal.parquet.read.format.FormatException.check;

import dev.varve.internal.columnar.vector.BytesVector;

/** Puts together the values of a DELTA_BYTE_ARRAY page, each of which is some of the one before and then a suffix. */
final class PrefixedValues {
    private PrefixedValues() {}

    /** Checks a page's lengths, with {@code width} zero if values can have any. */
    static void validate(int[] prefixes, int[] suffixLengths, int count, int width) {
        long total = 0;
        for (int i = 0, previous = 0; i < count; i++) {
            check(prefixes[i] >= 0 && prefixes[i] <= previous, "a page has a bad prefix length");
            previous = prefixes[i] + suffixLengths[i];
            check(width == 0 || previous == width, "a page has a value of the wrong length");
            total += previous;
        }
        PageInput.checkFits(total);
    }

    /** Some of the values, in an array of their own. */
    static BytesVector expand(int[] prefixes, BytesVector suffixes, int from, int to) {
        int[] lengths = new int[to - from];
        for (int i = 0; i < lengths.length; i++) {
            lengths[i] = prefixes[from + i] + suffixes.length(from + i);
        }
        BytesVector values = BytesVector.withRoomFor(lengths, null);
        if (to > from) {
            restorePrefix(prefixes, suffixes, from, values.data());
            fill(prefixes, suffixes, from, values);
        }
        return values;
    }

    /** Goes back through the values that the prefix came from, each of which gives a part further to the left. */
    private static void restorePrefix(int[] prefixes, BytesVector suffixes, int value, byte[] target) {
        for (int i = value - 1, missing = prefixes[value]; missing > 0; i--) {
            if (prefixes[i] < missing) {
                System.arraycopy(suffixes.data(), suffixes.start(i), target, prefixes[i], missing - prefixes[i]);
                missing = prefixes[i];
            }
        }
    }

    private static void fill(int[] prefixes, BytesVector suffixes, int from, BytesVector values) {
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
