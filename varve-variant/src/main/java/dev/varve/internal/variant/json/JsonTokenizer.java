package dev.varve.internal.variant.json;

import static dev.varve.internal.variant.Bytes.HIGH_BITS;
import static dev.varve.internal.variant.Bytes.ONES;
import static java.nio.charset.StandardCharsets.US_ASCII;

import ch.randelshofer.fastdoubleparser.JsonDoubleParser;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.ExpectedKey;
import dev.varve.internal.variant.Inline;
import dev.varve.internal.variant.Utf8;
import dev.varve.internal.variant.ValueCursor;
import dev.varve.internal.variant.VariantErrors;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.variant.VariantType;
import java.math.BigDecimal;

/**
 * A reusable, validating cursor over UTF-8 JSON. A string without escapes is a slice of the input.
 *
 * <p>Numbers are typed as in Spark: an integer that fits is a LONG; any other number without an exponent and of at
 * most 38 digits is a DECIMAL; the rest are DOUBLEs. One beyond the range of a double is an error.
 */
public final class JsonTokenizer extends ValueCursor {
    private static final int END = -1;
    private static final byte[] TRUE = "true".getBytes(US_ASCII);
    private static final byte[] FALSE = "false".getBytes(US_ASCII);
    private static final byte[] NULL = "null".getBytes(US_ASCII);
    private static final byte[] NAN = "NaN".getBytes(US_ASCII);
    private static final byte[] INFINITY = "Infinity".getBytes(US_ASCII);

    private final boolean allowNonFinite;
    private final ByteBuilder unescaped = new ByteBuilder();
    private byte[] bytes = text;
    private int start;
    private int position;
    private int end;
    private int depth;

    /** With {@code allowNonFinite}, takes the {@code NaN}, {@code Infinity} and {@code -Infinity} that Python writes. */
    public JsonTokenizer(boolean allowNonFinite) {
        this.allowNonFinite = allowNonFinite;
    }

    public void reset(byte[] input, int offset, int length) {
        bytes = input;
        start = offset;
        position = offset;
        end = offset + length;
        depth = 0;
    }

    /** The index of the first byte not yet read. */
    public int position() {
        return position;
    }

    /** Whether the LONG or DECIMAL just read is a zero with a minus sign, which neither type keeps. */
    public boolean isNegativeZero() {
        int before = position - 2 - (scale == 0 ? 0 : scale + 1);
        return longValue == 0 && before >= start && bytes[before] == '-';
    }

    /** Fails unless only white space is left. */
    public void expectEnd() {
        if (peek() != END) {
            throw unexpected("nothing more after the value");
        }
    }

    /** The next byte that is not white space, which is not consumed. */
    private int peek() {
        if (position < end) {
            int next = bytes[position];
            if (next > ' ') {
                return next;
            }
        }
        return peekPastWhiteSpace();
    }

    private int peekPastWhiteSpace() {
        position = JsonText.skipWhiteSpace(bytes, position, end);
        return position < end ? bytes[position] & 0xFF : END;
    }

    @Override
    public VariantType next() {
        int first = peek();
        if (first == '"') {
            readString();
            return VariantType.STRING;
        }
        return nextOtherThanString(first);
    }

    @Inline
    private VariantType nextOtherThanString(int first) {
        if (first == '{' || first == '[') {
            if (++depth > VariantFormat.MAX_DEPTH) {
                throw error("it nests more than 1,000 deep", position);
            }
            position++;
            return first == '{' ? VariantType.OBJECT : VariantType.ARRAY;
        }
        return isDigit(first) || first == '-' ? readNumber() : readWord(first);
    }

    @Override
    public boolean firstField() {
        return !leave('}');
    }

    @Override
    public boolean firstElement() {
        return !leave(']');
    }

    private boolean leave(int bracket) {
        if (peek() != bracket) {
            return false;
        }
        position++;
        depth--;
        return true;
    }

    @Override
    public boolean nextField() {
        return continues('}');
    }

    @Override
    public boolean nextElement() {
        return continues(']');
    }

    @Inline
    private boolean continues(int bracket) {
        int next = peek();
        if (next != ',') {
            if (next != bracket) {
                throw unexpected(bracket == '}' ? "',' or '}'" : "',' or ']'");
            }
            depth--;
        }
        position++;
        return next == ',';
    }

    @Override
    @Inline
    public void readKey() {
        if (peek() != '"') {
            throw unexpected("a key in double quotes");
        }
        readString();
        if (peek() != ':') {
            throw unexpected("':' after the key");
        }
        position++;
    }

