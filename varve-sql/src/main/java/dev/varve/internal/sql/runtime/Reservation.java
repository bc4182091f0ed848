package dev.varve.internal.sql.runtime;

import dev.varve.internal.columnar.parallel.Workers;
import java.util.concurrent.atomic.AtomicLong;

/** A share of the memory budget that all statements of the process draw on. */
public final class Reservation implements AutoCloseable {
    private static final AtomicLong IN_USE = new AtomicLong();

    private final long budget;
    private final AtomicLong held = new AtomicLong();

    Reservation(long budget) {
        this.budget = budget;
    }

    /**
     * Records what the owner holds now, and returns whether it may keep it. If not, it should spill. A small holder
     * may always keep its share, since spilling that would free little.
     */
    public boolean resize(long bytes) {
        return IN_USE.addAndGet(bytes - held.getAndSet(bytes)) <= budget || bytes <= budget / (16L * Workers.COUNT);
    }

    /** The most that one worker should hold in one piece. Arrays also bound it, to well under 2 GiB. */
    public long workerShare() {
        return Math.min(budget / (2L * Workers.COUNT), 1L << 29);
    }

    @Override
    public void close() {
        resize(0);
    }
}
