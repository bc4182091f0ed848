package dev.varve.jdbc;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.sql.change.StatementBatch;
import dev.varve.internal.sql.client.RowCursor;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.sql.session.Result;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Runs one statement at a time. Any thread may cancel or close it. */
class VarveStatement extends Unwrappable implements Statement {
    final VarveConnection connection;
    private final List<String> batch = new ArrayList<>();
    private volatile Cancellation cancellation = new Cancellation();
    private volatile @Nullable VarveResultSet rows;
    private volatile @Nullable Future<?> deadline;
    private volatile boolean isClosed;
    private Supplier<List<String>> warnings = List::of;
    private long updateCount = -1;
    private long maxRows;
    private int timeoutSeconds;
    private int fetchSize;
    private boolean closesOnCompletion;

    /** Holds the thread that ends statements on time, so that it starts only when a timeout is first set. */
    private static final class Deadlines {
        static final ScheduledThreadPoolExecutor TIMER = new ScheduledThreadPoolExecutor(
                1, Thread.ofPlatform().name("varve-timeouts").daemon().factory());

        static {
            TIMER.setRemoveOnCancelPolicy(true);
        }
    }

    VarveStatement(VarveConnection connection) {
        this.connection = connection;
    }

    static Parsing.Parsed parse(String sql) throws SQLException {
        return Errors.call(() -> Parsing.statement(sql));
    }

    final boolean run(Parsing.Parsed parsed, List<Constant> parameters) throws SQLException {
        return run(
                parsed.statement().isReadOnly(),
                stop -> connection.session().execute(parsed.statement(), parameters, stop));
    }

    /** Returns whether the work gave rows. */
    final boolean run(boolean isReadOnly, Function<Cancellation, Result> work) throws SQLException {
        connection.checkOpen();
        if (isClosed) {
            throw Errors.misuse("The statement is closed.");
        }
        if (!isReadOnly) {
            connection.beforeWrite();
        }
        dropResult();
        warnings = List::of;
        Cancellation stop = new Cancellation();
        cancellation = stop;
        if (timeoutSeconds > 0) {
            VarveException late = new VarveException(
                    Errors.TIMEOUT,
                    "The statement ran past its limit of " + timeoutSeconds + " s and changed nothing.");
            deadline = Deadlines.TIMER.schedule(() -> stop.cancel(late), timeoutSeconds, TimeUnit.SECONDS);
        }
        try {
            Result result = work.apply(stop);
            warnings = result::warnings;
            if (result.hasRows()) {
                rows = new VarveResultSet(this, new RowCursor(result), maxRows);
            } else {
                updateCount = result.rowCount();
            }
            return result.hasRows();
        } catch (VarveException e) {
            throw Errors.translate(e);
        }
    }

    private void dropResult() {
        VarveResultSet open = rows;
        Future<?> pending = deadline;
        rows = null;
        updateCount = -1;
        if (open != null) {
            open.close();
        }
        if (pending != null) {
            pending.cancel(false);
        }
    }

    final void resultClosed(VarveResultSet result) {
        if (closesOnCompletion && result.equals(rows)) {
            close();
        }
    }

    final ResultSet requireRows() throws SQLException {
        VarveResultSet result = rows;
        if (result == null) {
            throw Errors.misuse("The statement ran, but it is not one that gives rows. Use execute or executeUpdate.");
        }
        return result;
    }

    /** A statement that changes a table may report on it in rows, which are dropped here. */
    final long requireCount(Parsing.Parsed parsed) throws SQLException {
        if (rows != null) {
            dropResult();
            if (parsed.statement().isReadOnly()) {
                throw Errors.misuse("The statement gives rows. Use execute or executeQuery.");
            }
        }
        return Math.max(0, updateCount);
    }

    @Override
    public ResultSet executeQuery(String sql) throws SQLException {
        execute(sql);
        return requireRows();
    }

    @Override
    public long executeLargeUpdate(String sql) throws SQLException {
        Parsing.Parsed parsed = parse(sql);
        run(parsed, List.of());
        return requireCount(parsed);
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<String> texts = List.copyOf(batch);
        batch.clear();
        List<Parsing.Parsed> statements = new ArrayList<>();
        try {
            for (String sql : texts) {
                statements.add(parse(sql));
            }
        } catch (SQLException e) {
            throw batchFailure(e, new long[0]);
        }
        return runBatch(statements, Collections.nCopies(texts.size(), List.of()));
    }

