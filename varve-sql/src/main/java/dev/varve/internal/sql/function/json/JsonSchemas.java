package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.TypeRules;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.variant.VariantErrors;
import java.io.IOException;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** {@code schema_of_json}. Types that have nothing in common become STRING. */
final class JsonSchemas {
    private final boolean primitivesAsString;
    private final boolean prefersDecimal;

    private JsonSchemas(FormatOptions options) {
        primitivesAsString = options.isOn("primitivesAsString", false);
        prefersDecimal = options.isOn("prefersDecimal", false);
    }

    static Expression bind(Invocation call) {
        if (!(call.expect(0, STRING).constant(0) instanceof String text)) {
            throw call.mismatch("UNEXPECTED_NULL", "the JSON must not be NULL.");
        }
        FormatOptions options = new FormatOptions(call, 1);
        try (JsonParser parser = options.jsonFactory().createParser(text)) {
            DataType found = parser.nextToken() == null ? VOID : new JsonSchemas(options).infer(parser);
            DataType empty = found instanceof ArrayType ? new ArrayType(StructType.of()) : StructType.of();
            return Constant.of(
                    Objects.requireNonNullElse(finished(found), empty).sql(), STRING);
        } catch (IOException malformed) {
            throw new VarveException(
                    "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION",
                    VariantErrors.quote(ValueText.excerpt(text)) + " is not JSON.");
        }
    }

    private DataType infer(JsonParser parser) throws IOException {
        JsonToken token = parser.currentToken();
        if (token == JsonToken.START_OBJECT) {
            Map<String, DataType> fields = new TreeMap<>();
            for (String key; (key = parser.nextFieldName()) != null; ) {
                parser.nextToken();
                fields.merge(key, infer(parser), JsonSchemas::merge);
            }
            return struct(fields);
        }
        if (token == JsonToken.START_ARRAY) {
            DataType element = VOID;
            while (parser.nextToken() != JsonToken.END_ARRAY) {
                element = merge(element, infer(parser));
            }
            return new ArrayType(element);
        }
        if (token == JsonToken.VALUE_NULL || parser.getTextLength() == 0) {
            return VOID;
        }
        if (primitivesAsString || !token.isNumeric()) {
            return token.isBoolean() && !primitivesAsString ? BOOLEAN : STRING;
        }
        boolean whole = token == JsonToken.VALUE_NUMBER_INT;
        if (whole && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER) {
            return BIGINT;
        }
        return (whole || prefersDecimal) && !parser.isNaN()
                ? orDouble(DecimalType.of(parser.getDecimalValue()))
                : DOUBLE;
    }

    private static DataType orDouble(DecimalType type) {
        return type.precision() > DecimalType.MAX_PRECISION ? DOUBLE : type;
    }

    private static StructType struct(Map<String, DataType> fields) {
        return new StructType(Lists.map(fields.entrySet(), field -> new Field(field.getKey(), field.getValue())));
    }

    private static DataType merge(DataType left, DataType right) {
        if (left instanceof StructType first && right instanceof StructType second) {
            Map<String, DataType> fields = new TreeMap<>();
            Lists.concat(first.fields(), second.fields())
                    .forEach(field -> fields.merge(field.name(), field.type(), JsonSchemas::merge));
            return struct(fields);
        }
        if (left instanceof ArrayType first && right instanceof ArrayType second) {
            return new ArrayType(merge(first.element(), second.element()));
        }
        return left == STRING || right == STRING
                ? STRING
                : Objects.requireNonNullElse(TypeRules.common(left, right), STRING);
    }

    /** With STRING for what was only ever null, and without empty structs; null if nothing is left. */
    private static @Nullable DataType finished(DataType type) {
        if (type instanceof ArrayType array) {
            DataType element = finished(array.element());
            return element == null ? null : new ArrayType(element);
        }
        if (!(type instanceof StructType struct)) {
            return type == VOID ? STRING : type;
        }
        Map<String, DataType> fields = new TreeMap<>();
        struct.fields().forEach(field -> fields.compute(field.name(), (name, _) -> finished(field.type())));
        return fields.isEmpty() ? null : struct(fields);
    }
}
