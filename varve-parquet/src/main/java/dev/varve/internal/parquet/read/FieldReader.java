package dev.varve.internal.parquet.read;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LazyVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.ColumnMapping;
import dev.varve.internal.parquet.read.column.Item;
import dev.varve.internal.parquet.read.column.LeafValues;
import dev.varve.internal.parquet.read.column.Sized;
import dev.varve.internal.parquet.read.column.Window;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.page.Gather;
import dev.varve.internal.parquet.read.page.LeafTypes;
import dev.varve.internal.parquet.read.page.ListRanges;
import dev.varve.internal.parquet.read.variant.ShreddedVariantVector;
import dev.varve.internal.parquet.read.variant.VariantNode;
import java.time.ZoneOffset;
import java.util.List;

/** Reads one field of a table from a file, lazily at every level. */
abstract class FieldReader {
    private static final CastOptions STRICT = new CastOptions(true, ZoneOffset.UTC);

    /** The field in each of a window's {@code size} slots. */
    abstract Vector read(Window window, int size);

    /** The reader of a field of a group, which is all NULL if the file lacks it. */
    static FieldReader of(SchemaNode group, DataType type, ColumnMapping mapping) {
        SchemaNode node = mapping.findIn(group);
        return node == null ? constant(VectorBuilder.nulls(type, 1).flat()) : of(Shape.ofField(node), type, mapping);
    }

    static FieldReader constant(Vector value) {
        return new FieldReader() {
            @Override
            Vector read(Window window, int size) {
                return DictionaryVector.constant(value, size);
            }
        };
    }

    private static FieldReader of(Shape shape, DataType type, ColumnMapping mapping) {
        Shape.Kind kind = shape.kind();
        if (type == Primitive.VARIANT && kind == Shape.Kind.STRUCT) {
            return new Variants(VariantNode.root(shape.node()));
        }
        if (type instanceof StructType && kind == Shape.Kind.STRUCT) {
            return new Structs(shape.node(), type.children(), mapping);
        }
        if ((type instanceof ArrayType && kind == Shape.Kind.LIST)
                || (type instanceof MapType && kind == Shape.Kind.MAP)) {
            return new Lists(shape, type.children(), mapping);
        }
        if (kind == Shape.Kind.LEAF && canRead(shape.type(), type)) {
            return new Scalars(shape.node(), type);
        }
        throw new VarveException(
                "PARQUET_COLUMN_DATA_TYPE_MISMATCH",
                "The column " + shape.node().path() + " is stored as "
                        + shape.type().sql() + ", not as " + type.sql() + ". Read it with a schema that fits.");
    }

    /** Whether a stored type may stand for another. A number that does not fit is an error when it is read. */
    static boolean canRead(DataType stored, DataType type) {
        if (stored.isIntegral() || stored instanceof DecimalType) {
            return type instanceof DecimalType
                    || (stored.isIntegral() && (type.isIntegral() || type == Primitive.DOUBLE));
        }
        return stored.equals(type)
                || (stored == Primitive.FLOAT && type == Primitive.DOUBLE)
                || (stored == Primitive.BINARY && type == Primitive.STRING)
                || (stored == Primitive.STRING && type == Primitive.BINARY)
                || (stored.isDatetime() && type == Primitive.TIMESTAMP_NTZ)
                || (stored == Primitive.TIMESTAMP_NTZ && type == Primitive.TIMESTAMP);
    }

    /** A reader that does nothing until its vector is used. */
    private abstract static class Lazy extends FieldReader {
        abstract Vector load(Window window, int size);

        @Override
        final Vector read(Window window, int size) {
            return new LazyVector(
                    size,
                    rows -> rows == null
                            ? load(window, size)
                            : load(window, size).take(rows));
        }
    }

    private static final class Variants extends FieldReader {
        private final VariantNode root;

        Variants(VariantNode root) {
            this.root = root;
        }

        @Override
        Vector read(Window window, int size) {
            return new ShreddedVariantVector(window, root);
        }
    }

    private static final class Scalars extends Lazy {
        private final SchemaNode leaf;
        private final DataType type;
        private final Item item;

        Scalars(SchemaNode leaf, DataType type) {
            this.leaf = leaf;
            this.type = type;
            this.item = new Item(Item.Kind.COLUMN, leaf, type);
        }

        @Override
        Vector load(Window window, int size) {
            return window.get(item, () -> {
                LeafValues read = window.read(leaf);
                Vector values = window.convert(leaf, read.values(), this::convert, type);
                return Sized.of(Gather.scatter(values, read.presence(), type));
            });
        }

        private Vector convert(Vector stored) {
            return Casts.cast(LeafTypes.normalize(stored, leaf), LeafTypes.typeOf(leaf), type, STRICT);
        }
    }

    private static final class Structs extends Lazy {
        private final SchemaNode group;
        private final FieldReader[] fields;

        Structs(SchemaNode group, List<DataType> types, ColumnMapping mapping) {
            this.group = group;
            this.fields = new FieldReader[types.size()];
            for (int i = 0; i < fields.length; i++) {
                fields[i] = of(group, types.get(i), mapping.children().get(i));
            }
        }

        @Override
        Vector load(Window window, int size) {
            return new StructVector(size, readAll(fields, window, size), window.nulls(group));
        }
    }

    private static final class Lists extends Lazy {
        private final Shape shape;
        private final FieldReader[] children;

        Lists(Shape shape, List<DataType> types, ColumnMapping mapping) {
            this.shape = shape;
            this.children = new FieldReader[types.size()];
            for (int i = 0; i < children.length; i++) {
                children[i] = FieldReader.of(
                        shape.child(i), types.get(i), mapping.children().get(i));
            }
        }

        @Override
        Vector load(Window window, int size) {
            ListRanges ranges = window.ranges(requireNonNull(shape.repeated()));
            Vector[] parts = readAll(children, window, ranges.elementCount());
            return new ArrayVector(
                    size,
                    ranges.starts(),
                    ranges.lengths(),
                    parts.length == 1 ? parts[0] : StructVector.of(parts),
                    shape.isBareList() ? null : window.nulls(shape.node()));
        }
    }

    static Vector[] readAll(FieldReader[] readers, Window window, int size) {
        Vector[] vectors = new Vector[readers.length];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = readers[i].read(window, size);
        }
        return vectors;
    }
}
