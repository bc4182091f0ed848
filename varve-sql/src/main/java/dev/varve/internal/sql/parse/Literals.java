package dev.varve.internal.sql.parse;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.SMALLINT;
import static dev.varve.internal.columnar.type.Primitive.TINYINT;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.IntervalType.Unit;
import dev.varve.internal.columnar.value.IntervalText;
import dev.varve.internal.sql.ast.Node.Literal;
import dev.varve.internal.sql.ast.Position;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.jspecify.annotations.Nullable;

/** The values of number, string and interval literals. */
final class Literals {
    private Literals() {}

    static Literal number(String written, Position position) {
        String text = written.toUpperCase(Locale.ROOT);
        String digits = text.substring(0, text.length() - 1);
        try {
            if (text.endsWith("BD")) {
                return decimal(new BigDecimal(text.substring(0, text.length() - 2)), position);
            }
            return switch (text.charAt(text.length() - 1)) {
                case 'Y' -> new Literal((long) Byte.parseByte(digits), TINYINT);
                case 'S' -> new Literal((long) Short.parseShort(digits), SMALLINT);
                case 'L' -> new Literal(Long.parseLong(digits), BIGINT);
                case 'F' -> finite(Float.parseFloat(digits), FLOAT);
                case 'D' -> finite(Double.parseDouble(digits), DOUBLE);
                default -> text.contains("E") ? finite(Double.parseDouble(text), DOUBLE) : exact(text, position);
            };
        } catch (NumberFormatException outOfRange) {
            throw position.error("INVALID_NUMERIC_LITERAL_RANGE", written + " is out of range for its type.");
        }
    }

    private static Literal finite(double value, DataType type) {
        if (Double.isInfinite(value)) {
            throw new NumberFormatException();
        }
        return new Literal(value, type);
    }

    private static Literal exact(String text, Position position) {
        // Whole numbers keep clear of BigDecimal, whose first use takes a process 20 ms.
        BigInteger whole = text.contains(".") ? null : new BigInteger(text);
        return whole == null || whole.bitLength() >= Long.SIZE
                ? decimal(new BigDecimal(text), position)
                : new Literal(whole.longValue(), whole.bitLength() < Integer.SIZE ? INT : BIGINT);
    }

    private static Literal decimal(BigDecimal value, Position position) {
        DecimalType type = DecimalType.of(value);
        if (type.precision() > DecimalType.MAX_PRECISION) {
            throw position.error(
                    "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
                    "This number has more than 38 digits. End it with D to make it a DOUBLE.");
        }
        return new Literal(value.setScale(type.scale(), RoundingMode.UNNECESSARY), type);
    }

    /** Neighbouring literals are one string. */
    static String string(SqlParser.StringContext context) {
        StringBuilder joined = new StringBuilder();
        for (TerminalNode part : context.STRING()) {
            joined.append(string(part.getSymbol()));
        }
        return joined.toString();
    }

    static String string(Token token) {
        String text = token.getText();
        char quote = text.charAt(0);
        int end = text.length() - 1;
        if (quote == 'r' || quote == 'R') {
            return text.substring(2, end);
        }
        StringBuilder out = new StringBuilder(end);
        int i = 1;
        while (i < end) {
            char c = text.charAt(i);
            if (c == '\\') {
                i = unescape(text, i + 1, out);
            } else {
                out.append(c);
                i += c == quote ? 2 : 1;
            }
        }
        return out.toString();
    }

    /** Reads what follows a backslash, and returns the position after it. */
    private static int unescape(String text, int at, StringBuilder out) {
        char c = text.charAt(at);
        int hexDigits = c == 'u' ? 4 : c == 'U' ? 8 : 0;
        int code = hexDigits > 0 ? code(text, at + 1, hexDigits, 16) : c == '0' || c == '1' ? code(text, at, 3, 8) : -1;
        if (Character.isValidCodePoint(code)) {
            out.appendCodePoint(code);
            return at + (hexDigits > 0 ? hexDigits + 1 : 3);
        }
        switch (c) {
            case '0' -> out.append('\0');
            case 'b' -> out.append('\b');
            case 'n' -> out.append('\n');
            case 'r' -> out.append('\r');
            case 't' -> out.append('\t');
            case 'Z' -> out.append('\u001A');
            // These keep their backslash, for LIKE.
            case '%', '_' -> out.append('\\').append(c);
            default -> out.append(c);
        }
        return at + 1;
    }

