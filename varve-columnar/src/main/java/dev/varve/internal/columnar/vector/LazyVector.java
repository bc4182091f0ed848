package dev.varve.internal.columnar.vector;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/**
 * A vector that is read or computed when first used, and then only for the rows that are still selected. Threads may
 * share one only if no {@link Source} is behind it.
 */
public final class LazyVector extends Vector {
    /** Produces a vector's rows on demand. */
    public interface Source {
        /** The given rows, which may repeat and come in any order, or every row for null. */
        Vector read(int @Nullable [] rows);
    }

    private final @Nullable Source source;
    private final @Nullable Vector parent;
    private final @Nullable Selection selection;
    private @Nullable Vector loaded;

    public LazyVector(int size, Source source) {
        super(size);
        this.source = source;
        this.parent = null;
        this.selection = null;
    }

    private LazyVector(Vector parent, Selection selection) {
        super(selection.rows.length);
        this.source = null;
        this.parent = parent;
        this.selection = selection;
    }

    private record Composition(int[] next, int[] composed) {}

    /** Rows shared by the columns of a batch, so that selections are composed once for all of them. */
    private static final class Selection {
        final int[] rows;
        private @Nullable Composition last;

        Selection(int[] rows) {
            this.rows = rows;
        }

        @SuppressWarnings("ReferenceEquality") // The very same selection, not an equal one.
        int[] then(int[] next) {
            Composition known = last;
            if (known == null || known.next != next) {
                known = new Composition(next, Rows.take(rows, next));
                last = known;
            }
            return known.composed;
        }
    }

    /** {@code vector.take(rows)}, put off until it is needed. */
    public static Vector take(Vector vector, int[] rows) {
        return new LazyVector(vector, new Selection(rows));
    }

    static Vector[] takeAll(Vector[] vectors, int[] rows) {
        Selection shared = new Selection(rows);
        Vector[] taken = new Vector[vectors.length];
        for (int i = 0; i < taken.length; i++) {
            taken[i] = new LazyVector(vectors[i], shared);
        }
        return taken;
    }

    @Override
    public Vector load() {
        if (loaded == null) {
            loaded = (source != null ? source.read(null) : read(requireNonNull(parent), requireNonNull(selection).rows))
                    .load();
        }
        return loaded;
    }

    private static Vector read(Vector from, int[] selected) {
        Vector vector = from;
        int[] rows = selected;
        while (vector instanceof LazyVector lazy) {
            if (lazy.loaded != null) {
                return lazy.loaded.take(rows);
            }
            if (lazy.source != null) {
                return lazy.source.read(rows);
            }
            rows = requireNonNull(lazy.selection).then(rows);
            vector = requireNonNull(lazy.parent);
        }
        return vector.take(rows);
    }

    @Override
    public Vector flat() {
        return load().flat();
    }

    @Override
    public Vector take(int[] rows) {
        return take(this, rows);
    }

    @Override
    public boolean isNull(int row) {
        return load().isNull(row);
    }

    @Override
    public boolean @Nullable [] nulls() {
        return load().nulls();
    }

    @Override
    public long retainedBytes() {
        return loaded == null ? 4L * size() : loaded.retainedBytes();
    }
}
