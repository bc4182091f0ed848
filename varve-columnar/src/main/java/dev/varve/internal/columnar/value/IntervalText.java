package dev.varve.internal.columnar.value;

import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.IntervalType.Unit;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Intervals as SQL literals spell them, such as {@code 1 02:03:04.5} for DAY TO SECOND. */
public final class IntervalText {
    private static final Pattern LITERAL =
            Pattern.compile("INTERVAL\\s+([+-]?)'(.*)'\\s+(\\w+(?:\\s+TO\\s+\\w+)?)", Pattern.CASE_INSENSITIVE);

    private IntervalText() {}

    /** The months or microseconds in a literal or in its quoted part; null if it does not fit the type. */
    public static @Nullable Long parse(String text, IntervalType type) {
        Matcher literal = LITERAL.matcher(text.trim());
        if (literal.matches()) {
            boolean sameType = literal.group(3).replaceAll("\\s+", " ").equalsIgnoreCase(type.qualifier());
            Long value = sameType ? parse(literal.group(2), type) : null;
            return value != null && literal.group(1).equals("-") ? Long.valueOf(-value) : value;
        }
        List<Unit> units = units(type);
        StringBuilder shape = new StringBuilder("([+-]?)");
        for (Unit unit : units) {
            shape.append(unit == type.start() ? "(\\d{1,18}" : separator(unit) + "(\\d{1,2}");
            shape.append(unit == Unit.SECOND ? "(?:\\.\\d{1,9})?)" : ")");
        }
        Matcher fields = Pattern.compile(shape.toString()).matcher(text.trim());
        if (!fields.matches()) {
            return null;
        }
        BigInteger total = BigInteger.ZERO;
        for (int i = 0; i < units.size(); i++) {
            BigInteger part = new BigDecimal(fields.group(i + 2))
                    .multiply(BigDecimal.valueOf(units.get(i).length()))
                    .toBigInteger();
            if (i > 0 && part.longValue() >= units.get(i - 1).length()) {
                return null;
            }
            total = total.add(part);
        }
        BigInteger signed = fields.group(1).equals("-") ? total.negate() : total;
        return signed.bitLength() < (type.countsMonths() ? Integer.SIZE : Long.SIZE) ? signed.longValue() : null;
    }

    /** The whole literal, as CAST to STRING gives it. */
    public static String literal(long value, IntervalType type) {
        return "INTERVAL '" + fields(value, type) + "' " + type.qualifier();
    }

    /** As Spark's shell prints it: always every field, and nine digits of fraction. */
    public static String display(long value, IntervalType type) {
        if (type.countsMonths()) {
            return fields(value, IntervalType.YEAR_TO_MONTH);
        }
        String text = fields(value, IntervalType.DAY_TO_SECOND);
        String pointed = text.contains(".") ? text : text + ".";
        return pointed + "0".repeat(pointed.indexOf('.') + 10 - pointed.length());
    }

    private static String fields(long value, IntervalType type) {
        StringBuilder out = new StringBuilder(value < 0 ? "-" : "");
        long rest = value;
        for (Unit unit : units(type)) {
            long count = Math.abs(rest / unit.length());
            rest %= unit.length();
            out.append(unit == type.start() ? "" : separator(unit));
            out.append(count < 10 && unit.compareTo(Unit.DAY) > 0 ? "0" : "").append(count);
        }
        return (type.end() == Unit.SECOND ? DatetimeText.fraction(out, Math.abs(rest)) : out).toString();
    }

    private static List<Unit> units(IntervalType type) {
        return List.copyOf(EnumSet.range(type.start(), type.end()));
    }

    private static String separator(Unit before) {
        return before == Unit.MONTH ? "-" : before == Unit.HOUR ? " " : ":";
    }
}
