package dev.varve.internal.sql.runtime;

import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.List;

/** Reads everything lazy in a batch, after which it no longer depends on the thread or the files that it came from. */
public final class Settled {
    private Settled() {}

    public static Batch of(Batch batch, List<DataType> types) {
        Vector[] columns = new Vector[types.size()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = of(batch.column(i), types.get(i));
        }
        return new Batch(batch.size(), columns);
    }

    /** Roughly what a copy of a settled batch would take. */
    static long copiedBytes(Batch settled) {
        long bytes = 0;
        for (int i = 0; i < settled.columnCount(); i++) {
            Vector column = settled.column(i);
            bytes += column instanceof BytesVector slices
                    ? slices.totalLength()
                    : column instanceof DictionaryVector encoded ? encoded.copiedBytes() : column.retainedBytes();
        }
        return bytes;
    }

    private static Vector of(Vector loaded, DataType type) {
        if (type == VARIANT) {
            return loaded.asVariants().binary();
        }
        if (!type.isNested()) {
            return loaded;
        }
        return VectorBuilder.concatenate(type, List.of(loaded));
    }
}