    @Override
    @Inline
    public boolean skipKey(ExpectedKey key) {
        int length = key.json().length;
        if (peek() != '"'
                || length > end - position
                || position > bytes.length - 2 * Long.BYTES
                || !key.isSpelledAt(bytes, position)) {
            return false;
        }
        position += length;
        return true;
    }

    private boolean skipBytes(byte[] expected) {
        if (expected.length > end - position || !Bytes.equal(bytes, position, expected, 0, expected.length)) {
            return false;
        }
        position += expected.length;
        return true;
    }

    @Override
    public JsonException duplicateKey(String key) {
        return error("an object has the key " + VariantErrors.quote(key) + " twice", position - 1);
    }

    @Inline
    private void readString() {
        int first = position + 1;
        int stop = skipPlainAscii(first);
        if (stop < end && bytes[stop] == '"') {
            text = bytes;
            textStart = first;
            textLength = stop - first;
            position = stop + 1;
        } else {
            readIrregularString(first, stop);
        }
    }

    /** The first quote, backslash, control character or non-ASCII byte, or an index at or past the end. */
    @Inline
    private int skipPlainAscii(int from) {
        byte[] input = bytes;
        int lastWord = Math.min(end, input.length - Long.BYTES);
        int index = from;
        for (; index <= lastWord; index += Long.BYTES) {
            long word = Bytes.getLong(input, index);
            long stops =
                    ((word ^ '"' * ONES) - ONES | (word ^ '\\' * ONES) - ONES | word - ' ' * ONES | word) & HIGH_BITS;
            if (stops != 0) {
                return index + (Long.numberOfTrailingZeros(stops) >>> 3);
            }
        }
        return skipPlainAsciiByBytes(index);
    }

    private int skipPlainAsciiByBytes(int from) {
        int index = from;
        while (index < end && bytes[index] >= ' ' && bytes[index] != '"' && bytes[index] != '\\') {
            index++;
        }
        return index;
    }

    private void readIrregularString(int first, int firstStop) {
        unescaped.clear();
        int copied = first;
        int index = firstStop;
        for (; index >= end || bytes[index] != '"'; index = skipPlainAscii(index)) {
            if (index >= end) {
                throw error("the text ends inside a string", end);
            } else if (bytes[index] == '\\') {
                unescaped.append(bytes, copied, index - copied);
                index = readEscape(index);
                copied = index;
            } else {
                index = skipNonAscii(index);
            }
        }
        position = index + 1;
        if (copied == first) {
            text = bytes;
            textStart = first;
            textLength = index - first;
        } else {
            unescaped.append(bytes, copied, index - copied);
            text = unescaped.array();
            textStart = 0;
            textLength = unescaped.length();
        }
    }

    private int skipNonAscii(int from) {
        if (bytes[from] >= 0) {
            boolean lineEnd = bytes[from] == '\n' || bytes[from] == '\r';
            throw error(lineEnd ? "the line ends inside a string" : "a control character is not escaped", from);
        }
        int index = from;
        while (index < end && bytes[index] < 0) {
            int length = Utf8.sequenceLength(bytes, index, end);
            if (length == 0) {
                throw error("the text is not UTF-8", index);
            }
            index += length;
        }
        return index;
    }

    /** Decodes the escape that starts at the backslash, and returns the index after it. */
    private int readEscape(int backslash) {
        int letter = byteAt(backslash + 1);
        if (letter != 'u') {
            int known = "\"\\/bfnrt".indexOf(letter);
            if (known < 0) {
                throw error("a backslash starts no valid escape", backslash);
            }
            unescaped.appendByte("\"\\/\b\f\n\r\t".charAt(known));
            return backslash + 2;
        }
        char unit = readHex(backslash);
        if (!Character.isSurrogate(unit)) {
            Utf8.appendCodePoint(unescaped, unit);
            return backslash + 6;
        }
        char low = byteAt(backslash + 6) == '\\' && byteAt(backslash + 7) == 'u' ? readHex(backslash + 6) : 0;
        if (!Character.isSurrogatePair(unit, low)) {
            throw error("an escape is half of a surrogate pair", backslash);
        }
        Utf8.appendCodePoint(unescaped, Character.toCodePoint(unit, low));
        return backslash + 12;
    }

    private char readHex(int backslash) {
        int unit = 0;
        for (int index = backslash + 2; index < backslash + 6; index++) {
            int digit = Character.digit(byteAt(index), 16);
            if (digit < 0) {
                throw error("\\u needs four hexadecimal digits", backslash);
            }
            unit = unit << 4 | digit;
        }
        return (char) unit;
    }

