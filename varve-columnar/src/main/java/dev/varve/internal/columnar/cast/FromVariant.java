package dev.varve.internal.columnar.cast;

import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static dev.varve.internal.columnar.type.Primitive.VOID;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.ArrayBuilder;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.Temporals;
import dev.varve.internal.variant.Values;
import dev.varve.internal.variant.VariantErrors;
import dev.varve.internal.variant.json.JsonPrinter;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Casts variants to SQL types. The variant null becomes SQL NULL, at any depth, unless the target is VARIANT. */
public final class FromVariant {
    private final BytesVector metadata;
    private final byte[] data;
    private final CastOptions options;
    private final VariantPath path;
    private final int capacity;
    private int row;

    private FromVariant(BinaryVariantVector variants, CastOptions options, VariantPath path) {
        metadata = variants.metadata();
        data = variants.values().data();
        capacity = variants.size();
        this.options = options;
        this.path = path;
    }

    /** Casts each whole variant. {@code path} says where they came from, for the error message. */
    public static Vector cast(BinaryVariantVector variants, DataType type, CastOptions options, VariantPath path) {
        FromVariant cast = new FromVariant(variants, options, path);
        Reader reader = cast.reader(type);
        for (; cast.row < variants.size(); cast.row++) {
            reader.read(
                    variants.isNull(cast.row)
                            ? Values.MISSING
                            : variants.values().start(cast.row));
        }
        return reader.builder.build();
    }

    /**
     * Casts a shredded column of scalars exactly as if each were a variant. A value that cannot be cast becomes NULL;
     * the caller raises {@link #invalidCast} for those rows that a query reaches.
     */
    public static Vector tryCastShredded(Vector column, DataType stored, DataType type, ZoneId zone) {
        if (type == VARIANT) {
            return ToVariant.convert(column, stored);
        }
        if (type.isNested() || type == VOID || !CastRules.canCast(stored, type)) {
            return VectorBuilder.nulls(type, column.size());
        }
        if (type != STRING || !(stored instanceof DecimalType decimal)) {
            return Casts.cast(column, stored, type, new CastOptions(false, zone));
        }
        Vector flat = column.flat();
        Target<?> texts = Target.of(STRING, zone, flat.size());
        for (int row = 0; row < flat.size(); row++) {
            if (flat.isNull(row)) {
                texts.builder.appendNull();
            } else {
                texts.putDecimal(Decimals.get(flat, row, decimal).stripTrailingZeros());
            }
        }
        return texts.builder.build();
    }

    public static VarveException invalidCast(VariantPath path, String json, DataType type) {
        return new VarveException(
                "INVALID_VARIANT_CAST",
                "The value " + VariantErrors.printable(ValueText.excerpt(json)) + " at " + path + " cannot be cast to "
                        + type.sql() + ". Use try_variant_get or TRY_CAST to get NULL for such values instead.");
    }

    /** Appends values of one type, at one depth. */
    private abstract class Reader {
        final VectorBuilder builder;
        private final DataType type;

        Reader(VectorBuilder builder, DataType type) {
            this.builder = builder;
            this.type = type;
        }

        final void read(int offset) {
            if (offset == Values.MISSING || (type != VARIANT && Values.isNull(data, offset))) {
                builder.appendNull();
            } else if (!append(offset)) {
                if (options.failOnError()) {
                    throw invalidCast(path, variantAt(offset).toJson(options.zone()), type);
                }
                builder.appendNull();
            }
        }

        /** Returns false, having appended nothing, if the value cannot be cast. */
        abstract boolean append(int offset);
    }

    private Variant variantAt(int offset) {
        return Variant.of(metadata.data(), metadata.start(row), data, offset);
    }

    private Reader reader(DataType type) {
        return switch (type) {
            case ArrayType array -> arrayReader(array);
            case MapType map -> mapReader(map);
            case StructType struct -> structReader(struct);
            default ->
                type == VARIANT || type == VOID
                        ? untypedReader(type)
                        : new ScalarReader(Target.of(type, options.zone(), capacity), type);
        };
    }

    private Reader untypedReader(DataType type) {
        return new Reader(VectorBuilder.of(type, capacity), type) {
            @Override
            boolean append(int offset) {
                if (builder instanceof VariantVectorBuilder variants) {
                    variants.append(variantAt(offset));
                }
                return type == VARIANT;
            }
        };
    }

    private Reader arrayReader(ArrayType type) {
        Reader element = reader(type.element());
        ArrayBuilder arrays = new ArrayBuilder(element.builder, capacity);
        return new Reader(arrays, type) {
            @Override
            boolean append(int offset) {
                if (!Values.isArray(data, offset)) {
                    return false;
                }
                for (int i = 0, size = Values.size(data, offset); i < size; i++) {
                    element.read(Values.child(data, offset, i));
                }
                arrays.endArray();
                return true;
            }
        };
    }

