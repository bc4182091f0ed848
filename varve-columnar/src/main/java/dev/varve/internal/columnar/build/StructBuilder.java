package dev.varve.internal.columnar.build;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;
import java.util.List;

/** Builds a {@link StructVector}: append one value to each {@link #field}, then call {@link #endStruct()}. */
public final class StructBuilder extends VectorBuilder {
    private final VectorBuilder[] fields;

    public StructBuilder(List<DataType> types, int capacity) {
        super(capacity);
        fields = new VectorBuilder[types.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = of(types.get(i), capacity);
        }
    }

    public StructBuilder(VectorBuilder[] fields, int capacity) {
        super(capacity);
        this.fields = fields;
    }

    public VectorBuilder field(int index) {
        return fields[index];
    }

    public void endStruct() {
        next();
    }

    /** Appends a batch's rows as structs, which is how batches are concatenated. */
    public void appendRows(Batch batch) {
        Vector[] columns = new Vector[fields.length];
        Arrays.setAll(columns, batch::lazyColumn);
        appendAll(new StructVector(batch.size(), columns, null));
    }

    /** The structs so far, as rows. */
    public Batch buildRows() {
        return new Batch(size, buildFields());
    }

    @Override
    void fillNull(int row) {
        for (VectorBuilder field : fields) {
            field.appendNull();
        }
    }

    @Override
    void appendPresent(Vector source, int row) {
        for (int i = 0; i < fields.length; i++) {
            fields[i].append(((StructVector) source).field(i), row);
        }
        endStruct();
    }

    @Override
    void copyAll(Vector source, int first) {
        for (int i = 0; i < fields.length; i++) {
            fields[i].appendAll(((StructVector) source).maskedField(i));
        }
    }

    @Override
    void resize(int rows) {}

    @Override
    public StructVector build() {
        return new StructVector(size, buildFields(), nulls());
    }

    private Vector[] buildFields() {
        Vector[] built = new Vector[fields.length];
        for (int i = 0; i < built.length; i++) {
            built[i] = fields[i].build();
        }
        return built;
    }

    @Override
    public long retainedBytes() {
        long bytes = capacity;
        for (VectorBuilder field : fields) {
            bytes += field.retainedBytes();
        }
        return bytes;
    }
}
