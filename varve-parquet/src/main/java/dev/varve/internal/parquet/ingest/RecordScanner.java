package dev.varve.internal.parquet.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.internal.variant.json.JsonText;
import java.util.regex.Pattern;

/**
 * Finds where JSON values end, without validating them. For valid text the answer is exact. For a broken record it
 * may take in some of those that follow, and parsing the result then fails.
 */
final class RecordScanner {
    /** More text is needed to tell. */
    static final int INCOMPLETE = -1;

    private static final int AMBIGUOUS = -2;
    private static final int MAX_QUICK_SCAN_BYTES = 1 << 16;

    /** Compiled only if it is needed. */
    private static final class BareValue {
        static final Pattern PATTERN =
                Pattern.compile("true|false|null|NaN|-?Infinity|-?\\d+(\\.\\d+)?([eE][-+]?\\d+)?");
    }

    private RecordScanner() {}

    /** The end of the top-level value that starts at {@code start}. */
    static int documentEnd(byte[] text, int start, int limit, boolean isLast) {
        int end = text[start] == '{' ? quickObjectEnd(text, start, limit) : AMBIGUOUS;
        if (end == AMBIGUOUS) {
            end = valueEnd(text, start, limit);
            boolean isScalar = text[start] != '{' && text[start] != '[';
            if (isScalar && end != INCOMPLETE) {
                end = end == start ? lineEnd(text, start + 1, limit) : scalarEnd(text, end, limit, isLast);
            }
        }
        return end == INCOMPLETE && isLast ? limit : end;
    }

    /**
     * A scalar is a document only if another follows it, or nothing on its line. Otherwise it is part of something
     * else, such as a field whose object is missing or the text {@code 404 Not Found}, and the whole line is bad.
     */
    private static int scalarEnd(byte[] text, int end, int limit, boolean isLast) {
        int next = end;
        while (next < limit && (text[next] == ' ' || text[next] == '\t')) {
            next++;
        }
        if (next == limit) {
            return isLast ? end : INCOMPLETE;
        } else if ("\r\n{[\"".indexOf(text[next]) >= 0) {
            return end;
        }
        int wordEnd = valueEnd(text, next, limit);
        if (wordEnd == INCOMPLETE && !isLast) {
            return INCOMPLETE;
        }
        String word = new String(text, next, (wordEnd == INCOMPLETE ? limit : wordEnd) - next, ISO_8859_1);
        return BareValue.PATTERN.matcher(word).matches() ? end : lineEnd(text, next, limit);
    }

    private static boolean continuesContainer(byte character) {
        return character == ',' || character == '}' || character == ']';
    }

    /**
     * Looks only at closing braces. Inside a container one is followed by a comma or a bracket, and inside a string
     * not by a line break; so one followed by a line break and then anything else ends a top-level object.
     */
    private static int quickObjectEnd(byte[] text, int start, int limit) {
        int lastWord = Math.min(limit, start + MAX_QUICK_SCAN_BYTES) - Long.BYTES - 1;
        for (int index = start; index <= lastWord; index += Long.BYTES) {
            long braces = Bytes.zeroBytes(Bytes.getLong(text, index) ^ ('}' * Bytes.ONES));
            for (; braces != 0; braces &= braces - 1) {
                int after = index + (Long.numberOfTrailingZeros(braces) >>> 3) + 1;
                if (!continuesContainer(text[after]) && (text[after] == '\n' || mayEndValue(text, after - 1))) {
                    int next = JsonText.skipWhiteSpace(text, after, limit);
                    if (next == limit || !continuesContainer(text[next])) {
                        return next < limit && lineEnd(text, after, next) != INCOMPLETE ? after : AMBIGUOUS;
                    }
                }
            }
        }
        return AMBIGUOUS;
    }

    /** Whether a field's value can end before this index. Text such as a URL's {@code {/name}} shows that it cannot. */
    private static boolean mayEndValue(byte[] text, int end) {
        int start = end;
        while (Character.isLetterOrDigit(text[start - 1] & 0x7F) || text[start - 1] == '_') {
            start--;
        }
        byte before = text[start - 1];
        return start == end || "/{?,".indexOf(before) < 0;
    }

