package dev.varve.internal.columnar.vector;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Structs as one vector per field. A field may be lazy, and what it holds under a NULL struct is arbitrary. */
public final class StructVector extends FlatVector {
    private final Vector[] fields;

    public StructVector(int size, Vector[] fields, boolean @Nullable [] nulls) {
        super(size, nulls);
        this.fields = fields;
    }

    public static StructVector of(Vector... fields) {
        return new StructVector(fields[0].size(), fields, null);
    }

    /** One field of each of some vectors, loaded. */
    public static List<Vector> fields(List<? extends Vector> structs, int index) {
        List<Vector> fields = new ArrayList<>(structs.size());
        for (Vector vector : structs) {
            fields.add(vector.asStructs().field(index).load());
        }
        return fields;
    }

    /** A field for copying: NULL where the struct is, since what lies there may be large. */
    public Vector maskedField(int index) {
        return Nulls.mask(fields[index], nulls());
    }

    public int fieldCount() {
        return fields.length;
    }

    /** The field as stored: possibly lazy, and not masked by this vector's NULLs. */
    public Vector field(int index) {
        return fields[index];
    }

    @Override
    public StructVector take(int[] rows) {
        return new StructVector(rows.length, LazyVector.takeAll(fields, rows), takeNulls(rows));
    }

    @Override
    public StructVector withNulls(boolean @Nullable [] nulls) {
        return new StructVector(size(), fields, nulls);
    }

    @Override
    public long retainedBytes() {
        long bytes = size();
        for (Vector field : fields) {
            bytes += field.retainedBytes();
        }
        return bytes;
    }
}
