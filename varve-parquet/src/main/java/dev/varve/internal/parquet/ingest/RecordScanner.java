package dev.varve.internal.parquet.ingest;

import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.internal.variant.json.JsonText;

/**
 * Finds where JSON values end, without validating them. For valid text the answer is exact. For a broken record it
 * may take in some of those that follow, and parsing the result then fails.
 */
final class RecordScanner {
    /** More text is needed to tell. */
    static final int INCOMPLETE = -1;

    private static final int AMBIGUOUS = -2;
    private static final int MAX_QUICK_SCAN_BYTES = 1 << 16;

    private RecordScanner() {}

    /** The end of the top-level value that starts at {@code start}. */
    static int documentEnd(byte[] text, int start, int limit, boolean isLast) {
        int end = text[start] == '{' ? quickObjectEnd(text, start, limit) : AMBIGUOUS;
        if (end == AMBIGUOUS) {
            end = valueEnd(text, start, limit);
            boolean isScalar = text[start] != '{' && text[start] != '[';
            if (isScalar && end != INCOMPLETE && (end == start || isStrayPunctuation(text[end]))) {
                // Part of something else, such as a field whose object is missing: the whole line is the bad record.
                end = lineEnd(text, start + 1, limit);
            }
        }
        return end == INCOMPLETE && isLast ? limit : end;
    }

    private static boolean isStrayPunctuation(byte character) {
        return character == ':' || continuesContainer(character);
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
                if (!continuesContainer(text[after])) {
                    int next = JsonText.skipWhiteSpace(text, after, limit);
                    if (next == limit || !continuesContainer(text[next])) {
                        return next < limit && lineEnd(text, after, next) != INCOMPLETE ? after : AMBIGUOUS;
                    }
                }
            }
        }
        return AMBIGUOUS;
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

    private static int containerEnd(byte[] text, int start, int limit) {
        int depth = 0;
        int index = start;
        while (index < limit) {
            int character = text[index++];
            if (character == '"') {
                index = stringEnd(text, index, limit);
            } else if ((character | 0x20) == '{' && ++depth > VariantFormat.MAX_DEPTH + 1) {
                int end = lineEnd(text, index, limit);
                return end == INCOMPLETE ? limit : end;
            } else if ((character | 0x20) == '}' && (--depth == 0 || startsNextRecord(text, index, limit))) {
                return index;
            }
        }
        return limit;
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