    private int byteAt(int index) {
        return index < end ? bytes[index] : END;
    }

    private static boolean isDigit(int character) {
        return character >= '0' && character <= '9';
    }

    private VariantType readNumber() {
        int first = position;
        boolean negative = bytes[first] == '-';
        int firstDigit = negative ? first + 1 : first;
        position = firstDigit;
        longValue = 0;
        int digits = readDigits();
        if (digits == 0) {
            return readNonFinite(negative);
        } else if (digits > 1 && bytes[firstDigit] == '0') {
            throw error("a number has a leading zero", first);
        }
        scale = 0;
        if (byteAt(position) == '.') {
            position++;
            scale = readDigits();
            if (scale == 0) {
                throw unexpected("a digit after the decimal point");
            }
        }
        if ((byteAt(position) | 0x20) == 'e') {
            return readExponent(first);
        } else if (digits + scale > VariantFormat.MAX_LONG_DECIMAL_DIGITS) {
            return readLongNumber(first, bytes[firstDigit] == '0' ? scale : digits + scale);
        }
        longValue = negative ? -longValue : longValue;
        wideDecimal = null;
        return scale == 0 ? VariantType.LONG : VariantType.DECIMAL;
    }

    /** Accumulates digits into {@link #longValue}, which wraps if there are too many, and counts them. */
    @Inline
    private int readDigits() {
        int first = position;
        int index = first;
        long value = longValue;
        for (; index < end && isDigit(bytes[index]); index++) {
            value = value * 10 + (bytes[index] - '0');
        }
        longValue = value;
        position = index;
        return index - first;
    }

    private VariantType readLongNumber(int first, int digits) {
        if (digits > VariantFormat.MAX_DECIMAL_DIGITS) {
            return readDouble(first);
        }
        boolean negative = bytes[first] == '-';
        // Nineteen digits cannot wrap past 2^64, so the sign bit shows whether they fit.
        boolean fitsLong = longValue >= 0 || (negative && longValue == Long.MIN_VALUE);
        if (digits <= VariantFormat.MAX_LONG_DECIMAL_DIGITS + 1 && fitsLong) {
            longValue = negative ? -longValue : longValue;
            wideDecimal = null;
            return scale == 0 ? VariantType.LONG : VariantType.DECIMAL;
        }
        wideDecimal = new BigDecimal(new String(bytes, first, position - first, US_ASCII));
        return VariantType.DECIMAL;
    }

    private VariantType readExponent(int first) {
        position++;
        if (byteAt(position) == '+' || byteAt(position) == '-') {
            position++;
        }
        if (readDigits() == 0) {
            throw unexpected("a digit in the exponent");
        }
        return readDouble(first);
    }

    private VariantType readDouble(int first) {
        doubleValue = JsonDoubleParser.parseDouble(bytes, first, position - first);
        if (Double.isInfinite(doubleValue) || (doubleValue == 0 && !isWrittenAsZero(first))) {
            throw error("a number is outside the range of a double; quote it to keep it as text", first);
        }
        return VariantType.DOUBLE;
    }

    private boolean isWrittenAsZero(int first) {
        for (int index = first; index < position && (bytes[index] | 0x20) != 'e'; index++) {
            if (bytes[index] > '0') {
                return false;
            }
        }
        return true;
    }

    private VariantType readWord(int first) {
        if (!skipBytes(first == 't' ? TRUE : first == 'f' ? FALSE : NULL)) {
            return readNonFinite(false);
        }
        longValue = first == 't' ? 1 : 0;
        return first == 'n' ? VariantType.NULL : VariantType.BOOLEAN;
    }

    private VariantType readNonFinite(boolean negative) {
        if (allowNonFinite && skipBytes(INFINITY)) {
            doubleValue = negative ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        } else if (allowNonFinite && !negative && skipBytes(NAN)) {
            doubleValue = Double.NaN;
        } else {
            throw unexpected(negative ? "a digit after '-'" : "a value");
        }
        return VariantType.DOUBLE;
    }

    private JsonException unexpected(String expected) {
        if (position >= end) {
            return error("expected " + expected + ", but the text ends", end);
        }
        int found = bytes[position] & 0xFF;
        String shown = found >= ' ' && found < 0x7F ? "'" + (char) found + "'" : String.format("byte 0x%02X", found);
        return error("expected " + expected + ", but found " + shown, position);
    }

    private JsonException error(String problem, int where) {
        return new JsonException(problem, bytes, start, end, where);
    }
}
