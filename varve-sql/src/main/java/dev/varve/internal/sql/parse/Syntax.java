package dev.varve.internal.sql.parse;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.SMALLINT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TINYINT;

import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.IntervalType.Unit;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Position;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.misc.Interval;
import org.jspecify.annotations.Nullable;

/** The small pieces of the parse tree: names, positions and types. */
final class Syntax {
    private Syntax() {}

    static Position position(Token token) {
        return new Position(token.getLine(), token.getCharPositionInLine() + 1);
    }

    static Position position(ParserRuleContext context) {
        return position(context.getStart());
    }

    /** The text as written, comments and all. */
    static String text(Token first, Token last) {
        return first.getInputStream().getText(Interval.of(first.getStartIndex(), last.getStopIndex()));
    }

    /** A word, identifier or bare name, without its backticks. */
    static String word(ParserRuleContext context) {
        Token token = context.getStart();
        String text = token.getText();
        return token.getType() == SqlLexer.QUOTED_IDENTIFIER
                ? text.substring(1, text.length() - 1).replace("``", "`")
                : text;
    }

    static List<String> words(List<? extends ParserRuleContext> contexts) {
        List<String> words = new ArrayList<>();
        for (ParserRuleContext context : contexts) {
            words.add(word(context));
        }
        return words;
    }

    static List<String> names(SqlParser.@Nullable NamesContext context) {
        return context == null ? List.of() : words(context.word());
    }

    static Name name(SqlParser.NameContext context) {
        List<String> parts = words(context.word());
        parts.addFirst(word(context.identifier()));
        return new Name(parts, position(context));
    }

    static List<Field> fields(List<SqlParser.FieldContext> contexts) {
        List<Field> fields = new ArrayList<>();
        for (SqlParser.FieldContext field : contexts) {
            fields.add(new Field(word(field.word()), type(field.dataType()), field.NOT() == null));
        }
        return fields;
    }

    static DataType type(SqlParser.DataTypeContext context) {
        return switch (context) {
            case SqlParser.ArrayTypeContext array -> new ArrayType(type(array.dataType()));
            case SqlParser.MapTypeContext map -> new MapType(type(map.dataType(0)), type(map.dataType(1)));
            case SqlParser.StructTypeContext struct -> new StructType(fields(struct.field()));
            case SqlParser.IntervalTypeContext interval ->
                intervalType(interval.first, interval.last == null ? interval.first : interval.last);
            default -> scalarType((SqlParser.ScalarTypeContext) context);
        };
    }

    static IntervalType intervalType(Token first, Token last) {
        try {
            Unit start = Unit.valueOf(unitName(first));
            Unit end = Unit.valueOf(unitName(last));
            if (start.countsMonths() == end.countsMonths() && start.compareTo(end) <= 0) {
                return new IntervalType(start, end);
            }
        } catch (IllegalArgumentException notAField) {
            // Reported below, as a pair of fields in the wrong order is.
        }
        throw position(first)
                .error(
                        "PARSE_SYNTAX_ERROR",
                        "An interval runs from YEAR to MONTH, or between DAY, HOUR, MINUTE and SECOND.");
    }

    static String unitName(Token token) {
        return singular(token.getText());
    }

    static String singular(String unit) {
        String name = unit.toUpperCase(Locale.ROOT);
        return name.endsWith("S") ? name.substring(0, name.length() - 1) : name;
    }

    private static DataType scalarType(SqlParser.ScalarTypeContext context) {
        String name = word(context.bareName()).toUpperCase(Locale.ROOT);
        DataType type = switch (name) {
            case "DECIMAL", "DEC", "NUMERIC" -> decimal(context);
            case "VARCHAR", "CHAR", "CHARACTER" -> STRING;
            default -> context.INTEGER().isEmpty() ? primitive(name) : null;
        };
        if (type == null) {
            boolean nested = name.equals("ARRAY") || name.equals("MAP") || name.equals("STRUCT");
            throw position(context)
                    .error(
                            nested ? "INCOMPLETE_TYPE_DEFINITION." + name : "UNSUPPORTED_DATATYPE",
                            context.getText() + " is not a type. Types include STRING, BIGINT, DOUBLE, DECIMAL(p,s),"
                                    + " BOOLEAN, DATE, TIMESTAMP, VARIANT and ARRAY<type>.");
        }
        return type;
    }

    static @Nullable DataType primitive(String name) {
        return switch (name) {
            case "BYTE" -> TINYINT;
            case "SHORT" -> SMALLINT;
            case "INTEGER" -> INT;
            case "LONG" -> BIGINT;
            case "REAL" -> FLOAT;
            case "TIMESTAMP_LTZ" -> TIMESTAMP;
            default -> {
                for (Primitive type : Primitive.values()) {
                    if (type.name().equals(name)) {
                        yield type;
                    }
                }
                yield null;
            }
        };
    }

    private static DecimalType decimal(SqlParser.ScalarTypeContext context) {
        int[] sizes = {10, 0};
        for (int i = 0; i < context.INTEGER().size(); i++) {
            sizes[i] = new BigInteger(context.INTEGER(i).getText())
                    .min(BigInteger.valueOf(999))
                    .intValue();
        }
        if (sizes[0] > DecimalType.MAX_PRECISION || sizes[0] == 0 || sizes[1] > sizes[0]) {
            throw position(context)
                    .error(
                            "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION",
                            "A DECIMAL has 1 to 38 digits, and no more than that after the point.");
        }
        return new DecimalType(sizes[0], sizes[1]);
    }
}
