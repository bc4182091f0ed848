package dev.varve.internal.sql.function.text;

import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.Utf8;
import java.util.Locale;

/** {@code upper} and {@code lower} on UTF-8 bytes, with the answers of {@link String#toUpperCase} and its twin. */
final class LetterCase {
    private final boolean upper;
    private final long belowFirst;
    private final long aboveLast;

    LetterCase(boolean upper) {
        this.upper = upper;
        belowFirst = Bytes.ONES * (128 - (upper ? 'a' : 'A'));
        aboveLast = Bytes.ONES * (127 - (upper ? 'z' : 'Z'));
    }

    BytesVector change(BytesVector texts) {
        int[] starts = new int[texts.size()];
        int[] lengths = new int[texts.size()];
        ByteBuilder out = new ByteBuilder(BytesVector.checkedLength(texts.totalLength() + Long.BYTES));
        for (int row = 0; row < starts.length; row++) {
            if (!texts.isNull(row)) {
                starts[row] = out.length();
                if (!appendChangingAscii(texts.data(), texts.start(row), texts.length(row), out)
                        && !changeOthers(out, starts[row])) {
                    out.setLength(starts[row]);
                    String text = texts.string(row);
                    out.appendUtf8(upper ? text.toUpperCase(Locale.ROOT) : text.toLowerCase(Locale.ROOT));
                }
                lengths[row] = out.length() - starts[row];
            }
        }
        return new BytesVector(starts.length, out.array(), starts, lengths, texts.nulls());
    }

    /** Returns whether the text is all ASCII. */
    private boolean appendChangingAscii(byte[] text, int start, int length, ByteBuilder out) {
        byte[] target = out.reserve((long) length + Long.BYTES);
        int at = out.length();
        long highBits = 0;
        for (int i = 0; i < length; i += Long.BYTES) {
            long word = Bytes.firstWord(text, start + i, Math.min(length - i, Long.BYTES));
            highBits |= word;
            // Eight letters at once: the two sums differ in the high bit of just the bytes in range.
            long low = word & ~Bytes.HIGH_BITS;
            Bytes.putLong(
                    target, at + i, word ^ (((low + belowFirst) ^ (low + aboveLast)) & ~word & Bytes.HIGH_BITS) >>> 2);
        }
        out.setLength(at + length);
        return (highBits & Bytes.HIGH_BITS) == 0;
    }

    /** Changes the other letters in place. Returns false if one would change its length, or depends on its neighbours. */
    private boolean changeOthers(ByteBuilder out, int start) {
        byte[] text = out.array();
        int end = out.length();
        for (int at = Utf8.skipAscii(text, start, end); at < end; ) {
            int length = Utf8.sequenceLength(text, at, end);
            if (length == 0) {
                return false;
            }
            int point = Utf8.codePoint(text, at, length);
            int changed = upper ? Character.toUpperCase(point) : Character.toLowerCase(point);
            if (isSpecial(point, changed) || Utf8.encodedLength(changed) != length) {
                return false;
            } else if (changed != point) {
                out.setLength(at);
                Utf8.appendCodePoint(out, changed);
                out.setLength(end);
            }
            at = Utf8.skipAscii(text, at + length, end);
        }
        return true;
    }

    /** A small letter without a capital, or with a subscript iota, may become several. A sigma has a final form. */
    private boolean isSpecial(int point, int changed) {
        return upper
                ? (changed == point && Character.isLowerCase(point)) || (point >= 0x1F80 && point <= 0x1FFC)
                : point == 'Σ';
    }
}
