package dev.varve.internal.delta.kernel;

import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Vector;
import io.delta.kernel.data.ArrayValue;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.ColumnarBatch;
import io.delta.kernel.data.MapValue;
import io.delta.kernel.types.ArrayType;
import io.delta.kernel.types.DataType;
import io.delta.kernel.types.MapType;
import io.delta.kernel.types.StructField;
import io.delta.kernel.types.StructType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A range of one of our vectors as Kernel reads it, for the types that occur in actions. */
final class KernelVector implements ColumnVector {
    private final DataType type;
    private final Vector vector;
    private final int start;
    private final int size;
    private final @Nullable KernelVector[] children;
    private @Nullable Vector flat;

    KernelVector(DataType type, Vector vector, int start, int size) {
        this.type = type;
        this.vector = vector;
        this.start = start;
        this.size = size;
        children = new KernelVector[type instanceof StructType struct ? struct.length() : 0];
    }

    /** The fields of a vector of structs, as a batch. */
    static ColumnarBatch batch(StructType schema, Vector structs) {
        List<ColumnVector> columns = new ArrayList<>();
        KernelVector rows = new KernelVector(schema, structs, 0, structs.size());
        for (int ordinal = 0; ordinal < schema.length(); ordinal++) {
            columns.add(rows.getChild(ordinal));
        }
        return new Columns(schema, columns, structs.size());
    }

    private record Columns(StructType schema, List<ColumnVector> columns, int size) implements ColumnarBatch {
        @Override
        public StructType getSchema() {
            return schema;
        }

        @Override
        public ColumnVector getColumnVector(int ordinal) {
            return columns.get(ordinal);
        }

        @Override
        public int getSize() {
            return size;
        }

        @Override
        public ColumnarBatch withDeletedColumnAt(int ordinal) {
            List<StructField> fields = new ArrayList<>(schema.fields());
            List<ColumnVector> kept = new ArrayList<>(columns);
            fields.remove(ordinal);
            kept.remove(ordinal);
            return new Columns(new StructType(fields), kept, size);
        }
    }

    private Vector flat() {
        if (flat == null) {
            flat = vector.flat();
        }
        return flat;
    }

    @Override
    public DataType getDataType() {
        return type;
    }

    @Override
    public int getSize() {
        return size;
    }

    @Override
    public void close() {}

    @Override
    public boolean isNullAt(int row) {
        return vector.isNull(start + row);
    }

    @Override
    public boolean getBoolean(int row) {
        return getLong(row) != 0;
    }

    @Override
    public int getInt(int row) {
        return (int) getLong(row);
    }

    @Override
    public long getLong(int row) {
        return flat().asLongs().get(start + row);
    }

    @Override
    public @Nullable String getString(int row) {
        return (String) Values.get(vector, start + row, Primitive.STRING);
    }

    @Override
    public ColumnVector getChild(int ordinal) {
        KernelVector child = children[ordinal];
        if (child == null) {
            DataType childType = ((StructType) type).at(ordinal).getDataType();
            child = new KernelVector(childType, flat().asStructs().field(ordinal), start, size);
            children[ordinal] = child;
        }
        return child;
    }

    @Override
    public @Nullable ArrayValue getArray(int row) {
        return isNullAt(row) ? null : new Elements(flat().asArrays(), start + row, type);
    }

    @Override
    public @Nullable MapValue getMap(int row) {
        return isNullAt(row) ? null : new Elements(flat().asArrays(), start + row, type);
    }

    private record Elements(ArrayVector arrays, int row, DataType type) implements ArrayValue, MapValue {
        @Override
        public int getSize() {
            return arrays.length(row);
        }

        @Override
        public ColumnVector getElements() {
            return range(((ArrayType) type).getElementType(), arrays.elements());
        }

        @Override
        public ColumnVector getKeys() {
            return range(
                    ((MapType) type).getKeyType(), arrays.elements().asStructs().field(0));
        }

        @Override
        public ColumnVector getValues() {
            return range(
                    ((MapType) type).getValueType(),
                    arrays.elements().asStructs().field(1));
        }

        private ColumnVector range(DataType elementType, Vector elements) {
            return new KernelVector(elementType, elements, arrays.start(row), getSize());
        }
    }
}
