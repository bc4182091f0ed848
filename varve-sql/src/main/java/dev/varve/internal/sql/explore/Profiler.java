package dev.varve.internal.sql.explore;

import dev.varve.internal.columnar.parallel.BatchSink;
import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.parquet.read.variant.ShreddedVariantVector;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;

/** Profiles the first column of batches. */
final class Profiler implements BatchSink {
    private static final int SAMPLE_MORSELS = 16;
    private static final long SAMPLE_BYTES = 32L << 20;

    private final PathProfile root;
    private long rows;
    private int order;

    private Profiler(int maxKeys) {
        root = new PathProfile(new PathProfile.Limits(maxKeys));
    }

    /** The paths of all rows, read on all cores. */
    static List<FoundPath> all(String column, Morsels variants, int maxKeys, Cancellation cancellation) {
        Profiler total = new Profiler(maxKeys);
        for (Profiler part : Workers.drain(variants, cancellation, () -> new Profiler(maxKeys))) {
            total.root.merge(part.root);
            total.rows += part.rows;
        }
        return total.finish(column);
    }

    /** The paths of the first rows of the first morsels, which takes a moment however large the table. */
    static List<FoundPath> sample(String column, Morsels variants) {
        Profiler sample = new Profiler(PathProfile.Limits.DEFAULT_KEYS);
        Deque<Morsel> open = new ArrayDeque<>();
        for (Morsel morsel; open.size() < SAMPLE_MORSELS && (morsel = variants.next()) != null; ) {
            open.add(morsel);
        }
        for (long bytes = 0; bytes < SAMPLE_BYTES && !open.isEmpty(); ) {
            Morsel morsel = open.removeFirst();
            Batch batch = morsel.next();
            if (batch != null) {
                sample.accept(batch);
                bytes += batch.column(0).asVariants().binary().retainedBytes();
                open.addLast(morsel);
            }
        }
        return sample.finish(column);
    }

    private List<FoundPath> finish(String column) {
        root.settle();
        return FoundPath.list(column, root, rows);
    }

    @Override
    public void startMorsel(int ordinal) {
        order = ordinal;
    }

    @Override
    public void accept(Batch batch) {
        rows += batch.size();
        VariantVector column = batch.column(0).asVariants();
        if (column instanceof ShreddedVariantVector shredded && shredded.addTo(root.sink(order))) {
            return;
        }
        BinaryVariantVector variants = column.binary();
        BytesVector metadata = variants.metadata();
        BytesVector values = variants.values();
        for (int row = 0; row < batch.size(); row++) {
            if (!values.isNull(row)) {
                root.add(metadata.data(), metadata.start(row), values.data(), values.start(row), order);
            }
        }
    }
}