    private static int code(String text, int from, int digits, int radix) {
        int code = 0;
        for (int i = from; i < from + digits; i++) {
            int digit = i < text.length() ? Character.digit(text.charAt(i), radix) : -1;
            if (digit < 0) {
                return -1;
            }
            code = code * radix + digit;
        }
        return code;
    }

    static Literal binary(String hex, Position position) {
        try {
            return new Literal(HexFormat.of().parseHex(hex.length() % 2 == 0 ? hex : "0" + hex), BINARY);
        } catch (IllegalArgumentException notHex) {
            throw position.error("INVALID_TYPED_LITERAL", "X'" + hex + "' may hold only hexadecimal digits.");
        }
    }

    static Literal interval(SqlParser.IntervalRangeContext context) {
        IntervalType type = Syntax.intervalType(context.first.getStart(), context.last.getStart());
        String text = string(context.STRING().getSymbol());
        Long value = IntervalText.parse(text, type);
        if (value == null) {
            throw Syntax.position(context)
                    .error("INVALID_INTERVAL_FORMAT", "'" + text + "' is not an " + type.sql() + ".");
        }
        return new Literal(isMinus(context.sign) ? -value : value, type);
    }

    static Literal interval(SqlParser.IntervalContext context) {
        List<String> words = new ArrayList<>();
        for (SqlParser.IntervalPartContext part : context.intervalPart()) {
            String amount = part.STRING() == null
                    ? part.amount.getText()
                    : string(part.amount).trim();
            words.add((isMinus(part.sign) ? "-" + amount : amount).replace("--", ""));
            words.add(part.UNIT().getText());
        }
        if (context.STRING() != null) {
            words.addAll(List.of(string(context.STRING().getSymbol()).trim().split("\\s+", -1)));
        }
        Position position = Syntax.position(context);
        try {
            return interval(words, position);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | ArithmeticException malformed) {
            throw position.error(
                    "INVALID_TYPED_LITERAL",
                    "'" + String.join(" ", words) + "' is not an interval. Write one as INTERVAL 2 HOURS 30 MINUTES.");
        }
    }

    /** From amounts and units, in turn. */
    private static Literal interval(List<String> words, Position position) {
        IntervalType type = null;
        long total = 0;
        for (int i = 0; i < words.size(); i += 2) {
            String name = Syntax.singular(words.get(i + 1));
            BigDecimal amount = new BigDecimal(words.get(i));
            Unit unit = name.equals("WEEK") ? Unit.DAY : name.endsWith("SECOND") ? Unit.SECOND : Unit.valueOf(name);
            long length = switch (name) {
                case "WEEK" -> 7 * unit.length();
                case "MILLISECOND" -> 1000;
                case "MICROSECOND" -> 1;
                default -> Unit.valueOf(name).length();
            };
            if (type != null && type.countsMonths() != unit.countsMonths()) {
                throw position.error(
                        "INVALID_INTERVAL_FORMAT",
                        "One interval cannot mix months with days. Add two intervals in turn.");
            }
            type = new IntervalType(unit, unit).span(type == null ? new IntervalType(unit, unit) : type);
            total = Math.addExact(
                    total,
                    name.equals("SECOND")
                            ? amount.movePointRight(6).toBigInteger().longValueExact()
                            : Math.multiplyExact(amount.longValueExact(), length));
        }
        return new Literal(total, requireNonNull(type));
    }

    private static boolean isMinus(@Nullable Token sign) {
        return sign != null && sign.getText().equals("-");
    }
}
