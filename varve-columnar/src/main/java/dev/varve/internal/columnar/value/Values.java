package dev.varve.internal.columnar.value;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.build.ArrayBuilder;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.build.DoubleBuilder;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.variant.Variant;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Single values as Java objects, for literals and for code that is not hot.
 *
 * <p>BOOLEAN is a Boolean; integers, dates, timestamps and intervals are Longs; FLOAT and DOUBLE are Doubles; a decimal
 * is a BigDecimal, STRING a String, BINARY a byte array and VARIANT a {@link Variant}. An array is a List, a struct the
 * List of its fields, and a map a List of key and value structs.
 */
public final class Values {
    private Values() {}

    public static @Nullable Object get(Vector vector, int row, DataType type) {
        Vector loaded = vector.load();
        if (loaded instanceof DictionaryVector encoded) {
            return get(encoded.dictionary(), encoded.ids()[row], type);
        }
        if (loaded.isNull(row)) {
            return null;
        }
        if (type instanceof DecimalType decimal) {
            return Decimals.get(loaded, row, decimal);
        }
        return switch (type.storage()) {
            case LONG, DECIMAL ->
                type == BOOLEAN
                        ? (Object) loaded.asLongs().isTrue(row)
                        : (Object) loaded.asLongs().get(row);
            case DOUBLE -> loaded.asDoubles().get(row);
            case BYTES ->
                type == STRING ? loaded.asBytes().string(row) : loaded.asBytes().copy(row);
            case VARIANT -> loaded.asVariants().binary().get(row);
            case ARRAY -> {
                ArrayVector arrays = loaded.asArrays();
                List<@Nullable Object> elements = new ArrayList<>(arrays.length(row));
                DataType element = elementOf(type);
                for (int i = arrays.start(row); i < arrays.end(row); i++) {
                    elements.add(get(arrays.elements(), i, element));
                }
                yield elements;
            }
            case STRUCT -> {
                List<@Nullable Object> fields = new ArrayList<>();
                for (Field field : ((StructType) type).fields()) {
                    fields.add(get(loaded.asStructs().field(fields.size()), row, field.type()));
                }
                yield fields;
            }
        };
    }

    public static void append(VectorBuilder builder, @Nullable Object value, DataType type) {
        if (value == null) {
            builder.appendNull();
        } else if (type instanceof DecimalType decimal) {
            if (!Decimals.append(builder, (BigDecimal) value, decimal)) {
                throw Decimals.outOfRange(value, decimal);
            }
        } else {
            switch (builder) {
                case LongBuilder longs ->
                    longs.append(value instanceof Boolean flag ? (flag ? 1 : 0) : ((Number) value).longValue());
                case DoubleBuilder doubles ->
                    doubles.append(type == FLOAT ? ((Number) value).floatValue() : ((Number) value).doubleValue());
                case BytesBuilder bytes ->
                    bytes.append(value instanceof String text ? text.getBytes(UTF_8) : (byte[]) value);
                case VariantVectorBuilder variants -> variants.append((Variant) value);
                case ArrayBuilder arrays -> {
                    DataType element = elementOf(type);
                    for (Object item : (List<?>) value) {
                        append(arrays.elements(), item, element);
                    }
                    arrays.endArray();
                }
                case StructBuilder structs -> {
                    List<Field> fields = ((StructType) type).fields();
                    for (int i = 0; i < fields.size(); i++) {
                        append(
                                structs.field(i),
                                ((List<?>) value).get(i),
                                fields.get(i).type());
                    }
                    structs.endStruct();
                }
                default -> {}
            }
        }
    }

    /** A flat vector of the values. */
    public static Vector vector(DataType type, List<? extends @Nullable Object> values) {
        VectorBuilder builder = VectorBuilder.of(type, values.size());
        for (Object value : values) {
            append(builder, value, type);
        }
        return builder.build();
    }

    /** A batch of rows, each the list of its columns' values. */
    public static Batch batch(StructType schema, List<? extends List<? extends @Nullable Object>> rows) {
        StructBuilder builder = new StructBuilder(schema.children(), rows.size());
        for (Object row : rows) {
            append(builder, row, schema);
        }
        return builder.buildRows();
    }

    /** What the {@link ArrayVector} of an array or map type holds. */
    public static DataType elementOf(DataType type) {
        return type instanceof MapType map ? map.entry() : ((ArrayType) type).element();
    }
}
