package dev.varve.internal.columnar.cast;

import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.FLOAT;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DecimalVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Scalars;
import dev.varve.internal.variant.Utf8;
import dev.varve.internal.variant.VariantWriter;
import dev.varve.variant.VariantType;
import java.util.function.IntConsumer;

/** Turns SQL values into variants. Structs and maps become objects, and a NULL inside one the variant null. */
public final class ToVariant {
    private final VariantWriter writer = new VariantWriter();

    private ToVariant() {}

    public static BinaryVariantVector convert(Vector vector, DataType type) {
        ToVariant converter = new ToVariant();
        Vector flat = vector.flat();
        IntConsumer write = converter.present(flat, type);
        VariantVectorBuilder variants = new VariantVectorBuilder(flat.size());
        for (int row = 0; row < flat.size(); row++) {
            if (flat.isNull(row)) {
                variants.appendNull();
                continue;
            }
            converter.writer.reset();
            write.accept(row);
            variants.append(converter.writer);
        }
        return variants.build();
    }

    private IntConsumer nullable(Vector vector, DataType type) {
        Vector flat = vector.flat();
        IntConsumer present = present(flat, type);
        return row -> {
            if (flat.isNull(row)) {
                Scalars.appendNull(writer.scalar());
            } else {
                present.accept(row);
            }
        };
    }

    private IntConsumer present(Vector flat, DataType type) {
        return switch (type.storage()) {
            case LONG -> row -> writeLong(((LongVector) flat).get(row), type);
            case DOUBLE ->
                type == FLOAT
                        ? row -> Scalars.appendFloat(writer.scalar(), (float) ((DoubleVector) flat).get(row))
                        : row -> Scalars.appendDouble(writer.scalar(), ((DoubleVector) flat).get(row));
            case DECIMAL -> row -> Scalars.appendDecimal(writer.scalar(), ((DecimalVector) flat).get(row));
            case BYTES -> row -> writeBytes((BytesVector) flat, row, type);
            case VARIANT -> {
                BytesVector metadata = flat.asVariants().binary().metadata();
                BytesVector values = flat.asVariants().binary().values();
                yield row ->
                        writer.appendVariant(metadata.data(), metadata.start(row), values.data(), values.start(row));
            }
            case STRUCT -> struct(flat.asStructs(), (StructType) type);
            case ARRAY ->
                type instanceof MapType map
                        ? map(flat.asArrays().compact(), map)
                        : array(flat.asArrays().compact(), (ArrayType) type);
        };
    }

    private void writeLong(long value, DataType type) {
        ByteBuilder out = writer.scalar();
        if (type instanceof DecimalType decimal) {
            Scalars.appendDecimal(out, value, decimal.scale());
        } else if (type.isDatetime()) {
            Scalars.appendTemporal(
                    out,
                    type == DATE
                            ? VariantType.DATE
                            : type == TIMESTAMP ? VariantType.TIMESTAMP : VariantType.TIMESTAMP_NTZ,
                    value);
        } else if (type == BOOLEAN) {
            Scalars.appendBoolean(out, value != 0);
        } else {
            Scalars.appendLong(out, value);
        }
    }

    private void writeBytes(BytesVector bytes, int row, DataType type) {
        if (type == BINARY) {
            Scalars.appendBinary(writer.scalar(), bytes.data(), bytes.start(row), bytes.length(row));
        } else {
            requireText(bytes, row);
            Scalars.appendString(writer.scalar(), bytes.data(), bytes.start(row), bytes.length(row));
        }
    }

    /** A STRING can hold any bytes, but a variant that did would be refused when it is read back. */
    private static void requireText(BytesVector bytes, int row) {
        if (!Utf8.isValid(bytes.data(), bytes.start(row), bytes.length(row))) {
            throw new VarveException(
                    "INVALID_UTF8_STRING", "A variant's strings must be valid UTF-8. Cast this one to BINARY first.");
        }
    }

    private IntConsumer array(ArrayVector arrays, ArrayType type) {
        IntConsumer element = nullable(arrays.elements(), type.element());
        return row -> {
            writer.beginArray();
            for (int i = arrays.start(row), end = arrays.end(row); i < end; i++) {
                element.accept(i);
            }
            writer.endArray();
        };
    }

    private IntConsumer map(ArrayVector maps, MapType type) {
        StructVector entries = maps.elements().asStructs();
        Vector keys = entries.field(0).flat();
        IntConsumer value = nullable(entries.field(1), type.value());
        return row -> {
            writer.beginObject();
            for (int i = maps.start(row), end = maps.end(row); i < end; i++) {
                BytesVector names = (BytesVector) keys;
                requireText(names, i);
                writer.key(names.data(), names.start(i), names.length(i));
                value.accept(i);
            }
            writer.endObject();
        };
    }

    private IntConsumer struct(StructVector structs, StructType type) {
        int[] keys = new int[type.size()];
        IntConsumer[] fields = new IntConsumer[keys.length];
        for (int i = 0; i < keys.length; i++) {
            keys[i] = writer.keys().pin(type.field(i).name().getBytes(UTF_8));
            fields[i] = nullable(structs.field(i), type.field(i).type());
        }
        return row -> {
            writer.beginObject();
            for (int i = 0; i < keys.length; i++) {
                writer.key(keys[i]);
                fields[i].accept(row);
            }
            writer.endObject();
        };
    }
}
