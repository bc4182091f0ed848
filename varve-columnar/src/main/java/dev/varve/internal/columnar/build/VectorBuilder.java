package dev.varve.internal.columnar.build;

import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Grows one vector. A builder copies what it is given, so its result keeps no source alive. */
public abstract class VectorBuilder {
    private boolean @Nullable [] nulls;
    int size;
    int capacity;

    VectorBuilder(int capacity) {
        this.capacity = capacity;
    }

    public static VectorBuilder of(DataType type, int capacity) {
        return switch (type.storage()) {
            case LONG -> new LongBuilder(capacity);
            case DOUBLE -> new DoubleBuilder(capacity);
            case DECIMAL -> new DecimalBuilder(((DecimalType) type).scale(), capacity);
            case BYTES -> new BytesBuilder(capacity);
            case ARRAY ->
                new ArrayBuilder(
                        of(type instanceof MapType map ? map.entry() : ((ArrayType) type).element(), capacity),
                        capacity);
            case STRUCT -> new StructBuilder(type.children(), capacity);
            case VARIANT -> new VariantVectorBuilder(capacity);
        };
    }

    /** A copy of the pieces, one after the other, that wastes no space. */
    public static Vector concatenate(DataType type, List<Vector> pieces) {
        if (type instanceof StructType) {
            return concatenateStructs(type.children(), pieces);
        }
        List<Vector> flats = new ArrayList<>(pieces.size());
        int rows = 0;
        long bytes = 0;
        for (Vector piece : pieces) {
            Vector flat = piece.flat();
            flats.add(flat);
            rows = Math.addExact(rows, flat.size());
            bytes += flat instanceof BytesVector slices ? slices.totalLength() : 0;
        }
        VectorBuilder all = of(type, rows);
        if (all instanceof BytesBuilder slices) {
            slices.reserveBytes(bytes);
        }
        for (Vector flat : flats) {
            all.appendAll(flat);
        }
        return all.build();
    }

    /** A field that is known to be NULL throughout, as that for a deferred cast's failures nearly always is, is not copied. */
    private static Vector concatenateStructs(List<DataType> types, List<Vector> pieces) {
        StructBuilder outline = new StructBuilder(List.of(), 0);
        List<StructVector> structs = new ArrayList<>();
        for (Vector piece : pieces) {
            structs.add(piece.asStructs());
            outline.appendAll(structs.getLast());
        }
        Vector[] fields = new Vector[types.size()];
        for (int i = 0; i < fields.length; i++) {
            int index = i;
            fields[i] = areConstantNull(StructVector.fields(structs, i))
                    ? nulls(types.get(i), outline.size())
                    : concatenate(
                            types.get(i),
                            structs.stream()
                                    .map(piece -> piece.maskedField(index))
                                    .toList());
        }

        return new StructVector(outline.size(), fields, outline.nulls());
    }

    public static boolean areConstantNull(List<Vector> loaded) {
        for (Vector vector : loaded) {
            if (vector.size() > 0 && !(vector.isConstant() && vector.isNull(0))) {
                return false;
            }
        }
        return true;
    }

    /** A vector of NULLs. */
    public static Vector nulls(DataType type, int size) {
        VectorBuilder one = of(type, 1);
        one.appendNull();
        return DictionaryVector.constant(one.build(), size);
    }

    public final int size() {
        return size;
    }

    public final void appendNull() {
        int row = next();
        markNull(row);
        fillNull(row);
    }

    /** Copies one row. The source should be flat when this is called in a loop. */
    public final void append(Vector source, int row) {
        if (source.isNull(row)) {
            appendNull();
        } else if (source.load() instanceof DictionaryVector encoded) {
            appendPresent(encoded.dictionary(), encoded.ids()[row]);
        } else {
            appendPresent(source.load(), row);
        }
    }

    public final void appendAll(Vector source) {
        Vector flat = source.flat();
        int count = flat.size();
        int first = size;
        reserve(count);
        copyAll(flat, first);
        boolean[] sourceNulls = flat.nulls();
        if (sourceNulls != null) {
            System.arraycopy(sourceNulls, 0, nullFlags(), first, count);
        }
        size = first + count;
    }

    /** The vector so far. It shares this builder's arrays, and stays valid if more is appended. */
    public abstract Vector build();

    public abstract long retainedBytes();

    /** Appends a row, which is not NULL, of a flat vector. */
    abstract void appendPresent(Vector source, int row);

    /** Writes every row of a flat vector from {@code first} on. There is room for them. */
    abstract void copyAll(Vector source, int first);

    abstract void resize(int rows);

    /** Gives a NULL row whatever placeholder the layout needs. */
    void fillNull(int row) {}

    /** Makes room for one more row and returns its number. */
    final int next() {
        if (size == capacity) {
            reserve(1);
        }
        return size++;
    }

    final boolean @Nullable [] nulls() {
        return nulls;
    }

    private void reserve(int more) {
        int needed = Math.addExact(size, more);
        if (needed > capacity) {
            capacity = Math.max(needed, capacity + (capacity < 1 << 20 ? capacity : capacity >> 1) + 8);
            resize(capacity);
            if (nulls != null) {
                nulls = Arrays.copyOf(nulls, capacity);
            }
        }
    }

    private void markNull(int row) {
        nullFlags()[row] = true;
    }

    private boolean[] nullFlags() {
        if (nulls == null) {
            nulls = new boolean[capacity];
        }
        return nulls;
    }
}
