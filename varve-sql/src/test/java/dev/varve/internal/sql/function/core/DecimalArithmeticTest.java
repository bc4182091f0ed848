package dev.varve.internal.sql.function.core;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.conformance.Answers;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Session;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.BinaryOperator;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Decimals are computed on longs where they fit, so the operands gather around the edges of a long. */
class DecimalArithmeticTest {
    private static final MathContext AMPLE = new MathContext(120, RoundingMode.DOWN);
    private static final Map<String, BinaryOperator<BigDecimal>> EXPECTED = Map.of(
            "try_add(a, b)", BigDecimal::add,
            "try_subtract(a, b)", BigDecimal::subtract,
            "try_multiply(a, b)", BigDecimal::multiply,
            "try_divide(a, b)", (a, b) -> b.signum() == 0 ? null : a.divide(b, AMPLE),
            "round(a, 1)", (a, b) -> a.setScale(1, RoundingMode.HALF_UP),
            "bround(a, 1)", (a, b) -> a.setScale(1, RoundingMode.HALF_EVEN),
            "floor(a, 1)", (a, b) -> a.setScale(1, RoundingMode.FLOOR),
            "ceil(a, 1)", (a, b) -> a.setScale(1, RoundingMode.CEILING),
            "try_cast(a AS DECIMAL(19, 3))", (a, b) -> a,
            "least(a::DECIMAL(38, 9), b::DECIMAL(38, 9))", BigDecimal::min);

    @TempDir
    Path folder;

    @Test
    void answersAreThoseOfBigDecimal() {
        Random random = new Random(1);
        Session session = new Session(folder);
        for (int round = 0; round < 60; round++) {
            DecimalType left = type(random);
            DecimalType right = type(random);
            // Rounds of short values alone have no row that sends the others the long way.
            int bits = round % 2 == 0 ? 63 : 90;
            StringJoiner rows = new StringJoiner(
                    ", ", " FROM (SELECT x::" + left.sql() + " a, y::" + right.sql() + " b FROM VALUES ", " t(x, y))");
            for (int row = 0; row < 100; row++) {
                rows.add("('" + value(random, left, bits) + "', '" + value(random, right, bits) + "')");
            }
            EXPECTED.forEach((sql, expected) -> check(session, "SELECT a, b, " + sql + rows, expected));
        }
    }

    private static void check(Session session, String sql, BinaryOperator<BigDecimal> operator) {
        try (Result result = session.execute(sql)) {
            List<DataType> types = result.schema().children();
            DecimalType type = (DecimalType) types.get(2);
            Batch batch = result.next();
            for (int row = 0; row < batch.size(); row++) {
                BigDecimal a = (BigDecimal) Values.get(batch.column(0), row, types.get(0));
                BigDecimal b = (BigDecimal) Values.get(batch.column(1), row, types.get(1));
                BigDecimal exact = operator.apply(a, b);
                BigDecimal rounded = exact == null ? null : exact.setScale(type.scale(), RoundingMode.HALF_UP);
                assertThat(Values.get(batch.column(2), row, type))
                        .as("%.40s of %s and %s", sql, a, b)
                        .isEqualTo(rounded == null || rounded.precision() > type.precision() ? null : rounded);
            }
        }
    }

    private static DecimalType type(Random random) {
        return new DecimalType(9 + random.nextInt(20), random.nextInt(9));
    }

    private static String value(Random random, DecimalType type, int mostBits) {
        int bits = random.nextBoolean() ? mostBits : random.nextInt(mostBits);
        BigInteger digits = random.nextInt(4) == 0
                ? BigInteger.ONE.shiftLeft(bits).subtract(BigInteger.valueOf(random.nextInt(2)))
                : new BigInteger(bits, random);
        return new BigDecimal(
                        (random.nextBoolean() ? digits : digits.negate())
                                .remainder(BigInteger.TEN.pow(type.precision())),
                        type.scale())
                .toPlainString();
    }

    @Test
    void textIsReadAsBigDecimalAndDoubleReadIt() {
        Random random = new Random(1);
        StringJoiner rows = new StringJoiner("'), ('", "('", "')");
        String letters = "01234567890123456789..-+ ex٣";
        for (int row = 0; row < 4000; row++) {
            rows.add(random.ints(random.nextInt(22), 0, row % 2 == 0 ? letters.length() : 21)
                    .mapToObj(at -> letters.substring(at, at + 1))
                    .collect(Collectors.joining("", row % 5 == 0 ? "-" : "", "")));
        }
        DecimalType type = new DecimalType(18, 2);
        String sql = "SELECT s, try_cast(s AS DECIMAL(18, 2)), try_cast(s AS DOUBLE) FROM VALUES " + rows + " t(s)";
        try (Result result = new Session(folder).execute(sql)) {
            for (Batch batch; (batch = result.next()) != null; ) {
                for (int row = 0; row < batch.size(); row++) {
                    String text = batch.column(0).asBytes().string(row);
                    assertThat(Values.get(batch.column(1), row, type)).as(text).isEqualTo(orNull(() -> cents(text)));
                    assertThat(Values.get(batch.column(2), row, Primitive.DOUBLE))
                            .as(text)
                            .isEqualTo(orNull(() -> Double.valueOf(text)));
                }
            }
        }
    }

    /** Comparing first keeps a huge exponent from being written out. */
    private static BigDecimal cents(String text) {
        BigDecimal value = new BigDecimal(text.trim());
        if (value.abs().compareTo(new BigDecimal("9999999999999999.995")) >= 0) {
            return null;
        }
        return (value.abs().compareTo(new BigDecimal("0.001")) < 0 ? BigDecimal.ZERO : value)
                .setScale(2, RoundingMode.HALF_UP);
    }

    private static Object orNull(Supplier<Object> parser) {
        try {
            return parser.get();
        } catch (NumberFormatException malformed) {
            return null;
        }
    }

    @Test
    void nestedDivisorsAreComputedOnce() {
        String sql = "SELECT round(" + "try_divide(2, 1 + ".repeat(40) + "id" + ")".repeat(40) + ", 6) FROM range(3)";
        assertThat(Answers.rows(new Session(folder), sql)).containsExactly("1.0", "1.0", "1.0");
    }

    @Test
    void aDoubleRoundsAsItsShortestDigitsDo() {
        Random random = new Random(1);
        for (int i = 0; i < 200_000; i++) {
            double value = BigDecimal.valueOf(random.nextLong() >> random.nextInt(64), random.nextInt(12))
                    .doubleValue();
            int scale = random.nextInt(10);
            assertThat(Decimals.nearest(value, scale))
                    .as("%s to %s", value, scale)
                    .isIn(
                            Decimals.OVERFLOW,
                            BigDecimal.valueOf(value)
                                    .setScale(scale, RoundingMode.HALF_UP)
                                    .unscaledValue()
                                    .longValue());
        }
    }
}
