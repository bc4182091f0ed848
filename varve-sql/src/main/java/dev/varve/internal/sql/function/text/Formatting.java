package dev.varve.internal.sql.function.text;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.Suggestions;
import dev.varve.internal.sql.function.collection.ArrayFunctions;
import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.IllegalFormatException;
import java.util.List;
import java.util.Locale;
import java.util.function.UnaryOperator;

/** The less common string functions, which work on Java strings. */
public final class Formatting extends Family {
    public Formatting() {
        super("Strings");
        define(
                "initcap(str)",
                "With each word's first letter a capital, and the rest small.",
                call -> text(call, Formatting::capitalize));
        define(
                "reverse(value)",
                "A string's characters, or an array's elements, in the opposite order.",
                call -> call.type(0) instanceof ArrayType
                        ? ArrayFunctions.reverse(call)
                        : call.as(STRING).returns(STRING, arguments -> Characters.reverse(arguments.bytes(0))));
        define(
                "repeat(str, times)",
                "The string that many times.",
                call -> call.as(STRING, INT).boxed(STRING, values -> repeat((String) values[0], (Long) values[1])));
        define(
                "space(count)",
                "That many spaces.",
                call -> call.as(INT).boxed(STRING, values -> repeat(" ", (Long) values[0])));
        define("lpad|rpad(str, length[, padding])", "Padded or cut to a length.", Formatting::pad);
        define(
                "translate(str, from, to)",
                "With each character of one set replaced by that of another.",
                call -> call.as(STRING)
                        .boxed(
                                STRING,
                                values -> translate((String) values[0], (String) values[1], (String) values[2])));
        define("overlay(str, replacement, position[, length])", "With a part replaced.", Formatting::overlay);
        define(
                "ascii(str)",
                "The code point of the first character.",
                call -> call.as(STRING)
                        .boxed(
                                INT,
                                values -> ((String) values[0])
                                        .codePoints()
                                        .findFirst()
                                        .orElse(0)));
        define(
                "chr|char(code)",
                "The character with a code from 0 to 255.",
                call -> call.as(BIGINT)
                        .boxed(
                                STRING,
                                values -> (Long) values[0] < 0
                                        ? ""
                                        : Character.toString((int) ((Long) values[0] & 0xFF))));
        define(
                "levenshtein(first, second[, threshold])",
                "The edit distance; -1 if it is above the threshold.",
                call -> call.as(STRING, STRING, INT).boxed(INT, values -> {
                    int distance = Suggestions.distance((String) values[0], (String) values[1]);
                    return values.length > 2 && distance > (Long) values[2] ? -1 : distance;
                }));
        define(
                "find_in_set(str, list)",
                "The string's position in a list with commas, from 1; or 0.",
                call -> call.as(STRING)
                        .boxed(
                                INT,
                                values -> List.of(((String) values[1]).split(",", -1))
                                                .indexOf((String) values[0])
                                        + 1));
        define(
                "elt(index, value...)",
                "The value at a position, from 1.",
                call -> call.call(
                        "element_at",
                        call.environment()
                                .call("array", call.as(INT, STRING).arguments().subList(1, call.count())),
                        call.argument(0)));
        define(
                "format_string|printf(format[, value...])",
                "The values in a Java format such as '%s: %05d'.",
                Formatting::format);
        define(
                "format_number(number, places)",
                "With commas between thousands, and that many places or a Java pattern.",
                Formatting::number);
    }

    private static Expression text(Invocation call, UnaryOperator<String> change) {
        return call.as(STRING).boxed(STRING, values -> change.apply((String) values[0]));
    }

    private static String capitalize(String text) {
        int[] points = text.toLowerCase(Locale.ROOT).codePoints().toArray();
        for (int i = 0; i < points.length; i++) {
            points[i] = i == 0 || points[i - 1] == ' ' ? Character.toTitleCase(points[i]) : points[i];
        }
        return new String(points, 0, points.length);
    }

    private static String repeat(String text, long times) {
        checkLength(text.length() * times);
        return text.repeat((int) Math.max(0, times));
    }

    private static void checkLength(long length) {
        if (length > 1 << 30) {
            throw new VarveException("EXCEED_LIMIT_LENGTH", "The string would be longer than 1 GiB.");
        }
    }

