package dev.varve.internal.parquet.shred;

import dev.varve.internal.columnar.type.DecimalType;
import java.math.BigDecimal;

/** The digits of the decimals at a path, from which their column's type is chosen. */
final class DecimalSample {
    /** A few values of a much greater scale are left in {@code value} rather than lengthen all the others. */
    private static final double COVERED_SHARE = 0.98;

    private static final int CHEAP_EXTRA_DIGITS = 2;

    private final int[] countsByScale = new int[DecimalType.MAX_PRECISION + 1];
    private int count;
    private int maxScale;
    private int maxWholeDigits;

    void add(BigDecimal value) {
        countsByScale[value.scale()]++;
        count++;
        maxScale = Math.max(maxScale, value.scale());
        maxWholeDigits = Math.max(maxWholeDigits, value.precision() - value.scale());
    }

    /** All the precision that the storage allows, so that later, larger values fit too. */
    DecimalType type() {
        int scale = 0;
        for (int covered = countsByScale[0]; covered < count * COVERED_SHARE; covered += countsByScale[scale]) {
            scale++;
        }
        boolean isShort = maxWholeDigits + scale <= DecimalType.MAX_SHORT_PRECISION;
        int precision = isShort ? DecimalType.MAX_SHORT_PRECISION : DecimalType.MAX_PRECISION;
        boolean widen = maxScale - scale <= CHEAP_EXTRA_DIGITS && maxWholeDigits + maxScale <= precision;
        return new DecimalType(precision, widen ? maxScale : scale);
    }
}
