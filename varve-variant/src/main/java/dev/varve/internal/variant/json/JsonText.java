package dev.varve.internal.variant.json;

import static dev.varve.internal.variant.Bytes.HIGH_BITS;
import static dev.varve.internal.variant.Bytes.ONES;

import com.fasterxml.jackson.core.io.NumberOutput;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.Inline;
import dev.varve.internal.variant.Temporals;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.variant.VariantType;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.Base64;

/** Appends scalars as JSON, spelled exactly as Spark prints them from a variant. */
public final class JsonText {
    /** The four bytes of "null", "true" and the five of "false", as little-endian words. */
    private static final long NULL = 0x6C6C756EL;

    private static final long TRUE = 0x65757274L;
    private static final long FALSE = 0x65736C6166L;
    private static final int MAX_LONG_CHARACTERS = 20;

    private JsonText() {}

    public static boolean isWhiteSpace(int character) {
        return character == ' ' || character == '\n' || character == '\r' || character == '\t';
    }

    /** The index of the first byte that is not JSON white space, or {@code end}. */
    public static int skipWhiteSpace(byte[] bytes, int from, int end) {
        int index = from;
        while (index < end && isWhiteSpace(bytes[index])) {
            index++;
        }
        return index;
    }

    public static void appendNull(ByteBuilder out) {
        out.appendLowBytes(NULL, 4);
    }

    public static void appendBoolean(ByteBuilder out, boolean value) {
        out.appendLowBytes(value ? TRUE : FALSE, value ? 4 : 5);
    }

    public static void appendLong(ByteBuilder out, long value) {
        out.setLength(NumberOutput.outputLong(value, out.reserve(MAX_LONG_CHARACTERS), out.length()));
    }

    /** NaN and the infinities are quoted, so that the output stays JSON. */
    public static void appendDouble(ByteBuilder out, double value) {
        out.appendUtf8(Double.isFinite(value) ? Double.toString(value) : '"' + Double.toString(value) + '"');
    }

    public static void appendFloat(ByteBuilder out, float value) {
        out.appendUtf8(Float.isFinite(value) ? Float.toString(value) : '"' + Float.toString(value) + '"');
    }

    /** Plain notation without trailing zeros. */
    public static void appendDecimal(ByteBuilder out, long unscaled, int scale) {
        if (scale > VariantFormat.MAX_LONG_DECIMAL_DIGITS) {
            appendDecimal(out, BigDecimal.valueOf(unscaled, scale));
            return;
        }
        long unit = VariantFormat.powerOfTen(scale);
        long whole = unscaled / unit;
        long fraction = Math.abs(unscaled - whole * unit);
        if (whole == 0 && unscaled < 0) {
            out.appendByte('-');
        }
        appendLong(out, whole);
        if (fraction != 0) {
            // Adding the unit keeps the leading zeros, behind a 1 that then becomes the point.
            int point = out.length();
            appendLong(out, unit + fraction);
            byte[] text = out.array();
            text[point] = '.';
            int end = out.length();
            while (text[end - 1] == '0') {
                end--;
            }
            out.setLength(end);
        }
    }

    public static void appendDecimal(ByteBuilder out, BigDecimal value) {
        out.appendUtf8(value.stripTrailingZeros().toPlainString());
    }

    /** A date, time or timestamp in quotes; a timestamp with a time zone is shown in {@code zone}, with its offset. */
    public static void appendTemporal(ByteBuilder out, VariantType type, long value, ZoneId zone) {
        out.appendUtf8('"' + Temporals.format(type, value, zone) + '"');
    }

    /** Base64 in quotes. */
    public static void appendBinary(ByteBuilder out, byte[] bytes, int offset, int length) {
        out.appendByte('"');
        out.append(Base64.getEncoder().encode(Arrays.copyOfRange(bytes, offset, offset + length)));
        out.appendByte('"');
    }

    /** UTF-8 text in quotes, with only quotes, backslashes and control characters escaped. */
    public static void appendString(ByteBuilder out, byte[] utf8, int offset, int length) {
        out.appendByte('"');
        int end = offset + length;
        int from = offset;
        while (true) {
            int stop = nextEscape(utf8, from, end);
            out.append(utf8, from, stop - from);
            if (stop == end) {
                break;
            }
            appendEscape(out, utf8[stop]);
            from = stop + 1;
        }
        out.appendByte('"');
    }

    /** The index of the first byte that JSON must escape, or {@code end}. */
    @Inline
    public static int nextEscape(byte[] utf8, int from, int end) {
        int wordsEnd = Math.min(end, utf8.length - Long.BYTES + 1);
        int index = from;
        for (; index < wordsEnd; index += Long.BYTES) {
            long word = Bytes.getLong(utf8, index);
            long stops =
                    ((word ^ '"' * ONES) - ONES | (word ^ '\\' * ONES) - ONES | word - ' ' * ONES) & ~word & HIGH_BITS;
            if (stops != 0) {
                return Math.min(end, index + (Long.numberOfTrailingZeros(stops) >>> 3));
            }
        }
        while (index < end && (utf8[index] & 0xFF) >= ' ' && utf8[index] != '"' && utf8[index] != '\\') {
            index++;
        }
        return Math.min(end, index);
    }

    private static void appendEscape(ByteBuilder out, byte character) {
        out.appendByte('\\');
        int known = "\"\\\b\f\n\r\t".indexOf(character);
        if (known >= 0) {
            out.appendByte("\"\\bfnrt".charAt(known));
        } else {
            out.appendUtf8(character < 0x10 ? "u000" : "u001");
            out.appendByte("0123456789ABCDEF".charAt(character & 0xF));
        }
    }
}
