package dev.varve.internal.sql.runtime;

import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import java.util.ArrayDeque;
import java.util.List;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads a stream's batches in order for one consumer, while other cores work a bounded way ahead on later morsels.
 * An error surfaces when the consumer reaches its place. The batches are {@linkplain Settled settled} and never empty.
 */
public final class OrderedReader implements Morsel, AutoCloseable {
    private static final int MOST_BATCHES_AHEAD = 32;
    private static final long MOST_BYTES_AHEAD =
            Math.min(Runtime.getRuntime().maxMemory() / (32L * Workers.COUNT), 64L << 20);

    private final Morsels morsels;
    private final List<DataType> types;
    private final Cancellation cancellation;
    private final ArrayDeque<Slot> slots = new ArrayDeque<>();
    private final Object dispensing = new Object();

    /** The first morsel, which the consumer reads itself: a small result involves no other thread. */
    private @Nullable Morsel first;

    private int reads;
    private int running;
    private volatile boolean closed;

    /** A morsel that a worker is reading. */
    private static final class Slot {
        final ArrayDeque<Batch> batches = new ArrayDeque<>();
        long bytes;
        boolean done;

        @Nullable
        Throwable failure;
    }

    public OrderedReader(Morsels morsels, List<DataType> types, Cancellation cancellation) {
        this.morsels = morsels;
        this.types = types;
        this.cancellation = cancellation;
    }

    @Override
    public @Nullable Batch next() {
        if (reads++ == 0) {
            first = morsels.next();
        }
        while (first != null) {
            if (reads == 2) {
                startWorkers();
            }
            Batch batch = read(first);
            if (batch == null) {
                first = null;
            } else if (batch.size() > 0) {
                return batch;
            }
            reads++;
        }
        if (reads == 2) {
            reads++;
            startWorkers();
        }
        return takeAhead();
    }

    private @Nullable Batch read(Morsel morsel) {
        cancellation.check();
        Batch batch = morsel.next();
        return batch == null || batch.size() == 0 ? batch : Settled.of(batch, types);
    }

    private void startWorkers() {
        Morsel second = morsels.next();
        if (second == null) {
            return;
        }
        Slot slot = new Slot();
        synchronized (this) {
            slots.add(slot);
            running = Workers.COUNT;
        }
        for (int i = 0; i < Workers.COUNT; i++) {
            boolean takesSecond = i == 0;
            Workers.start(() -> {
                boolean more = !takesSecond || produce(slot, () -> second);
                while (more) {
                    more = produceNext();
                }
                update(() -> running--);
            });
        }
    }

    private boolean produceNext() {
        Slot slot = new Slot();
        await(() -> slots.size() < 2 * Workers.COUNT);
        return produce(slot, () -> {
            synchronized (dispensing) {
                update(() -> slots.add(slot));
                return closed ? null : morsels.next();
            }
        });
    }

    /** Returns whether there may be more morsels to read. */
    private boolean produce(Slot slot, Supplier<@Nullable Morsel> source) {
        try {
            Morsel morsel = source.get();
            for (Batch next; morsel != null && !closed && (next = read(morsel)) != null; ) {
                Batch batch = next;
                if (batch.size() > 0) {
                    update(() -> {
                        slot.batches.add(batch);
                        slot.bytes += batch.retainedBytes();
                    });
                    await(() -> slot.batches.size() < MOST_BATCHES_AHEAD && slot.bytes < MOST_BYTES_AHEAD);
                }
            }
            return morsel != null && !closed;
        } catch (RuntimeException | Error e) {
            slot.failure = e;
            return false;
        } finally {
            update(() -> slot.done = true);
        }
    }

    private synchronized @Nullable Batch takeAhead() {
        while (true) {
            await(() -> slots.isEmpty()
                    ? running == 0
                    : slots.peek().done || !slots.peek().batches.isEmpty());
            cancellation.check();
            Slot head = slots.peek();
            if (head == null || closed) {
                return null;
            }
            notifyAll();
            Batch batch = head.batches.poll();
            if (batch != null) {
                head.bytes = head.batches.isEmpty() ? 0 : head.bytes - batch.retainedBytes();
                return batch;
            }
            if (head.failure != null) {
                throw Workers.rethrow(head.failure);
            }
            slots.poll();
        }
    }

    private synchronized void update(Runnable change) {
        change.run();
        notifyAll();
    }

    private synchronized void await(BooleanSupplier condition) {
        Workers.await(this, () -> closed || condition.getAsBoolean());
    }

    /** Returns once no worker is using the stream. */
    @Override
    public synchronized void close() {
        closed = true;
        notifyAll();
        Workers.await(this, () -> running == 0);
    }
}
