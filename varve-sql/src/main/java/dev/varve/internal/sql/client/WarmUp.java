package dev.varve.internal.sql.client;

import com.github.luben.zstd.util.Native;
import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.parquet.io.MemoryStorage;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.function.Functions;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Session;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;

/**
 * Uses a spare core, once in a process, to load the code that first statements need. Loading it takes several times as
 * long as a small query does.
 */
public final class WarmUp {
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private static final String WRITE = """
            CREATE TABLE t AS SELECT parse_json(concat('{"id":', id * id, ',"name":"name-', id, '","part":{"kind":"k', id % 3, '"}}')) AS v
            FROM range(200)""";

    private static final String READ = """
            SELECT v:part.kind::STRING AS k, count(*) AS n, sum(v:id::BIGINT), count(DISTINCT v:name::STRING) FROM t
            WHERE v:part.kind::STRING = 'k1' AND v:name::STRING LIKE '%m%' AND v:id::BIGINT IS NOT NULL
            GROUP BY 1 ORDER BY n DESC, k LIMIT 5""";

    private WarmUp() {}

    /** For a process that runs one command: only what that can use before it gets there itself. */
    public static void startForOneCommand() {
        start(() -> {
            Parsing.statement(READ);
            Functions.families();
            Native.load();
        });
    }

    /** For a program that may go on to run many statements. */
    public static void startForSession() {
        start(WarmUp::rehearse);
    }

    private static void start(Runnable work) {
        if (Workers.COUNT > 1 && !STARTED.getAndSet(true)) {
            Workers.start(() -> {
                try {
                    work.run();
                } catch (LinkageError | VarveException reportedOnUse) {
                    // A statement that needs the same code meets the same failure, and has a user to tell.
                }
            });
        }
    }

    /** Writes and queries a small table that exists only in memory, and returns the number of rows found. */
    static int rehearse() {
        Native.load();
        Session session = new Session(new Catalog(new MemoryStorage(), Path.of("/varve-warm-up")));
        session.execute(WRITE).close();
        int rows = 0;
        try (Result result = session.execute(READ)) {
            for (Batch batch; (batch = result.next()) != null; ) {
                rows += batch.size();
            }
        }
        return rows;
    }
}
