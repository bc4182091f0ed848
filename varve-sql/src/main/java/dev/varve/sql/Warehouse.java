package dev.varve.sql;

import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.client.JavaValues;
import dev.varve.internal.sql.client.RowCursor;
import dev.varve.internal.sql.client.WarmUp;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.load.TableAppender;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * A folder of Delta tables, and a session on it.
 *
 * <pre>{@code
 * Warehouse warehouse = Warehouse.open(Path.of("varve-warehouse"));
 * warehouse.execute("CREATE TABLE IF NOT EXISTS events (data VARIANT)");
 * warehouse.execute("COPY INTO events FROM 'logs' FILEFORMAT = JSON");
 * try (Cursor rows = warehouse.query("SELECT data FROM events WHERE data:user.id::INT = ?", 7)) {
 *     while (rows.next()) {
 *         Variant event = rows.get(0, Variant.class);
 *     }
 * }
 * }</pre>
 *
 * <p>Each instance has its own current schema, settings and temporary views. Threads may share one, and any number of
 * instances and processes may use one folder. It holds nothing that must be closed. Each statement is one commit, and
 * each failure is a {@link dev.varve.error.VarveException}.
 */
public final class Warehouse {
    private final Session session;

    private Warehouse(Session session) {
        this.session = session;
    }

    /** Opens a folder, which is created when the first table is. */
    public static Warehouse open(Path folder) {
        WarmUp.startForSession();
        return new Warehouse(new Session(folder));
    }

    /**
     * Runs a statement and streams its rows. The caller closes the cursor.
     *
     * @param parameters a value for each {@code ?}, of a class that {@link Cursor#get(int)} lists
     */
    public Cursor query(String sql, @Nullable Object... parameters) {
        return new RowCursor(run(sql, parameters));
    }

    /** Runs a statement to its end, and returns how many rows it wrote, changed or gave. For its warnings, use {@link #query}. */
    public long execute(String sql, @Nullable Object... parameters) {
        try (Result result = run(sql, parameters)) {
            long rows = result.hasRows() ? 0 : result.rowCount();
            for (Batch batch; (batch = result.next()) != null; ) {
                rows += batch.size();
            }
            return rows;
        }
    }

    /** Opens an appender on a table that exists. The name is as in SQL, such as {@code logs.events}. */
    public Appender appender(String table) {
        return new TableAppender(session, Parsing.name(table));
    }

    private Result run(String sql, @Nullable Object[] parameters) {
        List<Constant> constants = new ArrayList<>();
        // Java passes a lone null as the array itself.
        for (Object parameter : Objects.requireNonNullElse(parameters, new Object[1])) {
            constants.add(JavaValues.toConstant(parameter));
        }
        return session.execute(sql, constants, new Cancellation());
    }
}
