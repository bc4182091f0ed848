package dev.varve.internal.sql.explore;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.Values;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import dev.varve.variant.VariantType;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The types and bounds of the values at one path. */
@SuppressWarnings("EnumOrdinal") // Arrays by type, since every value of a table passes through here.
final class ValueSummary {
    private static final VariantType[] TYPES = VariantType.values();
    /** Strings are compared and shown by their starts, so that a summary stays small. */
    private static final int STRING_BYTES = 64;

    private final long[] counts = new long[TYPES.length];
    private long minLong = Long.MAX_VALUE;
    private long maxLong = Long.MIN_VALUE;
    /** The least and greatest value of each other scalar type, at twice its ordinal and the index after. */
    private final @Nullable Object[] bounds = new Object[2 * TYPES.length];

    private int scale;
    private @Nullable String example;
    private int exampleOrder = Integer.MAX_VALUE;

    /** @param order the place of the row's morsel, by which the earliest example is known */
    VariantType add(byte[] value, int offset, int order) {
        VariantType type = Values.type(value, offset);
        counts[type.ordinal()]++;
        switch (type) {
            case OBJECT, ARRAY, NULL -> {
                return type;
            }
            case LONG -> {
                long number = Values.getLong(value, offset);
                minLong = Math.min(minLong, number);
                maxLong = Math.max(maxLong, number);
            }
            case STRING -> addString(value, Values.stringStart(value, offset), Values.stringLength(value, offset));
            case DECIMAL -> {
                BigDecimal number = Values.getDecimal(value, offset);
                scale = Math.max(scale, number.scale());
                widen(type, number);
            }
            case DOUBLE -> widen(type, Values.getDouble(value, offset));
            case FLOAT -> widen(type, (double) Values.getFloat(value, offset));
            case BOOLEAN -> widen(type, Values.getBoolean(value, offset));
            case BINARY, UUID -> {}
            default -> widen(type, Values.getLong(value, offset));
        }
        if (order < exampleOrder) {
            example = ValueText.excerpt(
                    Variant.of(Metadata.empty(), 0, value, offset).toJson());
            exampleOrder = order;
        }
        return type;
    }

    /** Counts values that need no look: containers, nulls and repeats. */
    void addCount(VariantType type, int count) {
        counts[type.ordinal()] += count;
    }

    private void addString(byte[] text, int start, int length) {
        int end = start + Math.min(length, STRING_BYTES + 1);
        int slot = 2 * VariantType.STRING.ordinal();
        if (!(bounds[slot] instanceof byte[] min && bounds[slot + 1] instanceof byte[] max)
                || Arrays.compareUnsigned(text, start, end, min, 0, min.length) < 0
                || Arrays.compareUnsigned(text, start, end, max, 0, max.length) > 0) {
            widen(VariantType.STRING, Arrays.copyOfRange(text, start, end));
        }
    }

    private void widen(VariantType type, Object value) {
        int slot = 2 * type.ordinal();
        Object min = bounds[slot];
        Object max = bounds[slot + 1];
        bounds[slot] = min == null || compare(value, min) < 0 ? value : min;
        bounds[slot + 1] = max == null || compare(value, max) > 0 ? value : max;
    }

    @SuppressWarnings("unchecked") // Both are of one class.
    private static int compare(Object left, Object right) {
        return left instanceof byte[] bytes
                ? Arrays.compareUnsigned(bytes, (byte[]) right)
                : ((Comparable<Object>) left).compareTo(right);
    }

    void merge(ValueSummary other) {
        Arrays.setAll(counts, i -> counts[i] + other.counts[i]);
        minLong = Math.min(minLong, other.minLong);
        maxLong = Math.max(maxLong, other.maxLong);
        scale = Math.max(scale, other.scale);
        for (int slot = 0; slot < bounds.length; slot++) {
            Object bound = other.bounds[slot];
            if (bound != null) {
                widen(TYPES[slot / 2], bound);
            }
        }
        if (other.exampleOrder < exampleOrder) {
            example = other.example;
            exampleOrder = other.exampleOrder;
        }
    }

    long count() {
        long total = 0;
        for (long count : counts) {
            total += count;
        }
        return total;
    }

    long count(VariantType type) {
        return counts[type.ordinal()];
    }

    /** Those other than null that occur, the commonest first. */
    List<VariantType> types() {
        return Arrays.stream(TYPES)
                .filter(type -> type != VariantType.NULL && count(type) > 0)
                .sorted(Comparator.comparingLong(type -> -count(type)))
                .toList();
    }