    private static Expression pad(Invocation call) {
        boolean left = call.name().equals("lpad");
        return call.orDefault(2, " ", STRING).as(STRING, INT, STRING).returns(STRING, arguments -> {
            BytesVector texts = arguments.bytes(0);
            LongVector lengths = arguments.longs(1);
            BytesVector paddings = arguments.bytes(2);
            return Kernels.eachRow(arguments, new BytesBuilder(texts.size()), (row, out) -> {
                long missing = lengths.get(row) - Characters.count(texts.data(), texts.start(row), texts.end(row));
                fill(paddings, row, left ? missing : 0, out);
                writeLeading(texts, row, lengths.get(row), out);
                fill(paddings, row, left ? 0 : missing, out);
                out.endValue();
            });
        });
    }

    private static void fill(BytesVector paddings, int row, long characters, BytesBuilder out) {
        int each = Characters.count(paddings.data(), paddings.start(row), paddings.end(row));
        checkLength(each > 0 ? characters / each * paddings.length(row) : 0);
        for (long rest = characters; rest > 0 && each > 0; rest -= each) {
            writeLeading(paddings, row, rest, out);
        }
    }

    private static void writeLeading(BytesVector texts, int row, long characters, BytesBuilder out) {
        int start = texts.start(row);
        int end = characters >= texts.length(row)
                ? texts.end(row)
                : Characters.skip(texts.data(), start, texts.end(row), characters);
        out.write(texts.data(), start, end - start);
    }

    private static String translate(String text, String from, String to) {
        int replacements = to.codePointCount(0, to.length());
        StringBuilder out = new StringBuilder(text.length());
        for (int i = 0; i < text.length(); ) {
            int point = text.codePointAt(i);
            int at = from.indexOf(point);
            int index = at < 0 ? -1 : from.codePointCount(0, at);
            if (index < replacements) {
                out.appendCodePoint(index < 0 ? point : to.codePointAt(to.offsetByCodePoints(0, index)));
            }
            i += Character.charCount(point);
        }
        return out.toString();
    }

    private static Expression overlay(Invocation call) {
        DataType type = call.type(0) == BINARY ? BINARY : STRING;
        call.orDefault(3, -1, INT).as(type, type, INT);
        Expression one = Constant.ofInt(1);
        Expression length = call.call(
                "if",
                call.call("<", call.argument(3), Constant.ofInt(0)),
                call.call("length", call.argument(1)),
                call.argument(3));
        return call.call(
                "concat",
                call.call("substring", call.argument(0), one, call.call("-", call.argument(2), one)),
                call.argument(1),
                call.call("substring", call.argument(0), call.call("+", call.argument(2), length)));
    }

    private static Expression format(Invocation call) {
        List<Expression> operands = call.coerce(0, STRING).arguments().subList(1, call.count());
        List<DataType> types = Expression.types(operands);
        Expression row = call.environment().call("struct", operands);
        return new Invocation(call.name(), List.of(call.argument(0), row), call.environment(), call.written())
                .boxed(STRING, values -> {
                    Object[] given = ((List<?>) values[1]).toArray();
                    for (int i = 0; i < given.length; i++) {
                        if (given[i] instanceof Long number && types.get(i) == INT) {
                            given[i] = number.intValue();
                        } else if (given[i] instanceof Double number && types.get(i) == FLOAT) {
                            given[i] = number.floatValue();
                        }
                    }
                    try {
                        return String.format(Locale.US, (String) values[0], given);
                    } catch (IllegalFormatException invalid) {
                        throw new VarveException(
                                "INVALID_PARAMETER_VALUE.PATTERN",
                                "The format '" + values[0] + "' does not suit its values: " + invalid.getMessage());
                    }
                });
    }

    private static Expression number(Invocation call) {
        call.number(0);
        return call.coerce(1, call.type(1) == STRING ? STRING : INT).boxed(STRING, values -> {
            String pattern = values[1] instanceof Long places
                    ? "#,##0" + (places > 0 ? "." + repeat("0", places) : "")
                    : (String) values[1];
            if (values[1] instanceof Long places && places < 0) {
                return null;
            }
            try {
                return new DecimalFormat(
                                pattern.isEmpty() ? "#,##0" : pattern, DecimalFormatSymbols.getInstance(Locale.US))
                        .format(values[0]);
            } catch (IllegalArgumentException invalid) {
                throw new VarveException(
                        "INVALID_PARAMETER_VALUE.PATTERN", "'" + pattern + "' is not a number pattern.");
            }
        });
    }
}
