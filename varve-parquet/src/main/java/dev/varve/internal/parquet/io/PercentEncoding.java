package dev.varve.internal.parquet.io;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.HexFormat;

/** The {@code %XX} escapes of URIs and of partition folders. */
public final class PercentEncoding {
    private PercentEncoding() {}

    /** Unlike the JDK's decoders it leaves a plus sign, and a percent sign that starts no escape, as they are. */
    public static String decode(String text) {
        if (text.indexOf('%') < 0) {
            return text;
        }
        byte[] bytes = text.getBytes(UTF_8);
        int length = 0;
        for (int i = 0; i < bytes.length; ) {
            boolean escape = bytes[i] == '%'
                    && i + 2 < bytes.length
                    && HexFormat.isHexDigit(bytes[i + 1])
                    && HexFormat.isHexDigit(bytes[i + 2]);
            bytes[length++] = escape
                    ? (byte) (HexFormat.fromHexDigit(bytes[i + 1]) << 4 | HexFormat.fromHexDigit(bytes[i + 2]))
                    : bytes[i];
            i += escape ? 3 : 1;
        }
        return new String(bytes, 0, length, UTF_8);
    }
}