    /** Such as {@code STRING} or {@code BIGINT 97.5%, STRING 2.5%}. The shares leave nulls out. */
    String describeTypes() {
        List<VariantType> types = types();
        if (types.size() <= 1) {
            return types.isEmpty() ? "VOID" : nameOf(types.getFirst());
        }
        long total = count() - count(VariantType.NULL);
        return String.join(", ", Lists.map(types, type -> nameOf(type) + " " + percent(count(type), total) + "%"));
    }

    private static String nameOf(VariantType type) {
        return type == VariantType.LONG ? "BIGINT" : type.name();
    }

    /** To one decimal, but 0 only for none and 100 only for all. */
    static BigDecimal percent(long part, long whole) {
        long tenths = part == 0
                ? 0
                : part == whole ? 1000 : Math.clamp(Math.round(1000.0 * (double) part / (double) whole), 1, 999);
        return BigDecimal.valueOf(tenths, 1);
    }

    @Nullable
    String example() {
        return example;
    }

    /** A bound of the values of the commonest type, with all numbers as one type. */
    @Nullable
    String bound(boolean isUpper) {
        List<VariantType> types = types();
        if (types.isEmpty()) {
            return null;
        }
        VariantType type = types.getFirst();
        Object bound = isNumber(type) ? numberBound(isUpper) : bounds[2 * type.ordinal() + (isUpper ? 1 : 0)];
        return switch (bound) {
            case null -> null;
            case byte[] text -> text.length > STRING_BYTES ? startOf(text) + "…" : new String(text, UTF_8);
            case Long time ->
                new VariantBuilder().appendTemporal(type, time).build().toJson().replace("\"", "");
            case BigDecimal number -> number.stripTrailingZeros().toPlainString();
            default -> bound.toString();
        };
    }

    private static String startOf(byte[] text) {
        int end = STRING_BYTES;
        while (end > 0 && (text[end] & 0xC0) == 0x80) {
            end--;
        }
        return new String(text, 0, end, UTF_8);
    }

    private static boolean isNumber(VariantType type) {
        return type == VariantType.LONG
                || type == VariantType.DECIMAL
                || type == VariantType.DOUBLE
                || type == VariantType.FLOAT;
    }

    private @Nullable Number numberBound(boolean isUpper) {
        Number best = count(VariantType.LONG) == 0 ? null : BigDecimal.valueOf(isUpper ? maxLong : minLong);
        for (VariantType type : List.of(VariantType.DECIMAL, VariantType.FLOAT, VariantType.DOUBLE)) {
            if (bounds[2 * type.ordinal() + (isUpper ? 1 : 0)] instanceof Number number) {
                int order = best instanceof BigDecimal left && number instanceof BigDecimal right
                        ? right.compareTo(left)
                        : best == null ? 0 : Double.compare(number.doubleValue(), best.doubleValue());
                best = best == null || (isUpper ? order > 0 : order < 0) ? number : best;
            }
        }
        return best;
    }

    /** The one SQL scalar type that holds every value, or null if there is none. */
    @Nullable
    DataType commonType() {
        List<VariantType> types = types();
        if (!types.isEmpty() && types.stream().allMatch(ValueSummary::isNumber)) {
            return numberType();
        }
        return types.size() != 1
                ? null
                : switch (types.getFirst()) {
                    case BOOLEAN -> BOOLEAN;
                    case BINARY -> BINARY;
                    case DATE -> DATE;
                    case TIMESTAMP -> TIMESTAMP;
                    case TIMESTAMP_NTZ -> TIMESTAMP_NTZ;
                    case OBJECT, ARRAY -> null;
                    default -> STRING;
                };
    }

    private DataType numberType() {
        if (count(VariantType.DOUBLE) + count(VariantType.FLOAT) > 0) {
            return DOUBLE;
        }
        if (count(VariantType.DECIMAL) == 0) {
            return BIGINT;
        }
        BigDecimal largest = ((BigDecimal) requireNonNull(numberBound(true)))
                .abs()
                .max(((BigDecimal) requireNonNull(numberBound(false))).abs());
        int digits = Math.max(0, largest.precision() - largest.scale()) + scale;
        // Leaves room for values a thousand times as large.
        int precision = digits + 3 <= DecimalType.MAX_SHORT_PRECISION
                ? DecimalType.MAX_SHORT_PRECISION
                : DecimalType.MAX_PRECISION;
        return digits > precision ? DOUBLE : new DecimalType(precision, scale);
    }
}
