package dev.varve.internal.columnar.value;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import java.math.BigDecimal;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Numbers as CAST reads and prints them. */
public final class NumberText {
    private NumberText() {}

    /** The shortest text that reads back as the same value. */
    public static String format(double value, boolean isFloat) {
        return isFloat ? Float.toString((float) value) : Double.toString(value);
    }

    /** Java's number syntax, or inf, infinity or nan in any letter case; null for anything else. */
    public static @Nullable Double parseFloating(byte[] text, int start, int length, boolean isFloat) {
        if (!startsAsNumber(text, start, length)) {
            return parseWord(text, start, length);
        }
        try {
            return isFloat
                    ? (double) JavaFloatParser.parseFloat(text, start, length)
                    : JavaDoubleParser.parseDouble(text, start, length);
        } catch (NumberFormatException notJava) {
            return parseWord(text, start, length);
        }
    }

    private static @Nullable Double parseWord(byte[] text, int start, int length) {
        return switch (new String(text, start, length, UTF_8).trim().toLowerCase(Locale.ROOT)) {
            case "inf", "+inf", "infinity", "+infinity" -> Double.POSITIVE_INFINITY;
            case "-inf", "-infinity" -> Double.NEGATIVE_INFINITY;
            case "nan" -> Double.NaN;
            default -> null;
        };
    }

    public static @Nullable BigDecimal parseDecimal(byte[] text, int start, int length) {
        try {
            return startsAsNumber(text, start, length)
                    ? new BigDecimal(new String(text, start, length, UTF_8).trim())
                    : null;
        } catch (NumberFormatException malformed) {
            return null;
        }
    }

    /** Spares most text that is no number an exception, which costs many times what a number does. */
    private static boolean startsAsNumber(byte[] text, int start, int length) {
        int first = skipBlanks(text, start, start + length);
        // BigDecimal also reads the digits of other scripts, whose bytes are negative.
        return first < start + length && (text[first] < 0 || "0123456789+-.".indexOf(text[first]) >= 0);
    }

    /** The first position that holds neither white space nor a control character. */
    public static int skipBlanks(byte[] text, int start, int end) {
        int position = start;
        while (position < end && isBlank(text[position])) {
            position++;
        }
        return position;
    }

    /** The end of the text without its trailing white space and control characters. */
    public static int dropBlanks(byte[] text, int start, int end) {
        int position = end;
        while (position > start && isBlank(text[position - 1])) {
            position--;
        }
        return position;
    }

    private static boolean isBlank(byte b) {
        return (b >= 0 && b <= ' ') || b == 0x7F;
    }
}
