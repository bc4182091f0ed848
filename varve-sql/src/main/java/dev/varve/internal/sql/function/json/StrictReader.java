package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.variant.json.JsonException;
import dev.varve.internal.variant.json.JsonTokenizer;
import dev.varve.variant.VariantType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * {@code from_json} for strict JSON whose values plainly suit their types, which is nearly all its work, on Varve's own
 * tokenizer. Any other record it leaves to the lenient reader.
 */
final class StrictReader extends Records.Reader {
    /** A record that is read twice costs double, so this reader gives up if over a quarter are, past the first few. */
    private static final int FAILURES_ALLOWED = 16;

    /** Gives the boxed form of a value that is not null, and whose type the tokenizer has just returned. */
    private interface Decoder {
        Object decode(VariantType found);
    }

    private final JsonTokenizer tokens = new JsonTokenizer(false);
    private final Records records;
    private final Records.Reader lenient;
    private final Decoder root;

    /** What a record or a comment may start with. Null if that is anything, or if the user is told Jackson's reason. */
    private final @Nullable String openings;

    private boolean isUnclear;
    private int failures;

    StrictReader(Records records, Records.Reader lenient) {
        this.records = records;
        this.lenient = lenient;
        root = decoder(records.schema);
        openings = !records.schema.isNested() || records.options.failsFast()
                ? null
                : records.schema instanceof ArrayType ? "[{/" : "{/";
    }

    @Override
    @Nullable
    Object read(BytesVector texts, int row) {
        if (openings != null && JsonStrings.startsOtherwise(texts, row, openings)) {
            problem = "it is another kind of value";
            return Records.MISFIT;
        }
        if (failures < FAILURES_ALLOWED + row / 4) {
            isUnclear = false;
            tokens.reset(texts.data(), texts.start(row), texts.length(row));
            try {
                Object value = root.decode(tokens.next());
                if (!isUnclear) {
                    return value;
                }
            } catch (JsonException perhapsLenientJson) {
                // The lenient reader decides.
            }
            failures++;
        }
        lenient.problem = null;
        Object value = lenient.read(texts, row);
        problem = lenient.problem;
        return value;
    }

    private @Nullable Object next(Decoder decoder) {
        VariantType found = tokens.next();
        return found == VariantType.NULL ? null : decoder.decode(found);
    }

    private Object decline(VariantType found) {
        tokens.skip(found);
        isUnclear = true;
        return Records.MISFIT;
    }

    private Decoder decoder(DataType type) {
        return switch (type) {
            case StructType struct -> {
                byte[][] keys = struct.names().stream()
                        .map(name -> name.getBytes(UTF_8))
                        .toArray(byte[][]::new);
                Decoder[] fields = struct.children().stream().map(this::decoder).toArray(Decoder[]::new);
                yield found -> found == VariantType.OBJECT ? struct(keys, fields) : decline(found);
            }
            case ArrayType array -> {
                Decoder element = decoder(array.element());
                yield found -> found == VariantType.ARRAY ? array(element) : decline(found);
            }
            case MapType map -> {
                Decoder value = decoder(map.value());
                yield found -> found == VariantType.OBJECT ? map(value) : decline(found);
            }
            default ->
                found -> {
                    Object scalar = scalar(found, type);
                    return scalar != null ? scalar : decline(found);
                };
        };
    }

    private Object struct(byte[][] keys, Decoder[] decoders) {
        @Nullable Object[] fields = new Object[keys.length];
        for (boolean more = tokens.firstField(); more; more = tokens.nextField()) {
            tokens.readKey();
            int index = keys.length - 1;
            while (index >= 0 && !tokens.textEquals(keys[index])) {
                index--;
            }
            if (index < 0) {
                tokens.skip(tokens.next());
            } else {
                fields[index] = next(decoders[index]);
            }
        }
        return Arrays.asList(fields);
    }

    private Object array(Decoder element) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (boolean more = tokens.firstElement(); more; more = tokens.nextElement()) {
            elements.add(next(element));
        }
        return elements;
    }

    private Object map(Decoder value) {
        List<Object> entries = new ArrayList<>();
        for (boolean more = tokens.firstField(); more; more = tokens.nextField()) {
            tokens.readKey();
            entries.add(Arrays.asList(text(), next(value)));
        }
        return entries;
    }

    private @Nullable Object scalar(VariantType found, DataType type) {
        long number = tokens.longValue();
        return switch (found) {
            case STRING ->
                type == STRING ? text() : type.isDatetime() ? records.parse(new String(text(), UTF_8), type) : null;
            case BOOLEAN -> type == BOOLEAN ? (Object) (number != 0) : null;
            case DOUBLE -> type == DOUBLE ? (Object) tokens.doubleValue() : null;
            case LONG, DECIMAL -> {
                if (found == VariantType.LONG && type instanceof Primitive integer && type.isIntegral()) {
                    yield number <= integer.maxValue() && number >= ~integer.maxValue() ? (Object) number : null;
                } else if (tokens.isWideDecimal() || tokens.isNegativeZero()) {
                    yield null;
                }
                yield type == DOUBLE
                        ? (Object) Decimals.toDouble(number, tokens.scale())
                        : type == STRING && found == VariantType.LONG ? Long.toString(number) : null;
            }
            default -> null;
        };
    }

    private byte[] text() {
        return Arrays.copyOfRange(tokens.text(), tokens.textStart(), tokens.textStart() + tokens.textLength());
    }
}