    /** As one commit if possible. Otherwise stops at the first failure, which says what was committed before it. */
    final long[] runBatch(List<Parsing.Parsed> statements, List<List<Constant>> sets) throws BatchUpdateException {
        List<StatementBatch.Entry> entries = new ArrayList<>(sets.size());
        for (int i = 0; i < sets.size(); i++) {
            entries.add(new StatementBatch.Entry(statements.get(i).statement(), sets.get(i)));
        }
        long[] counts = new long[sets.size()];
        int done = 0;
        try {
            run(
                    false,
                    stop -> connection.session().change(stop, whole -> {
                        long[] together = StatementBatch.run(entries, whole);
                        if (together == null) {
                            return whole.done(-1);
                        }
                        System.arraycopy(together, 0, counts, 0, counts.length);
                        return whole.done(Arrays.stream(counts).sum());
                    }));
            for (done = updateCount < 0 ? 0 : counts.length; done < counts.length; done++) {
                run(statements.get(done), sets.get(done));
                counts[done] = requireCount(statements.get(done));
            }
            return counts;
        } catch (SQLException e) {
            throw batchFailure(e, Arrays.copyOf(counts, done));
        }
    }

    private static BatchUpdateException batchFailure(SQLException cause, long[] committed) {
        return new BatchUpdateException(cause.getMessage(), cause.getSQLState(), 0, committed, cause);
    }

    static int narrow(long count) {
        return (int) Math.min(count, Integer.MAX_VALUE);
    }

    @Override
    public boolean getMoreResults() {
        dropResult();
        return false;
    }

    @Override
    public void close() {
        isClosed = true;
        cancel();
        dropResult();
        connection.statementClosed(this);
    }

    @Override
    public boolean execute(String sql) throws SQLException {
        return run(parse(sql), List.of());
    }

    @Override
    public boolean execute(String sql, int generatedKeys) throws SQLException {
        return execute(sql);
    }

    @Override
    public int executeUpdate(String sql) throws SQLException {
        return narrow(executeLargeUpdate(sql));
    }

    @Override
    public int executeUpdate(String sql, int generatedKeys) throws SQLException {
        return executeUpdate(sql);
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        batch.add(sql);
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    @Override
    public int[] executeBatch() throws SQLException {
        return Arrays.stream(executeLargeBatch())
                .mapToInt(VarveStatement::narrow)
                .toArray();
    }

    @Override
    public void cancel() {
        cancellation.cancel();
    }

    @Override
    public @Nullable ResultSet getResultSet() {
        return rows;
    }

    @Override
    public int getUpdateCount() {
        return narrow(updateCount);
    }

    @Override
    public long getLargeUpdateCount() {
        return updateCount;
    }

    @Override
    public boolean getMoreResults(int current) {
        return getMoreResults();
    }

    @Override
    public ResultSet getGeneratedKeys() {
        return new VarveResultSet(null, new RowCursor(StructType.of(), List.of()), 0);
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return Errors.chain(warnings.get());
    }

    @Override
    public void clearWarnings() {
        warnings = List::of;
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public int getQueryTimeout() {
        return timeoutSeconds;
    }

    @Override
    public void setQueryTimeout(int seconds) {
        timeoutSeconds = seconds;
    }

    @Override
    public int getMaxRows() {
        return narrow(maxRows);
    }

    @Override
    public void setMaxRows(int limit) {
        maxRows = limit;
    }

    @Override
    public long getLargeMaxRows() {
        return maxRows;
    }

    @Override
    public void setLargeMaxRows(long limit) {
        maxRows = limit;
    }

    @Override
    public int getFetchSize() {
        return fetchSize;
    }

    @Override
    public void setFetchSize(int size) {
        fetchSize = size;
    }

    @Override
    public void closeOnCompletion() {
        closesOnCompletion = true;
    }

    @Override
    public boolean isCloseOnCompletion() {
        return closesOnCompletion;
    }

    @Override
    public int getMaxFieldSize() {
        return 0;
    }

    @Override
    public void setEscapeProcessing(boolean enabled) {}

    @Override
    public int getFetchDirection() {
        return ResultSet.FETCH_FORWARD;
    }

    @Override
    public void setFetchDirection(int hint) {}

    @Override
    public int getResultSetType() {
        return ResultSet.TYPE_FORWARD_ONLY;
    }

    @Override
    public int getResultSetConcurrency() {
        return ResultSet.CONCUR_READ_ONLY;
    }

    @Override
    public int getResultSetHoldability() {
        return ResultSet.HOLD_CURSORS_OVER_COMMIT;
    }

    @Override
    public boolean isPoolable() {
        return false;
    }

    @Override
    public void setPoolable(boolean hint) {}

    @Override
    public void setMaxFieldSize(int bytes) throws SQLException {
        throw Errors.unsupported("setMaxFieldSize");
    }

    @Override
    public void setCursorName(String name) throws SQLException {
        throw Errors.unsupported("setCursorName");
    }

    @Override
    public int executeUpdate(String sql, int[] keyColumns) throws SQLException {
        throw Errors.unsupported("generated keys");
    }

    @Override
    public int executeUpdate(String sql, String[] keyColumns) throws SQLException {
        throw Errors.unsupported("generated keys");
    }

    @Override
    public boolean execute(String sql, int[] keyColumns) throws SQLException {
        throw Errors.unsupported("generated keys");
    }

    @Override
    public boolean execute(String sql, String[] keyColumns) throws SQLException {
        throw Errors.unsupported("generated keys");
    }
}
