package dev.varve.internal.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.parquet.io.PercentEncoding;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;

/** The names of a table's files, and the URI encoding in which the log holds them. */
public final class FileNames {
    public static final String LOG_FOLDER = "_delta_log";

    static final int VERSION_DIGITS = 20;

    private static final String HEX = "0123456789ABCDEF";

    private FileNames() {}

    static String commit(long version) {
        String digits = Long.toString(version);
        return "0".repeat(VERSION_DIGITS - digits.length()) + digits + ".json";
    }

    /** A random UUID. It need only be unique, and a secure generator takes a while to start. */
    public static String uniqueId() {
        Random random = ThreadLocalRandom.current();
        long high = (random.nextLong() & ~0xF000L) | 0x4000L;
        long low = ((random.nextLong() ^ System.nanoTime()) >>> 2) | Long.MIN_VALUE;
        return new UUID(high, low).toString();
    }

    /** Writes each UTF-8 byte as {@code %XX}, but for ASCII letters, digits and the given characters. */
    public static String escape(String text, String kept) {
        StringBuilder out = new StringBuilder();
        for (byte next : text.getBytes(UTF_8)) {
            if (next > 0 && (Character.isLetterOrDigit(next) || kept.indexOf(next) >= 0)) {
                out.append((char) next);
            } else {
                out.append('%').append(HEX.charAt(next >> 4 & 15)).append(HEX.charAt(next & 15));
            }
        }
        return out.toString();
    }

    /** The storage path of a URI from the log, which may be relative to {@code folder}. */
    public static String resolve(String folder, String uri) {
        String path = PercentEncoding.decode(uri);
        if (path.startsWith("file:/")) {
            return path.substring(path.startsWith("file:///") ? "file://".length() : "file:".length());
        }
        int slash = uri.indexOf('/');
        boolean absolute = slash == 0 || (slash > 0 && uri.charAt(slash - 1) == ':');
        return absolute ? path : folder + "/" + path;
    }

    public static String lastPart(String path) {
        return path.substring(path.lastIndexOf('/') + 1);
    }
}
