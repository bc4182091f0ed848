package dev.varve.internal.sql.change;

import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** One INSERT INTO for many sets of parameters, as one commit. */
public final class InsertBatch {
    private final Statement.Insert insert;
    private final Run run;
    private final Snapshot table;
    private final List<Batch> gathered = new ArrayList<>();
    private StructBuilder building;

    private InsertBatch(Statement.Insert insert, Run run) {
        this.insert = insert;
        this.run = run;
        table = run.namespace().target(insert.table());
        building = newBuilder();
    }

    /** Whether no run of the statement can depend on an earlier one, and each gives few rows. */
    public static boolean accepts(Statement statement) {
        return statement instanceof Statement.Insert insert
                && !insert.overwrite()
                && insert.query() instanceof Query.Select select
                && (select.from() == null || select.from() instanceof Relation.Values);
    }

    /** Fills in the number of rows that each set gave. */
    public static Result run(Statement.Insert insert, List<List<Constant>> sets, long[] counts, Run run) {
        InsertBatch batch = new InsertBatch(insert, run);
        for (int i = 0; i < counts.length; i++) {
            run.execution().cancellation().check();
            counts[i] = batch.add(run.withParameters(sets.get(i)));
        }
        return run.done(batch.commit());
    }

    private StructBuilder newBuilder() {
        return new StructBuilder(table.schema().children(), Batch.TARGET_ROWS);
    }

    private long add(Run one) {
        long count = 0;
        Morsels rows = one.open(Insert.rows(insert, one));
        for (Morsel morsel; (morsel = rows.next()) != null; ) {
            for (Batch batch; (batch = morsel.next()) != null; count += batch.size()) {
                building.appendRows(batch);
            }
        }
        if (building.size() >= Batch.TARGET_ROWS) {
            gathered.add(building.buildRows());
            building = newBuilder();
        }
        return count;
    }

    private long commit() {
        gathered.add(building.buildRows());
        Iterator<Batch> rest = gathered.iterator();
        try (Transaction transaction = table.begin()) {
            if (run.namespace().reads(insert.table())) {
                transaction.markRead(null);
            }
            transaction.write(
                    Morsels.of(1, only -> () -> rest.hasNext() ? rest.next() : null),
                    run.execution().cancellation());
            run.commitIfChanged(transaction, "WRITE", Map.of("mode", "Append"));
            return gathered.stream().mapToLong(Batch::size).sum();
        }
    }
}
