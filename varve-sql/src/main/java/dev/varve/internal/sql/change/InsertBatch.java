package dev.varve.internal.sql.change;

import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.change.StatementBatch.Entry;
import dev.varve.internal.sql.session.Run;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Many runs of INSERT INTO on one table, as one commit. */
final class InsertBatch {
    /** Rows are written whenever this many bytes of them have gathered. */
    private static final long GATHERED_BYTES =
            Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);

    private final Run run;
    private final Name name;
    private final Snapshot table;
    private final Transaction transaction;
    private final List<Batch> gathered = new ArrayList<>();
    private long gatheredBytes;
    private StructBuilder building;

    private InsertBatch(Run run, Name name, Snapshot table, Transaction transaction) {
        this.run = run;
        this.name = name;
        this.table = table;
        this.transaction = transaction;
        building = newBuilder();
    }

    /** The number of rows that each entry gave. Null, with nothing changed, if one reads the table, and so the others' rows. */
    static long @Nullable [] run(List<Entry> entries, Name name, Run run) {
        Snapshot table = run.namespace().target(name);
        try (Transaction transaction = table.begin()) {
            return new InsertBatch(run, name, table, transaction).addAll(entries);
        }
    }

    private long @Nullable [] addAll(List<Entry> entries) {
        long[] counts = new long[entries.size()];
        for (int from = 0; from < counts.length; from += Batch.TARGET_ROWS) {
            int to = Math.min(counts.length, from + Batch.TARGET_ROWS);
            run.execution().cancellation().check();
            Batch rows = ParameterRows.evaluate(entries.subList(from, to), table.schema(), run);
            if (rows != null) {
                Arrays.fill(counts, from, to, 1);
                add(rows);
                continue;
            }
            for (int i = from; i < to; i++) {
                Run one = run.withParameters(entries.get(i).parameters());
                Bound query = Insert.rows((Statement.Insert) entries.get(i).statement(), one);
                if (run.namespace().reads(name)) {
                    return null;
                }
                counts[i] = add(one.open(query));
            }
        }
        gathered.add(building.buildRows());
        write();
        run.commitIfChanged(transaction, "WRITE", Map.of("mode", "Append"));
        return counts;
    }

    private StructBuilder newBuilder() {
        return new StructBuilder(table.schema().children(), Batch.TARGET_ROWS);
    }

    private long add(Morsels rows) {
        long count = 0;
        for (Morsel morsel; (morsel = rows.next()) != null; ) {
            for (Batch batch; (batch = morsel.next()) != null; count += batch.size()) {
                run.execution().cancellation().check();
                add(batch);
            }
        }
        return count;
    }

    private void add(Batch batch) {
        if (batch.size() > 0) {
            building.appendRows(batch);
        }
        if (building.size() >= Batch.TARGET_ROWS || building.retainedBytes() >= GATHERED_BYTES) {
            gatheredBytes += building.retainedBytes();
            gathered.add(building.buildRows());
            building = newBuilder();
        }
        if (gatheredBytes >= GATHERED_BYTES) {
            write();
        }
    }

    private void write() {
        Iterator<Batch> rest = gathered.iterator();
        transaction.write(
                Morsels.of(1, only -> () -> rest.hasNext() ? rest.next() : null),
                run.execution().cancellation());
        gathered.clear();
        gatheredBytes = 0;
    }
}
