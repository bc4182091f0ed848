package dev.varve.internal.sql.client;

import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.sql.function.Functions;
import dev.varve.internal.sql.parse.Parsing;
import java.util.concurrent.atomic.AtomicBoolean;

/** Loads on a spare core what nearly every first statement needs, while the caller is still getting ready. */
public final class WarmUp {
    private static final AtomicBoolean STARTED = new AtomicBoolean();

    private WarmUp() {}

    public static void start() {
        if (Workers.COUNT > 1 && !STARTED.getAndSet(true)) {
            Workers.start(WarmUp::run);
        }
    }

    private static void run() {
        Parsing.statement("SELECT v:a.b::STRING AS c, count(*) FROM t WHERE v:d::INT > 1 GROUP BY 1 ORDER BY 2 DESC");
        Functions.families();
        try {
            com.github.luben.zstd.util.Native.load();
        } catch (LinkageError reportedOnUse) {
            // The first statement that needs the codec meets the same failure, and has a user to tell.
        }
    }
}
