package dev.varve.internal.cli;

import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.parquet.ingest.Progress;
import dev.varve.internal.sql.session.Session;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** One line on a terminal's standard error that shows how far a statement is. A quick statement shows none. */
final class ProgressLine implements AutoCloseable {
    private static final long FIRST_MILLIS = 700;
    private static final long REFRESH_MILLIS = 200;
    private static final int BAR_WIDTH = 16;
    private static final String ERASE = "\r\033[K";

    private final Console console;
    private final Session session;
    private final Progress earlier;
    private final long start = System.nanoTime();
    private final CountDownLatch closed = new CountDownLatch(1);
    private boolean isShown;

    ProgressLine(Console console, Session session) {
        this.console = console;
        this.session = session;
        this.earlier = session.progress();
        if (console.isWatched()) {
            Workers.start(this::refresh);
        }
    }

    private void refresh() {
        try {
            for (long wait = FIRST_MILLIS; !closed.await(wait, TimeUnit.MILLISECONDS); wait = REFRESH_MILLIS) {
                draw();
            }
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    private synchronized void draw() {
        if (closed.getCount() > 0) {
            long nanos = System.nanoTime() - start;
            Progress read = session.progress();
            console.err()
                    .print(ERASE
                            + (read.equals(earlier) ? "Running for " + Amounts.seconds(nanos) : describe(read, nanos)));
            isShown = true;
        }
    }

    private static String describe(Progress read, long nanos) {
        String amounts = Amounts.bytes(read.bytes()) + ", " + Amounts.rows(read.rows()) + ", "
                + Amounts.rate(read.bytes(), nanos);
        if (read.totalBytes() == 0) {
            return amounts;
        }
        int percent = (int) Math.min(100, 100 * read.bytes() / read.totalBytes());
        int filled = percent * BAR_WIDTH / 100;
        return "[" + "#".repeat(filled) + "-".repeat(BAR_WIDTH - filled) + "] " + percent + "% " + amounts;
    }

    @Override
    public synchronized void close() {
        closed.countDown();
        if (isShown) {
            console.err().print(ERASE);
            isShown = false;
        }
    }
}