    private Reader mapReader(MapType type) {
        BytesBuilder keys = new BytesBuilder(capacity);
        Reader value = reader(type.value());
        StructBuilder entries = new StructBuilder(new VectorBuilder[] {keys, value.builder}, capacity);
        ArrayBuilder maps = new ArrayBuilder(entries, capacity);
        return new Reader(maps, type) {
            @Override
            boolean append(int offset) {
                if (!Values.isObject(data, offset)) {
                    return false;
                }
                byte[] names = metadata.data();
                int start = metadata.start(row);
                for (int i = 0, size = Values.size(data, offset); i < size; i++) {
                    int id = Values.fieldId(data, offset, i);
                    keys.append(names, Metadata.keyStart(names, start, id), Metadata.keyLength(names, start, id));
                    value.read(Values.child(data, offset, i));
                    entries.endStruct();
                }
                maps.endArray();
                return true;
            }
        };
    }

    private Reader structReader(StructType type) {
        Reader[] fields = new Reader[type.size()];
        VectorBuilder[] builders = new VectorBuilder[fields.length];
        byte[][] keys = new byte[fields.length][];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = reader(type.field(i).type());
            builders[i] = fields[i].builder;
            keys[i] = type.field(i).name().getBytes(UTF_8);
        }
        StructBuilder structs = new StructBuilder(builders, capacity);
        return new Reader(structs, type) {
            @Override
            boolean append(int offset) {
                if (!Values.isObject(data, offset)) {
                    return false;
                }
                for (int i = 0; i < fields.length; i++) {
                    fields[i].read(Values.field(metadata.data(), metadata.start(row), data, offset, keys[i]));
                }
                structs.endStruct();
                return true;
            }
        };
    }

    private final class ScalarReader extends Reader {
        private final Target<?> target;
        private final boolean toText;
        private final ByteBuilder json = new ByteBuilder();
        private @Nullable JsonPrinter printer;

        ScalarReader(Target<?> target, DataType type) {
            super(target.builder, type);
            this.target = target;
            toText = type == STRING;
        }

        @Override
        boolean append(int offset) {
            VariantType type = Values.type(data, offset);
            return switch (type) {
                case BOOLEAN -> target.putBoolean(Values.getBoolean(data, offset));
                case LONG -> target.putInteger(Values.getLong(data, offset));
                case FLOAT -> target.putFloating(Values.getFloat(data, offset), true);
                case DOUBLE -> target.putFloating(Values.getDouble(data, offset), false);
                case STRING ->
                    target.putText(data, Values.stringStart(data, offset), Values.stringLength(data, offset));
                case BINARY ->
                    target.putBinary(data, Values.stringStart(data, offset), Values.stringLength(data, offset));
                case DECIMAL -> toText ? appendJson(offset) : appendDecimal(offset);
                case DATE -> target.putDatetime(Values.getLong(data, offset), DATE);
                case TIMESTAMP -> target.putDatetime(Values.getLong(data, offset), TIMESTAMP);
                case TIMESTAMP_NTZ -> target.putDatetime(Values.getLong(data, offset), TIMESTAMP_NTZ);
                case TIMESTAMP_NANOS ->
                    target.putDatetime(Math.floorDiv(Values.getLong(data, offset), 1000), TIMESTAMP);
                case TIMESTAMP_NANOS_NTZ ->
                    target.putDatetime(Math.floorDiv(Values.getLong(data, offset), 1000), TIMESTAMP_NTZ);
                case TIME -> appendText(Temporals.format(type, Values.getLong(data, offset), options.zone()));
                case UUID -> appendText(Values.getUuid(data, offset).toString());
                case OBJECT, ARRAY, NULL -> toText && appendJson(offset);
            };
        }

        private boolean appendDecimal(int offset) {
            return Values.isWideDecimal(data, offset)
                    ? target.putDecimal(Values.getDecimal(data, offset))
                    : target.putDecimal(Values.decimalUnscaled(data, offset), Values.decimalScale(data, offset));
        }

        private boolean appendText(String text) {
            byte[] utf8 = text.getBytes(UTF_8);
            return toText && target.putText(utf8, 0, utf8.length);
        }

        private boolean appendJson(int offset) {
            if (printer == null) {
                printer = new JsonPrinter(options.zone());
            }
            json.clear();
            printer.print(metadata.data(), metadata.start(row), data, offset, json);
            return target.putText(json.array(), 0, json.length());
        }
    }
}
