package dev.varve.internal.sql.load;

import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.parquet.io.FileInfo;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicLong;

/**
 * Keeps a process's first loads to one of two cores, if they are small. Code that the JIT compiler is still profiling runs
 * many times slower on two threads than on one, since they fight over its counters, and the compiler needs the other core.
 */
final class FirstLoad {
    /** Past about this much text, the second thread repays what it costs at first. */
    private static final long MOST_TEXT_BYTES = 96L << 20;

    private static final int ASSUMED_COMPRESSION = 8;

    /** Java describes itself as a client when it runs without the optimizing compiler, and then profiles nothing. */
    private static final boolean APPLIES =
            Workers.COUNT == 2 && !System.getProperty("java.vm.info", "").contains("client");

    private static final AtomicLong LOADED_BYTES = new AtomicLong();

    private FirstLoad() {}

    /** The rows that come from these files, perhaps as one morsel. */
    static Morsels limit(Morsels rows, List<FileInfo> files) {
        long bytes = 0;
        for (FileInfo file : files) {
            String name = file.path().toLowerCase(Locale.ROOT);
            bytes += file.size() * (name.endsWith(".gz") || name.endsWith(".zst") ? ASSUMED_COMPRESSION : 1);
        }
        return APPLIES && bytes > 0 && LOADED_BYTES.addAndGet(bytes) < MOST_TEXT_BYTES
                ? Morsels.of(1, _ -> Morsel.inOrder(rows))
                : rows;
    }
}
