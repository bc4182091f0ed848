package dev.varve.jdbc;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.session.Session;
import java.sql.DatabaseMetaData;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.sql.SQLWarning;
import java.sql.Statement;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Executor;
import org.jspecify.annotations.Nullable;

/**
 * A session. Every statement commits by itself. Tools that turn auto-commit off as a matter of course are let through
 * with a warning, but a rollback that would have had something to undo fails.
 */
final class VarveConnection extends PlainConnection {
    private final String url;
    private final Session session;
    private final Set<VarveStatement> statements = ConcurrentHashMap.newKeySet();
    private final List<String> warnings = new CopyOnWriteArrayList<>();
    private volatile boolean autoCommit = true;
    private volatile boolean hasWritten;
    private volatile boolean isReadOnly;
    private volatile boolean isClosed;

    VarveConnection(String url, Session session) {
        this.url = url;
        this.session = session;
    }

    Session session() {
        return session;
    }

    void checkOpen() throws SQLException {
        if (isClosed) {
            throw new SQLException("The connection is closed.", "08003");
        }
    }

    /** Called before a statement that may change the warehouse. */
    void beforeWrite() throws SQLException {
        if (isReadOnly) {
            throw new SQLException("The connection is read-only. Call setReadOnly(false) first.", "25006");
        }
        hasWritten = true;
    }

    private <S extends VarveStatement> S track(S statement) throws SQLException {
        checkOpen();
        statements.add(statement);
        return statement;
    }

    void warn(String message) {
        warnings.add(message);
    }

    void statementClosed(VarveStatement statement) {
        statements.remove(statement);
    }

    @Override
    public void setAutoCommit(boolean enabled) throws SQLException {
        checkOpen();
        if (autoCommit && !enabled) {
            hasWritten = false;
            warnings.add("Varve commits each statement by itself, even with auto-commit off.");
        }
        autoCommit = enabled;
    }

    @Override
    public void commit() throws SQLException {
        checkOpen();
        hasWritten = false;
    }

    @Override
    public void rollback() throws SQLException {
        checkOpen();
        if (hasWritten) {
            hasWritten = false;
            throw Errors.unsupported("rollback: each statement has already committed by itself");
        }
    }

    @Override
    public void setSchema(String schema) throws SQLException {
        try {
            session.use(schema);
        } catch (VarveException e) {
            throw Errors.translate(e);
        }
    }

    @Override
    public void close() {
        isClosed = true;
        statements.forEach(VarveStatement::close);
    }

    @Override
    public Statement createStatement() throws SQLException {
        return track(new VarveStatement(this));
    }

    @Override
    public PreparedStatement prepareStatement(String sql) throws SQLException {
        return track(new VarvePreparedStatement(this, sql));
    }

    @Override
    public DatabaseMetaData getMetaData() {
        return new WarehouseMetaData(this, url);
    }

    @Override
    public boolean getAutoCommit() {
        return autoCommit;
    }

    @Override
    public String getSchema() {
        return session.schema();
    }

    @Override
    public void setReadOnly(boolean readOnly) {
        isReadOnly = readOnly;
    }

    @Override
    public boolean isReadOnly() {
        return isReadOnly;
    }

    @Override
    public boolean isClosed() {
        return isClosed;
    }

    @Override
    public boolean isValid(int timeoutSeconds) {
        return !isClosed;
    }

    @Override
    public void abort(Executor executor) {
        executor.execute(this::close);
    }

    @Override
    public @Nullable SQLWarning getWarnings() {
        return Errors.chain(warnings);
    }

    @Override
    public void clearWarnings() {
        warnings.clear();
    }
}
