package dev.varve.internal.sql.export;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.variant.ByteBuilder;
import java.util.HexFormat;

/** Makes the characters that could drive a terminal visible, as JSON would escape them. JSON text stays valid. */
public final class ControlCharacters {
    private static final int DELETE = 0x7F;
    /** In UTF-8, U+0080 to U+009F are this byte and then their own. */
    private static final int C1_LEAD = 0xC2;

    private ControlCharacters() {}

    /** @param keepLayout whether tabs and line feeds stay as they are */
    public static void escape(byte[] utf8, int start, int end, boolean keepLayout, ByteBuilder out) {
        int copied = start;
        for (int i = start; i < end; i++) {
            int character = utf8[i] & 0xFF;
            boolean isC1 = character == C1_LEAD && i + 1 < end && (utf8[i + 1] & 0xFF) < 0xA0;
            if (isC1
                    || character == DELETE
                    || (character < ' ' && !(keepLayout && (character == '\t' || character == '\n')))) {
                out.append(utf8, copied, i - copied);
                out.appendUtf8(escaped(isC1 ? utf8[++i] : utf8[i]));
                copied = i + 1;
            }
        }
        out.append(utf8, copied, end - copied);
    }

    public static String escape(String text, boolean keepLayout) {
        byte[] utf8 = text.getBytes(UTF_8);
        ByteBuilder out = new ByteBuilder(utf8.length);
        escape(utf8, 0, utf8.length, keepLayout, out);
        return new String(out.array(), 0, out.length(), UTF_8);
    }

    private static String escaped(byte character) {
        return switch (character) {
            case '\t' -> "\\t";
            case '\n' -> "\\n";
            case '\r' -> "\\r";
            default -> "\\u00" + HexFormat.of().toHexDigits(character);
        };
    }
}
