package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.variant.Variant;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code from_json}. A field that does not suit its type is NULL, and so is an array or map with such a value in it. */
final class JsonRecords extends Records {
    private final JsonFactory factory = options.jsonFactory();

    JsonRecords(Invocation call, DataType schema) {
        super(call, schema);
    }

    @Override
    Reader reader() {
        return new StrictReader(this, lenientReader());
    }

    Reader lenientReader() {
        return new JsonReader();
    }

    private final class JsonReader extends Reader {
        @Override
        @Nullable
        Object read(BytesVector texts, int row) {
            try (JsonParser parser = factory.createParser(texts.data(), texts.start(row), texts.length(row))) {
                JsonToken first = parser.nextToken();
                if (first == JsonToken.START_OBJECT
                        && schema instanceof ArrayType array
                        && array.element() instanceof StructType one) {
                    return List.of(struct(parser, one));
                }
                return first == JsonToken.VALUE_NULL && schema != VARIANT
                        ? misfit("null", schema)
                        : first == null ? null : value(parser, schema);
            } catch (IOException | VarveException malformed) {
                problem = malformed instanceof JsonProcessingException syntax
                        ? syntax.getOriginalMessage()
                        : malformed.getMessage();
                return MISFIT;
            }
        }

        private @Nullable Object value(JsonParser parser, DataType type) throws IOException {
            JsonToken token = parser.currentToken();
            if (type == VARIANT) {
                return Variant.parseJson(JsonStrings.json(parser, true));
            }
            if (type == STRING || token == JsonToken.VALUE_NULL) {
                return JsonStrings.text(parser);
            }
            if (token == JsonToken.START_OBJECT && type instanceof StructType struct) {
                return struct(parser, struct);
            }
            if (token == JsonToken.START_OBJECT
                    ? type instanceof MapType
                    : token == JsonToken.START_ARRAY && type instanceof ArrayType) {
                return collection(parser, type);
            }
            Object scalar = token.isScalarValue() && !type.isNested() ? scalar(parser, type) : null;
            Object value = scalar == null ? misfit(parser.getText(), type) : scalar;
            parser.skipChildren();
            return value;
        }

        private Object struct(JsonParser parser, StructType type) throws IOException {
            @Nullable Object[] fields = new Object[type.size()];
            for (String key; (key = parser.nextFieldName()) != null; ) {
                parser.nextToken();
                int index = type.size() - 1;
                while (index >= 0 && !type.field(index).name().equals(key)) {
                    index--;
                }
                if (index < 0) {
                    parser.skipChildren();
                } else {
                    Object value = value(parser, type.field(index).type());
                    fields[index] = MISFIT.equals(value) ? null : value;
                }
            }
            return Arrays.asList(fields);
        }

        private Object collection(JsonParser parser, DataType type) throws IOException {
            List<@Nullable Object> items = new ArrayList<>();
            boolean fits = true;
            while (!parser.nextToken().isStructEnd()) {
                String key = type instanceof MapType ? parser.currentName() : null;
                if (key != null) {
                    parser.nextToken();
                }
                Object value = value(parser, type instanceof MapType map ? map.value() : Values.elementOf(type));
                fits &= !MISFIT.equals(value);
                items.add(key == null ? value : Arrays.asList(key, value));
            }
            return fits ? items : MISFIT;
        }

        private @Nullable Object scalar(JsonParser parser, DataType type) throws IOException {
            JsonToken token = parser.currentToken();
            boolean isLong =
                    token == JsonToken.VALUE_NUMBER_INT && parser.getNumberType() != JsonParser.NumberType.BIG_INTEGER;
            if (type instanceof Primitive integer && type.isIntegral()) {
                return isLong
                                && parser.getLongValue() <= integer.maxValue()
                                && parser.getLongValue() >= ~integer.maxValue()
                        ? (Object) parser.getLongValue()
                        : null;
            }
            if (type == BOOLEAN || token.isBoolean()) {
                return type == BOOLEAN && token.isBoolean() ? (Object) parser.getBooleanValue() : null;
            }
            if (token.isNumeric()) {
                if (type == DOUBLE || (type == TIMESTAMP && isLong)) {
                    return type == DOUBLE
                            ? (Object) parser.getDoubleValue()
                            : (Object) (parser.getLongValue() * Datetimes.MICROS_PER_SECOND);
                }
                return type.isNumeric() ? parse(parser.getText(), type) : null;
            }
            Object parsed = type == BINARY
                    ? base64(parser)
                    : parse(type instanceof DecimalType ? parser.getText().replace(",", "") : parser.getText(), type);
            // Of strings, a floating type takes only the names of what is no number.
            return parsed instanceof Double number && Double.isFinite(number) ? null : parsed;
        }

        private static byte @Nullable [] base64(JsonParser parser) throws IOException {
            try {
                return Base64.getDecoder().decode(parser.getText());
            } catch (IllegalArgumentException invalid) {
                return null;
            }
        }
    }
}