    /** The end of any value, always before {@code limit} so that the byte after it can be read. */
    static int valueEnd(byte[] text, int start, int limit) {
        int end;
        if (text[start] == '{' || text[start] == '[') {
            end = containerEnd(text, start, limit);
        } else if (text[start] == '"') {
            end = stringEnd(text, start + 1, limit);
        } else {
            end = start;
            while (end < limit && !JsonText.isWhiteSpace(text[end]) && "{}[],:\"".indexOf(text[end]) < 0) {
                end++;
            }
        }
        return end < limit ? end : INCOMPLETE;
    }

    /** Takes a word at a time, in which the running count of quotes tells which bytes are inside strings. */
    private static int containerEnd(byte[] text, int start, int limit) {
        int depth = 0;
        long startsInString = 0;
        for (int index = start, next; index < limit; index = next) {
            long word = Bytes.firstWord(text, index, limit - index);
            long inString = ((matches(word, '"') * Bytes.ONES) ^ startsInString) & Bytes.HIGH_BITS;
            long events = bracketsAndBackslashes(word) | (inString & ((word ^ '\n' * Bytes.ONES) - Bytes.ONES) & ~word);
            startsInString = inString >> (Long.SIZE - 1);
            next = index + Long.BYTES;
            for (; events != 0; events &= events - 1) {
                int after = index + (Long.numberOfTrailingZeros(events) >>> 3) + 1;
                int character = text[after - 1];
                if ((inString & events & -events) != 0) {
                    if (character != '\\' && character != '\n') {
                        continue;
                    }
                    // A line break cuts a string off.
                    startsInString = character == '\n' ? 0 : -1;
                    next = character == '\n' ? after : after + 1;
                    break;
                } else if ((character | 0x20) == '{' && ++depth > VariantFormat.MAX_DEPTH + 1) {
                    int end = lineEnd(text, after, limit);
                    return end == INCOMPLETE ? limit : end;
                } else if ((character | 0x20) == '}' && (--depth == 0 || startsNextRecord(text, after, limit))) {
                    return after;
                }
            }
        }
        return limit;
    }

    /** The high bit of each of these bytes, and of each {@code |}: three neighbours, in either letter case. */
    private static long bracketsAndBackslashes(long word) {
        long folded = (word | (0x20 * Bytes.ONES)) & ~Bytes.HIGH_BITS;
        return (folded + (0x80 - '{') * Bytes.ONES) & ~((folded + (0x7F - '}') * Bytes.ONES) | word) & Bytes.HIGH_BITS;
    }

    /** The high bit of each byte of the word that is this character. */
    private static long matches(long word, char character) {
        return Bytes.zeroBytes(word ^ (character * Bytes.ONES));
    }

    /** Whether a new line with an opening bracket follows, which after a closing one is never valid in a container. */
    static boolean startsNextRecord(byte[] text, int afterBracket, int limit) {
        int index = afterBracket < limit && text[afterBracket] == '\r' ? afterBracket + 1 : afterBracket;
        return index + 1 < limit && text[index] == '\n' && (text[index + 1] | 0x20) == '{';
    }

    /** The index after the closing quote, or of the line break that cuts the string off. */
    private static int stringEnd(byte[] text, int from, int limit) {
        int index = JsonText.nextEscape(text, from, limit);
        while (index < limit && text[index] != '"' && text[index] != '\n') {
            index = JsonText.nextEscape(text, Math.min(limit, index + (text[index] == '\\' ? 2 : 1)), limit);
        }
        return index < limit && text[index] == '"' ? index + 1 : index;
    }

    /** The index of the next line feed. */
    static int lineEnd(byte[] text, int from, int limit) {
        for (int index = from; index < limit; index++) {
            if (text[index] == '\n') {
                return index;
            }
        }
        return INCOMPLETE;
    }
}
