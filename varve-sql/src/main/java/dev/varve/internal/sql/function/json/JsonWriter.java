package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static dev.varve.internal.columnar.type.Primitive.VOID;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.time.DatetimePattern;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.json.JsonText;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntConsumer;
import java.util.function.LongFunction;

/** {@code to_json} of structs, arrays and maps. */
public final class JsonWriter {
    private final ZoneId zone;
    private final boolean skipNullFields;
    private final Map<DataType, DatetimePattern> patterns = new HashMap<>();

    private JsonWriter(FormatOptions options) {
        zone = options.zone();
        skipNullFields = options.isOn("ignoreNullFields", true);
        Map.<DataType, String>of(
                        DATE,
                        "yyyy-MM-dd",
                        TIMESTAMP,
                        "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                        TIMESTAMP_NTZ,
                        "yyyy-MM-dd'T'HH:mm:ss.SSS")
                .forEach((type, usual) -> patterns.put(
                        type, Objects.requireNonNullElseGet(options.pattern(type), () -> new DatetimePattern(usual))));
    }

    public static Expression bind(Invocation call) {
        DataType type = call.type(0);
        if (!type.isNested() && type != VARIANT && type != VOID) {
            throw call.mismatch(
                    "INVALID_JSON_SCHEMA", "it takes a variant, struct, array or map, not " + type.sql() + ".");
        }
        FormatOptions options = new FormatOptions(call, 1);
        JsonWriter writer = new JsonWriter(options);
        Expression compact = call.returns(STRING, arguments -> {
            ByteBuilder json = new ByteBuilder();
            IntConsumer value = writer.printer(arguments.flat(0), type, json);
            return Kernels.eachRow(arguments, new BytesBuilder(arguments.size()), (row, out) -> {
                json.clear();
                value.accept(row);
                out.append(json.array(), 0, json.length());
            });
        });
        return options.isOn("pretty", false) && call.type(0) != VARIANT
                ? Constant.fold(new Call(
                        "pretty",
                        List.of(compact),
                        STRING,
                        JsonStrings.kernel(STRING, null, arguments -> (parser, row) -> JsonStrings.pretty(parser))))
                : compact;
    }

    private IntConsumer printer(Vector vector, DataType type, ByteBuilder out) {
        Vector flat = type == VARIANT ? vector.asVariants().toJson(zone) : vector.flat();
        IntConsumer present = switch (type.storage()) {
            case VARIANT ->
                row -> out.append(
                        flat.asBytes().data(),
                        flat.asBytes().start(row),
                        flat.asBytes().length(row));
            case STRUCT -> struct(flat.asStructs(), (StructType) type, out);
            case ARRAY -> collection(flat.asArrays().compact(), type, out);
            default ->
                patterns.containsKey(type) ? datetime(flat.asLongs(), type, out) : row -> scalar(flat, row, type, out);
        };
        return row -> {
            if (flat.isNull(row)) {
                JsonText.appendNull(out);
            } else {
                present.accept(row);
            }
        };
    }

    private IntConsumer datetime(LongVector values, DataType type, ByteBuilder out) {
        LongFunction<byte[]> printer =
                Objects.requireNonNull(patterns.get(type)).printer(type == TIMESTAMP ? zone : ZoneOffset.UTC);
        long unit = type == DATE ? Datetimes.MICROS_PER_DAY : 1;
        return row -> string(printer.apply(values.get(row) * unit), out);
    }

    private void scalar(Vector flat, int row, DataType type, ByteBuilder out) {
        if (flat instanceof BytesVector bytes) {
            if (type == STRING) {
                JsonText.appendString(out, bytes.data(), bytes.start(row), bytes.length(row));
            } else {
                JsonText.appendBinary(out, bytes.data(), bytes.start(row), bytes.length(row));
            }
        } else if (type == FLOAT) {
            JsonText.appendFloat(out, (float) flat.asDoubles().get(row));
        } else if (type == DOUBLE) {
            JsonText.appendDouble(out, flat.asDoubles().get(row));
        } else if (type instanceof DecimalType decimal) {
            out.appendUtf8(Decimals.get(flat, row, decimal).toString());
        } else if (type == BOOLEAN) {
            JsonText.appendBoolean(out, flat.asLongs().isTrue(row));
        } else if (type.isIntegral()) {
            JsonText.appendLong(out, flat.asLongs().get(row));
        } else {
            string(ValueText.cast(flat.asLongs().get(row), type, zone).getBytes(UTF_8), out);
        }
    }

    private static void string(byte[] utf8, ByteBuilder out) {
        JsonText.appendString(out, utf8, 0, utf8.length);
    }

    private IntConsumer struct(StructVector structs, StructType type, ByteBuilder out) {
        IntConsumer[] fields = new IntConsumer[type.size()];
        Arrays.setAll(fields, i -> printer(structs.field(i), type.field(i).type(), out));
        byte[][] keys = new byte[fields.length][];
        Arrays.setAll(keys, i -> type.field(i).name().getBytes(UTF_8));
        boolean[][] skipped = new boolean[fields.length][];
        Arrays.setAll(skipped, i -> Nulls.copy(skipNullFields ? structs.field(i).nulls() : null, structs.size()));
        return row -> {
            out.appendByte('{');
            int empty = out.length();
            for (int i = 0; i < fields.length; i++) {
                if (!skipped[i][row]) {
                    separate(out, empty);
                    JsonText.appendString(out, keys[i], 0, keys[i].length);
                    out.appendByte(':');
                    fields[i].accept(row);
                }
            }
            out.appendByte('}');
        };
    }

    private IntConsumer collection(ArrayVector arrays, DataType type, ByteBuilder out) {
        IntConsumer item = type instanceof MapType map
                ? entry(arrays.elements().asStructs(), map, out)
                : printer(arrays.elements(), Values.elementOf(type), out);
        return row -> {
            out.appendByte(type instanceof MapType ? '{' : '[');
            int empty = out.length();
            for (int i = arrays.start(row); i < arrays.end(row); i++) {
                separate(out, empty);
                item.accept(i);
            }
            out.appendByte(type instanceof MapType ? '}' : ']');
        };
    }

    private IntConsumer entry(StructVector entries, MapType type, ByteBuilder out) {
        IntConsumer key =
                printer(Casts.cast(entries.field(0), type.key(), STRING, new CastOptions(true, zone)), STRING, out);
        IntConsumer value = printer(entries.field(1), type.value(), out);
        return key.andThen(_ -> out.appendByte(':')).andThen(value);
    }

    private static void separate(ByteBuilder out, int lengthWhenEmpty) {
        if (out.length() > lengthWhenEmpty) {
            out.appendByte(',');
        }
    }
}
