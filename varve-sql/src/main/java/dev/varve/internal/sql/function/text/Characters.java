package dev.varve.internal.sql.function.text;

import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.Inline;
import dev.varve.internal.variant.Utf8;
import java.util.Arrays;

/** Counting and stepping over the characters of UTF-8 text. */
@Inline
final class Characters {
    private Characters() {}

    static int count(byte[] text, int start, int end) {
        int count = end - start;
        int at = start;
        for (; at + Long.BYTES <= end; at += Long.BYTES) {
            long word = Bytes.getLong(text, at);
            count -= Long.bitCount(word & ~(word << 1) & Bytes.HIGH_BITS);
        }
        for (; at < end; at++) {
            count -= Utf8.isContinuation(text[at]) ? 1 : 0;
        }
        return count;
    }

    /** The position that many characters on, or the end. */
    static int skip(byte[] text, int start, int end, long characters) {
        int at = start;
        long left = characters;
        // Eight bytes of ASCII show that the first seven are whole characters.
        while (left > 0 && end - at >= Long.BYTES && (Bytes.getLong(text, at) & Bytes.HIGH_BITS) == 0) {
            int step = left < Long.BYTES ? (int) left : Long.BYTES - 1;
            at += step;
            left -= step;
        }

        for (; left > 0 && at < end; left--) {
            do {
                at++;
            } while (at < end && Utf8.isContinuation(text[at]));
        }
        return at;
    }

    static BytesVector reverse(BytesVector texts) {
        BytesVector reversed = BytesVector.withRoomFor(Arrays.copyOf(texts.lengths(), texts.size()), texts.nulls());
        for (int row = 0; row < texts.size(); row++) {
            reverse(texts.data(), texts.start(row), texts.end(row), reversed.data(), reversed.end(row));
        }
        return reversed;
    }

    private static void reverse(byte[] text, int start, int end, byte[] target, int targetEnd) {
        for (int at = start, next; at < end; at = next) {
            if (end - at >= Long.BYTES && (Bytes.getLong(text, at) & Bytes.HIGH_BITS) == 0) {
                next = at + Long.BYTES;
                Bytes.putLong(target, targetEnd - (next - start), Long.reverseBytes(Bytes.getLong(text, at)));
            } else {
                next = text[at] >= 0 ? at + 1 : skip(text, at, end, 1);
                System.arraycopy(text, at, target, targetEnd - (next - start), next - at);
            }
        }
    }
}
