package dev.varve.jdbc;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.client.JavaValues;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.parse.Parsing;
import java.sql.Date;
import java.sql.ParameterMetaData;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A statement that is parsed once. It is planned for each run, when its parameters are known. */
final class VarvePreparedStatement extends ParameterSetters {
    private final Parsing.Parsed parsed;
    private final @Nullable Constant[] parameters;
    private final List<List<Constant>> batch = new ArrayList<>();

    VarvePreparedStatement(VarveConnection connection, String sql) throws SQLException {
        super(connection);
        parsed = parse(sql);
        parameters = new Constant[parsed.parameterCount()];
    }

    @Override
    public void setObject(int index, @Nullable Object value) throws SQLException {
        if (index < 1 || index > parameters.length) {
            throw new SQLException(
                    "There is no parameter " + index + ": the statement has " + parameters.length + ".", "07009");
        }
        Object modern = value instanceof Date date
                ? date.toLocalDate()
                : value instanceof Timestamp time ? time.toInstant() : value;
        parameters[index - 1] = Errors.call(() -> JavaValues.toConstant(modern));
    }

    private List<Constant> values() throws SQLException {
        List<Constant> values = new ArrayList<>(parameters.length);
        for (Constant parameter : parameters) {
            if (parameter == null) {
                throw new SQLException("Parameter " + (values.size() + 1) + " has no value.", "07001");
            }
            values.add(parameter);
        }
        return values;
    }

    @Override
    public ResultSet executeQuery() throws SQLException {
        execute();
        return requireRows();
    }

    @Override
    public long executeLargeUpdate() throws SQLException {
        execute();
        return requireCount(parsed);
    }

    @Override
    public long[] executeLargeBatch() throws SQLException {
        List<List<Constant>> sets = List.copyOf(batch);
        batch.clear();
        return runBatch(Collections.nCopies(sets.size(), parsed), sets);
    }

    /** Null unless the statement is a query whose columns can be known from the parameters set so far. */
    @Override
    public @Nullable ResultSetMetaData getMetaData() throws SQLException {
        if (!(parsed.statement() instanceof Statement.Select select)) {
            return null;
        }
        List<Constant> known = new ArrayList<>();
        for (Constant parameter : parameters) {
            known.add(Objects.requireNonNullElse(parameter, Constant.NULL));
        }
        try {
            return new Columns(connection.session().columnsOf(select.query(), known));
        } catch (VarveException e) {
            if (Arrays.asList(parameters).contains(null)) {
                return null;
            }
            throw Errors.translate(e);
        }
    }

    @Override
    public void addBatch(String sql) throws SQLException {
        throw Errors.misuse("A prepared statement's batch holds parameters, not other statements.");
    }

    @Override
    public boolean execute() throws SQLException {
        return run(parsed, values());
    }

    @Override
    public int executeUpdate() throws SQLException {
        return narrow(executeLargeUpdate());
    }

    @Override
    public void addBatch() throws SQLException {
        batch.add(values());
    }

    @Override
    public void clearBatch() {
        batch.clear();
    }

    @Override
    public void clearParameters() {
        Arrays.fill(parameters, null);
    }

    @Override
    public ParameterMetaData getParameterMetaData() {
        return new Parameters(parameters.length);
    }
}
