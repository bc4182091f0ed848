package dev.varve.internal.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.chunk.BytesLeaf;
import dev.varve.internal.parquet.chunk.Group;
import dev.varve.internal.parquet.chunk.Leaf;
import dev.varve.internal.parquet.chunk.Node;
import dev.varve.internal.parquet.chunk.NumberLeaf;
import dev.varve.internal.parquet.chunk.Repeated;
import dev.varve.internal.parquet.shred.ShapeSample;
import dev.varve.internal.parquet.shred.ShreddedPath;
import dev.varve.internal.parquet.shred.Shredding;
import dev.varve.internal.parquet.shred.VariantShredder;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Builds the writer for each type. */
final class FieldWriters {
    private final WriteOptions options;
    private final Map<List<String>, ShapeSample> samples;

    /** Variants without a sample are not shredded. */
    FieldWriters(WriteOptions options, Map<List<String>, ShapeSample> samples) {
        this.options = options;
        this.samples = samples;
    }

    static List<String> extend(List<String> path, String name) {
        List<String> longer = new ArrayList<>(path);
        longer.add(name);
        return longer;
    }

    static List<Node> nodes(FieldWriter[] writers) {
        List<Node> nodes = new ArrayList<>();
        for (FieldWriter writer : writers) {
            nodes.add(writer.node);
        }
        return nodes;
    }

    FieldWriter[] forFields(List<String> parent, StructType struct) {
        if (struct.size() == 0) {
            throw new VarveException(
                    "EMPTY_SCHEMA_NOT_SUPPORTED_FOR_DATASOURCE",
                    "Parquet cannot store a struct or row without fields.");
        }
        FieldWriter[] writers = new FieldWriter[struct.size()];
        for (int i = 0; i < writers.length; i++) {
            Field field = struct.field(i);
            writers[i] = create(parent, field.name(), field.type(), field.nullable());
        }
        return writers;
    }

    private FieldWriter create(List<String> parent, String name, DataType type, boolean optional) {
        List<String> path = extend(parent, name);
        FieldWriter writer = switch (type.storage()) {
            case LONG, DOUBLE -> new Numbers(path, type, new NumberLeaf(name, optional, type));
            case BYTES, DECIMAL -> new Slices(path, type, BytesLeaf.of(name, optional, type));
            case STRUCT -> {
                FieldWriter[] fields = forFields(path, (StructType) type);
                yield new Structs(path, type, Group.of(name, optional, nodes(fields)), fields);
            }
            case ARRAY -> createRepeated(path, name, type, optional);
            case VARIANT -> createVariant(path, name, optional);
        };
        Integer fieldId = options.fieldIds().get(path);
        if (fieldId != null) {
            writer.node.setFieldId(fieldId);
        }
        if (writer.node instanceof Leaf leaf
                && parent.isEmpty()
                && options.bloomFilters().contains(name)) {
            leaf.addBloomFilter();
        }
        return writer;
    }

    private FieldWriter createRepeated(List<String> path, String name, DataType type, boolean optional) {
        if (type instanceof MapType map) {
            FieldWriter key = create(path, "key", map.key(), false);
            FieldWriter value = create(path, "value", map.value(), true);
            return new Lists(path, type, Repeated.map(name, optional, key.node, value.node), key, value);
        }
        FieldWriter element = create(path, "element", ((ArrayType) type).element(), true);
        return new Lists(path, type, Repeated.list(name, optional, element.node), element);
    }

    private FieldWriter createVariant(List<String> path, String name, boolean optional) {
        ShapeSample sample = samples.get(path);
        VariantShredder shredder =
                new VariantShredder(name, optional, sample == null ? Shredding.NONE : sample.plan(options.shredding()));
        for (ShreddedPath scalar : shredder.scalarPaths()) {
            if (!options.bloomFilters().isEmpty()
                    && options.bloomFilters().contains(scalar.path().toString())) {
                scalar.typed().addBloomFilter();
            }
        }
        return new Variants(path, shredder);
    }

    private static final class Numbers extends FieldWriter {
        private final NumberLeaf leaf;
        private long[] longs = {};
        private double @Nullable [] doubles;

