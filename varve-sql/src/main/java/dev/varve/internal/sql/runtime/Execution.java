package dev.varve.internal.sql.runtime;

import dev.varve.internal.columnar.parallel.Cancellation;
import java.util.ArrayDeque;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** One run of a statement. Closing it releases everything that its operators opened. */
public final class Execution implements AutoCloseable {
    private final Cancellation cancellation;
    private final Settings settings;
    private final ArrayDeque<AutoCloseable> resources = new ArrayDeque<>();
    private final Map<Object, Counters> counters = Collections.synchronizedMap(new IdentityHashMap<>());
    private final Set<String> pipes = ConcurrentHashMap.newKeySet();
    private final boolean measured;

    /** @param measured whether operators count their rows and time, for EXPLAIN ANALYZE */
    public Execution(Settings settings, Cancellation cancellation, boolean measured) {
        this.settings = settings;
        this.cancellation = cancellation;
        this.measured = measured;
    }

    public Cancellation cancellation() {
        return cancellation;
    }

    public Settings settings() {
        return settings;
    }

    public boolean isMeasured() {
        return measured;
    }

    /** The counters of an operator. */
    public Counters counters(Object operator) {
        return counters.computeIfAbsent(operator, _ -> new Counters());
    }

    /** Claims an input that can be read only once. */
    public boolean isFirstToRead(String pipe) {
        return pipes.add(pipe);
    }

    public Reservation reserve() {
        return own(new Reservation(settings.memoryBudget()));
    }

    /** Closes the resource with this run, before those that were opened earlier. */
    public synchronized <T extends AutoCloseable> T own(T resource) {
        resources.push(resource);
        return resource;
    }

    private synchronized @Nullable AutoCloseable latest() {
        return resources.poll();
    }

    @Override
    public void close() {
        for (AutoCloseable resource; (resource = latest()) != null; ) {
            try {
                resource.close();
            } catch (Exception alreadyOver) {
                // Everything owned here is only read from or thrown away, so the statement's outcome stands.
            }
        }
    }
}
