package dev.varve.internal.parquet.read.page;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import java.util.List;

/** Rearranges vectors of scalars, and keeps their dictionary where it can. A row number of -1 stands for NULL. */
public final class Gather {
    private Gather() {}

    /** Spreads values over the filled slots, with NULL in the others. */
    public static Vector scatter(Vector values, Presence presence, DataType type) {
        if (presence.isFull()) {
            return values;
        }
        int size = presence.size();
        if (presence.count() == 0) {
            return VectorBuilder.nulls(type, size);
        }
        return switch (values) {
            case DictionaryVector encoded
            when nullId(encoded) >= 0 ->
                new DictionaryVector(size, presence.spread(encoded.ids(), nullId(encoded)), encoded.dictionary());
            case BytesVector bytes ->
                new BytesVector(
                        size,
                        bytes.data(),
                        presence.spread(bytes.starts(), 0),
                        presence.spread(bytes.lengths(), 0),
                        nulls(values, presence));
            case LongVector longs -> new LongVector(size, presence.spread(longs.values()), nulls(values, presence));
            case DoubleVector doubles ->
                new DoubleVector(size, presence.spread(doubles.values()), nulls(values, presence));
            default -> take(values, presence.spread(Rows.range(0, presence.count()), -1), type);
        };
    }

    private static boolean[] nulls(Vector values, Presence presence) {
        boolean[] nulls = requireNonNull(presence.nulls());
        boolean[] own = values.nulls();
        if (own != null) {
            int[] slots = presence.slots();
            for (int i = 0; i < slots.length; i++) {
                nulls[slots[i]] = own[i];
            }
        }
        return nulls;
    }

    public static Vector take(Vector values, int[] rows, DataType type) {
        if (values.size() == 0) {
            return VectorBuilder.nulls(type, rows.length);
        }
        int[] chosen = new int[rows.length];
        if (values instanceof DictionaryVector encoded && nullId(encoded) >= 0) {
            int nullId = nullId(encoded);
            int[] ids = encoded.ids();
            for (int i = 0; i < rows.length; i++) {
                int missing = rows[i] >> 31;
                chosen[i] = (ids[rows[i] & ~missing] & ~missing) | (nullId & missing);
            }
            return new DictionaryVector(rows.length, chosen, encoded.dictionary());
        }
        boolean[] nulls = new boolean[rows.length];
        int missing = 0;
        for (int i = 0; i < rows.length; i++) {
            chosen[i] = Math.max(rows[i], 0);
            nulls[i] = rows[i] < 0;
            missing |= rows[i];
        }
        return Nulls.mask(values.take(chosen), missing < 0 ? nulls : null);
    }

    private static int nullId(DictionaryVector vector) {
        int last = vector.dictionary().size() - 1;
        return vector.dictionary().isNull(last) ? last : -1;
    }

    public static Vector concatenate(List<Vector> parts, DataType type) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        Vector dictionary = DictionaryVector.commonDictionary(parts);
        if (dictionary == null) {
            return VectorBuilder.concatenate(type, parts);
        }
        int size = 0;
        for (Vector part : parts) {
            size += part.size();
        }
        int[] ids = new int[size];
        int position = 0;
        for (Vector part : parts) {
            System.arraycopy(((DictionaryVector) part).ids(), 0, ids, position, part.size());
            position += part.size();
        }
        return new DictionaryVector(size, ids, dictionary);
    }
}
