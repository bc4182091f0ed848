package dev.varve.internal.cli;

import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.sql.session.Failures;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Session;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Runs statements in one session, and shows their results, warnings and progress. */
final class Runner implements AutoCloseable {
    private static final long SECONDS_TO_CLEAN_UP = 10;

    private final Session session;
    private final CommonOptions options;
    private final Console console;
    private final Thread onExit = new Thread(this::cancelAndWait);
    private volatile Cancellation cancellation = new Cancellation();
    private volatile CountDownLatch finished = new CountDownLatch(0);

    /** Until it is closed, a signal that ends the process first lets the running statement delete what it wrote. */
    Runner(CommonOptions options, Console console) {
        this.session = new Session(options.warehouse);
        this.options = options;
        this.console = console;
        Runtime.getRuntime().addShutdownHook(onExit);
    }

    Session session() {
        return session;
    }

    long run(String sql) {
        return run(Failures.translate(() -> Parsing.statement(sql)).statement());
    }

    /** Returns how many rows the statement gave, wrote or changed. */
    long run(Statement statement) {
        cancellation = new Cancellation();
        finished = new CountDownLatch(1);
        try (ProgressLine progress = new ProgressLine(console, session);
                Result result = session.execute(statement, List.of(), cancellation)) {
            long rows = result.hasRows()
                    ? new ResultPrinter(options, console, progress::close).print(result)
                    : result.rowCount();
            progress.close();
            for (String warning : result.warnings()) {
                console.say("Warning: " + warning);
            }
            return rows;
        } finally {
            finished.countDown();
        }
    }

    void cancel() {
        cancellation.cancel();
    }

    private void cancelAndWait() {
        cancel();
        try {
            finished.await(SECONDS_TO_CLEAN_UP, TimeUnit.SECONDS);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
    }

    @Override
    public void close() {
        try {
            Runtime.getRuntime().removeShutdownHook(onExit);
        } catch (IllegalStateException alreadyExiting) {
            // The hook is running, and is what ended the statement.
        }
    }
}
