package dev.varve.internal.columnar.parallel;

import dev.varve.internal.columnar.vector.Batch;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs work on all cores. The calling thread takes part, so a small job never waits for another thread to wake. */
public final class Workers {
    public static final int COUNT =
            Math.max(1, Integer.getInteger("varve.threads", Runtime.getRuntime().availableProcessors()));

    /** Room for walking values and expressions nested as deep as the stated limits allow. */
    private static final long STACK_BYTES = 64L << 20;

    private static final ExecutorService POOL = Executors.newCachedThreadPool(Thread.ofPlatform()
            .name("varve-worker")
            .daemon()
            .stackSize(STACK_BYTES)
            .factory());

    private Workers() {}

    /** Runs a task in the background. */
    public static void start(Runnable task) {
        POOL.execute(task);
    }

    /** Runs {@code task} for each index below {@code count}, and rethrows the first failure once all have stopped. */
    public static void forEach(int count, IntConsumer task) {
        AtomicInteger next = new AtomicInteger();
        new Team().run(Math.min(COUNT, count), failed -> {
            for (int index; !failed.getAsBoolean() && (index = next.getAndIncrement()) < count; ) {
                task.accept(index);
            }
        });
    }

    /**
     * Reads a whole stream, without closing it. A worker makes a sink when it gets its first morsel; the sinks are
     * returned, and there is none for an empty stream.
     */
    public static <S extends BatchSink> List<S> drain(Morsels morsels, Cancellation cancellation, Supplier<S> newSink) {
        List<S> sinks = new ArrayList<>();
        int[] handedOut = {0};
        new Team().run(COUNT, failed -> {
            S sink = null;
            while (!failed.getAsBoolean()) {
                Morsel morsel;
                int ordinal;
                synchronized (sinks) {
                    morsel = morsels.next();
                    if (morsel == null) {
                        break;
                    }
                    ordinal = handedOut[0]++;
                    if (sink == null) {
                        sink = newSink.get();
                        sinks.add(sink);
                    }
                }
                sink.startMorsel(ordinal);
                for (Batch batch; !failed.getAsBoolean() && (batch = morsel.next()) != null; ) {
                    cancellation.check();
                    if (batch.size() > 0) {
                        sink.accept(batch);
                    }
                }
            }
            if (sink != null && !failed.getAsBoolean()) {
                sink.finish();
            }
        });
        return sinks;
    }

    /** Throws on this thread what another one caught. */
    public static RuntimeException rethrow(Throwable failure) {
        if (failure instanceof Error error) {
            throw error;
        }
        throw (RuntimeException) failure;
    }

    /** Waits on a monitor that the caller holds, through interrupts: it is about to release what others are using. */
    public static void await(Object monitor, BooleanSupplier condition) {
        boolean interrupted = false;
        while (!condition.getAsBoolean()) {
            try {
                monitor.wait();
            } catch (InterruptedException _) {
                interrupted = true;
            }
        }
        if (interrupted) {
            Thread.currentThread().interrupt();
        }
    }

    /** Threads that share one job. Those that have not begun by the time the caller is done are not waited for. */
    private static final class Team {
        private volatile @Nullable Throwable failure;
        private int running;
        private boolean closed;

        void run(int size, Consumer<BooleanSupplier> job) {
            for (int i = 1; i < size; i++) {
                POOL.execute(() -> work(job));
            }
            work(job);
            awaitOthers();
            if (failure != null) {
                throw rethrow(failure);
            }
        }

        private void work(Consumer<BooleanSupplier> job) {
            synchronized (this) {
                if (closed) {
                    return;
                }
                running++;
            }
            Throwable thrown = null;
            try {
                job.accept(() -> failure != null);
            } catch (RuntimeException | Error e) {
                thrown = e;
            }
            synchronized (this) {
                if (failure == null) {
                    failure = thrown;
                }
                running--;
                notifyAll();
            }
        }

        private synchronized void awaitOthers() {
            closed = true;
            await(this, () -> running == 0);
        }
    }
}