        Numbers(List<String> path, DataType type, NumberLeaf leaf) {
            super(path, type, leaf);
            this.leaf = leaf;
        }

        @Override
        void bindValues(Vector flat) {
            if (flat instanceof DoubleVector floating) {
                doubles = floating.values();
            } else {
                longs = flat.asLongs().values();
            }
        }

        @Override
        long writeValue(int row, int slot) {
            if (doubles != null) {
                leaf.addFloating(slot, doubles[row]);
            } else {
                leaf.add(slot, longs[row]);
            }
            return Long.BYTES;
        }
    }

    private static final class Slices extends FieldWriter {
        private final BytesLeaf leaf;
        private @Nullable Vector values;

        Slices(List<String> path, DataType type, BytesLeaf leaf) {
            super(path, type, leaf);
            this.leaf = leaf;
        }

        @Override
        void bindValues(Vector flat) {
            values = flat;
        }

        @Override
        long writeValue(int row, int slot) {
            if (values instanceof BytesVector bytes) {
                leaf.add(slot, bytes.data(), bytes.start(row), bytes.length(row));
                return Long.BYTES + (long) bytes.length(row);
            }
            leaf.addDecimal(slot, requireNonNull(values).asDecimals().get(row));
            return 3L * Long.BYTES;
        }
    }

    private static final class Structs extends FieldWriter {
        private final FieldWriter[] fields;

        Structs(List<String> path, DataType type, Group group, FieldWriter[] fields) {
            super(path, type, group);
            this.fields = fields;
        }

        @Override
        void bindValues(Vector flat) {
            for (int i = 0; i < fields.length; i++) {
                fields[i].bind(flat.asStructs().field(i));
            }
        }

        @Override
        long writeValue(int row, int slot) {
            node.mark(slot);
            long bytes = 0;
            for (FieldWriter field : fields) {
                bytes += field.write(row, slot);
            }
            return bytes;
        }

        @Override
        void addStatistics(long rows, List<ColumnStatistics> statistics) {
            for (FieldWriter field : fields) {
                field.addStatistics(rows, statistics);
            }
        }
    }

    /** Arrays, with one part, and maps, with two. */
    private static final class Lists extends FieldWriter {
        private final Repeated list;
        private final FieldWriter[] parts;
        private @Nullable ArrayVector arrays;

        Lists(List<String> path, DataType type, Repeated list, FieldWriter... parts) {
            super(path, type, list);
            this.list = list;
            this.parts = parts;
        }

        @Override
        void bindValues(Vector flat) {
            arrays = flat.asArrays().compact();
            Vector elements = arrays.elements();
            for (int i = 0; i < parts.length; i++) {
                parts[i].bind(type instanceof MapType ? elements.asStructs().field(i) : elements);
            }
        }

        @Override
        long writeValue(int row, int slot) {
            ArrayVector source = requireNonNull(arrays);
            long bytes = 1;
            for (int element = source.start(row); element < source.end(row); element++) {
                int elementSlot = list.nextElement();
                for (FieldWriter part : parts) {
                    bytes += part.write(element, elementSlot);
                }
            }
            list.endList(slot);
            return bytes;
        }
    }

    private static final class Variants extends FieldWriter {
        private final VariantShredder shredder;

        Variants(List<String> path, VariantShredder shredder) {
            super(path, Primitive.VARIANT, shredder.node());
            this.shredder = shredder;
        }

        @Override
        void bindValues(Vector flat) {
            shredder.bind(flat);
        }

        @Override
        long writeValue(int row, int slot) {
            return shredder.write(row, slot);
        }

        @Override
        void addStatistics(long rows, List<ColumnStatistics> statistics) {
            super.addStatistics(rows, statistics);
            for (ShreddedPath scalar : shredder.scalarPaths()) {
                if (!scalar.isInArray()) {
                    Leaf typed = scalar.typed();
                    statistics.add(new ColumnStatistics(
                            path,
                            scalar.path(),
                            typed.dataType(),
                            rows - typed.presentInFile(),
                            typed.lowerBound(),
                            typed.upperBound(),
                            scalar.untyped().presentInFile() == 0));
                }
            }
        }
    }
}
