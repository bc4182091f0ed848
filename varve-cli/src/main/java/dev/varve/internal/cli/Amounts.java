package dev.varve.internal.cli;

import java.math.BigDecimal;
import java.math.RoundingMode;

/** Numbers as people read them. */
final class Amounts {
    private static final String[] UNITS = {"B", "kB", "MB", "GB", "TB"};

    private Amounts() {}

    static String rows(long count) {
        StringBuilder digits = new StringBuilder(Long.toString(count));
        for (int i = digits.length() - 3; i > 0; i -= 3) {
            digits.insert(i, ',');
        }
        return digits + (count == 1 ? " row" : " rows");
    }

    static String bytes(long count) {
        int unit = 0;
        long scale = 1;
        for (; unit + 1 < UNITS.length && count / scale >= 1000; unit++) {
            scale *= 1000;
        }
        return BigDecimal.valueOf(count * 10 / scale, 1).setScale(unit == 0 ? 0 : 1, RoundingMode.DOWN) + " "
                + UNITS[unit];
    }

    static String seconds(long nanos) {
        return BigDecimal.valueOf(nanos / 10_000_000, 2) + " s";
    }

    static String rate(long bytes, long nanos) {
        return bytes((long) ((double) bytes * 1e9 / (double) Math.max(1, nanos))) + "/s";
    }
}
