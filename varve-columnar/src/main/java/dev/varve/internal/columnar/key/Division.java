package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/**
 * Copies the rows of some batches into one batch for each of several parts, keeping their order. Each column is read
 * once from start to end, so a part's strings come to lie together and are later read without a cache miss.
 */
public final class Division {
    public static final int PART_BITS = 5;
    public static final int PARTS = 1 << PART_BITS;

    private final List<Batch> batches = new ArrayList<>();

    /** For each row of each batch: its place in its part, above that part's number. */
    private final List<int[]> destinations = new ArrayList<>();

    private final int[] sizes = new int[PARTS];

    /** Takes over the array, which is exactly a part's number for each row. */
    public void add(Batch batch, int[] parts) {
        for (int row = 0; row < parts.length; row++) {
            parts[row] |= sizes[parts[row]]++ << PART_BITS;
        }
        batches.add(batch);
        destinations.add(parts);
    }

    /** The parts, some of which may be empty. */
    public Batch[] split(List<DataType> types) {
        Vector[][] columns = new Vector[PARTS][types.size()];
        for (int column = 0; column < types.size(); column++) {
            List<Vector> pieces = new ArrayList<>(batches.size());
            for (Batch batch : batches) {
                pieces.add(batch.column(column));
            }
            IntFunction<Vector> parts = split(pieces, types.get(column));
            for (int part = 0; part < PARTS; part++) {
                columns[part][column] = parts.apply(part);
            }
        }
        Batch[] parts = new Batch[PARTS];
        Arrays.setAll(parts, part -> new Batch(sizes[part], columns[part]));
        return parts;
    }

    private IntFunction<Vector> split(List<Vector> pieces, DataType type) {
        if (VectorBuilder.areConstantNull(pieces)) {
            return part -> VectorBuilder.nulls(type, sizes[part]);
        }
        Vector dictionary = DictionaryVector.commonDictionary(pieces);
        if (dictionary != null && isWorthKeeping(dictionary, pieces)) {
            int[][] ids = ints(pieces, piece -> ((DictionaryVector) piece).ids());
            return part -> new DictionaryVector(sizes[part], ids[part], dictionary);
        }
        pieces.replaceAll(Vector::flat);
        return switch (type.storage()) {
            case LONG -> longs(pieces);
            case BYTES -> bytes(pieces);
            case STRUCT -> structs(pieces, type.children());
            default -> others(pieces, type);
        };
    }

    /** Every part keeps all of a dictionary alive, and is charged for it. */
    private static boolean isWorthKeeping(Vector dictionary, List<Vector> pieces) {
        long saved = -PARTS * dictionary.retainedBytes();
        for (int i = 0; i < pieces.size() && saved < 0; i++) {
            saved += ((DictionaryVector) pieces.get(i)).copiedBytes();
        }
        return saved >= 0;
    }

    private int[][] ints(List<Vector> pieces, Function<Vector, int[]> values) {
        int[][] parts = new int[PARTS][];
        Arrays.setAll(parts, part -> new int[sizes[part]]);
        for (int i = 0; i < pieces.size(); i++) {
            scatter(values.apply(pieces.get(i)), destinations.get(i), parts);
        }
        return parts;
    }

    private static void scatter(int[] values, int[] to, int[][] parts) {
        for (int row = 0; row < to.length; row++) {
            parts[to[row] & (PARTS - 1)][to[row] >>> PART_BITS] = values[row];
        }
    }

    private IntFunction<Vector> longs(List<Vector> pieces) {
        long[][] parts = new long[PARTS][];
        Arrays.setAll(parts, part -> new long[sizes[part]]);
        for (int i = 0; i < pieces.size(); i++) {
            scatter(pieces.get(i).asLongs().values(), destinations.get(i), parts);
        }
        boolean[] @Nullable [] nulls = nulls(pieces);
        return part -> new LongVector(sizes[part], parts[part], nulls[part]);
    }

    private static void scatter(long[] values, int[] to, long[][] parts) {
        for (int row = 0; row < to.length; row++) {
            parts[to[row] & (PARTS - 1)][to[row] >>> PART_BITS] = values[row];
        }
    }

    private IntFunction<Vector> bytes(List<Vector> pieces) {
        int[][] lengths = ints(pieces, piece -> piece.asBytes().lengths());
        BytesVector[] parts = new BytesVector[PARTS];
        boolean[] @Nullable [] nulls = nulls(pieces);
        Arrays.setAll(parts, part -> BytesVector.withRoomFor(lengths[part], nulls[part]));
        for (int i = 0; i < pieces.size(); i++) {
            scatter(pieces.get(i).asBytes(), destinations.get(i), parts);
        }
        return part -> parts[part];
    }

    private static void scatter(BytesVector values, int[] to, BytesVector[] parts) {
        values.prefetch(0, Math.min(to.length, Batch.TARGET_ROWS));
        for (int row = 0; row < to.length; row++) {
            BytesVector part = parts[to[row] & (PARTS - 1)];
            int start = part.start(to[row] >>> PART_BITS);
            System.arraycopy(values.data(), values.start(row), part.data(), start, values.length(row));
        }
    }

    private IntFunction<Vector> structs(List<Vector> pieces, List<DataType> types) {
        List<IntFunction<Vector>> fields = new ArrayList<>();
        for (DataType type : types) {
            fields.add(split(StructVector.fields(pieces, fields.size()), type));
        }
        boolean[] @Nullable [] nulls = nulls(pieces);
        return part -> {
            Vector[] own = new Vector[fields.size()];
            Arrays.setAll(own, i -> fields.get(i).apply(part));
            return new StructVector(sizes[part], own, nulls[part]);
        };
    }

    private boolean[] @Nullable [] nulls(List<Vector> pieces) {
        boolean[] @Nullable [] parts = new boolean[PARTS][];
        for (int i = 0; i < pieces.size(); i++) {
            boolean[] nulls = pieces.get(i).nulls();
            int[] to = destinations.get(i);
            for (int row = 0; nulls != null && row < to.length; row++) {
                if (nulls[row]) {
                    int part = to[row] & (PARTS - 1);
                    parts[part] = parts[part] == null ? new boolean[sizes[part]] : parts[part];
                    parts[part][to[row] >>> PART_BITS] = true;
                }
            }
        }
        return parts;
    }

    private IntFunction<Vector> others(List<Vector> pieces, DataType type) {
        List<Buckets> divided = new ArrayList<>();
        for (int[] to : destinations) {
            int[] parts = new int[to.length];
            Arrays.setAll(parts, row -> to[row] & (PARTS - 1));
            divided.add(Buckets.of(parts, parts.length, PARTS));
        }
        return part -> {
            List<Vector> own = new ArrayList<>();
            for (int i = 0; i < pieces.size(); i++) {
                own.add(pieces.get(i).take(divided.get(i).rowsOf(part)));
            }
            return VectorBuilder.concatenate(type, own);
        };
    }
}
