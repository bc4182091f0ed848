package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Prefetch;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.Bytes;
import java.util.List;

/** Hashes of values in key form. */
public final class Hashes {
    static final int OF_NULL = 0x5BD1E995;

    private Hashes() {}

    /** One hash for each row of a vector in key form. */
    public static int[] of(FlatVector keys) {
        return of(keys, new int[keys.size()]);
    }

    /** The same, at the start of an array. */
    static int[] of(FlatVector keys, int[] hashes) {
        int size = keys.size();
        if (keys instanceof LongVector longs) {
            long[] values = longs.values();
            for (int row = 0; row < size; row++) {
                hashes[row] = Bytes.hash(values[row]);
            }
        } else {
            BytesVector bytes = (BytesVector) keys;
            for (int from = 0; from < size; from += Prefetch.ROWS) {
                hashBytes(bytes, from, Math.min(size, from + Prefetch.ROWS), hashes);
            }
        }
        boolean[] nulls = keys.nulls();
        for (int row = 0; nulls != null && row < size; row++) {
            hashes[row] = nulls[row] ? OF_NULL : hashes[row];
        }
        return hashes;
    }

    private static void hashBytes(BytesVector bytes, int from, int to, int[] hashes) {
        bytes.prefetch(from, to);
        for (int row = from; row < to; row++) {
            hashes[row] = Bytes.hash(bytes.data(), bytes.start(row), bytes.length(row));
        }
    }

    /** One hash for each row of some columns, the same however the columns are encoded. */
    public static int[] ofRows(Batch columns, List<DataType> types) {
        int[] combined = types.isEmpty() ? new int[columns.size()] : ofColumn(columns.column(0), types.get(0));
        for (int column = 1; column < types.size(); column++) {
            combine(combined, ofColumn(columns.column(column), types.get(column)));
        }
        return combined;
    }

    static void combine(int[] combined, int[] hashes) {
        for (int row = 0; row < combined.length; row++) {
            combined[row] = Integer.rotateLeft(combined[row], 13) * 0x2C1B3C6D + hashes[row];
        }
    }

    private static int[] ofColumn(Vector column, DataType type) {
        if (column instanceof DictionaryVector encoded && encoded.dictionary().size() < column.size()) {
            return Rows.take(of(Keys.of(encoded.dictionary(), type)), Rows.trim(encoded.ids(), column.size()));
        }
        return of(Keys.of(column, type));
    }
}
