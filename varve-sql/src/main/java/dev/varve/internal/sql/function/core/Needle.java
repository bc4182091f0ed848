package dev.varve.internal.sql.function.core;

import dev.varve.internal.variant.Bytes;

/** Bytes to search for. The search tests eight places at once for the needle's first and last byte. */
public final class Needle {
    private final byte[] bytes;
    private final long firstWord;

    /** The bit that is set in each byte before it is compared. */
    private final int ignored;

    public Needle(byte[] bytes) {
        this(bytes, 0);
    }

    private Needle(byte[] bytes, int ignored) {
        this.bytes = bytes;
        this.ignored = ignored;
        firstWord = Bytes.firstWord(bytes, 0, Math.min(bytes.length, Long.BYTES));
    }

    /** It ignores the bit that is the case of an ASCII letter, in every byte, so it also finds some other texts. */
    static Needle roughlyInAnyCase(byte[] bytes) {
        return new Needle(bytes, 'a' ^ 'A');
    }

    public int length() {
        return bytes.length;
    }

    public boolean isAt(byte[] text, int position) {
        if (ignored == 0) {
            return bytes.length <= Long.BYTES
                    ? Bytes.firstWord(text, position, bytes.length) == firstWord
                    : Bytes.equal(text, position, bytes, 0, bytes.length);
        }
        int matched = 0;
        while (matched < bytes.length && (text[position + matched] | ignored) == (bytes[matched] | ignored)) {
            matched++;
        }
        return matched == bytes.length;
    }

    /** Where the needle first lies wholly inside {@code [from, end)}, or -1. */
    public int find(byte[] text, int from, int end) {
        int last = bytes.length - 1;
        if (last < 0) {
            return from <= end ? from : -1;
        }
        int limit = end - last;
        long compared = ~(Bytes.ONES * ignored);
        long firsts = Bytes.ONES * (bytes[0] & 0xFF);
        long lasts = Bytes.ONES * (bytes[last] & 0xFF);
        int position = from;
        for (int wordLimit = Math.min(limit, text.length - last - 7); position < wordLimit; position += Long.BYTES) {
            long differences =
                    (Bytes.getLong(text, position) ^ firsts) | (Bytes.getLong(text, position + last) ^ lasts);
            for (long hits = Bytes.zeroBytes(differences & compared); hits != 0; hits &= hits - 1) {
                int candidate = position + (Long.numberOfTrailingZeros(hits) >> 3);
                if (candidate < limit && (last < 2 || isAt(text, candidate))) {
                    return candidate;
                }
            }
        }
        for (; position < limit; position++) {
            if (isAt(text, position)) {
                return position;
            }
        }
        return -1;
    }
}
