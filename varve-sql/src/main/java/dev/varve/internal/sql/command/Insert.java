package dev.varve.internal.sql.command;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** INSERT. */
final class Insert {
    private Insert() {}

    static Result run(Statement.Insert insert, Run run) {
        Snapshot table = run.namespace().target(insert.table());
        Bound query = run.bind(insert.query());
        List<Expression> values = new ArrayList<>();
        for (Field field : table.schema().fields()) {
            values.add(run.environment()
                    .cast(query.columns().get(values.size()), field.type().nullable()));
        }
        try (Transaction transaction = table.begin()) {
            transaction.write(
                    run.open(Bound.of(query.plan(), table.schema().names(), values)),
                    run.execution().cancellation());
            return run.done(
                    run.commit(transaction, "WRITE", Map.of("mode", "Append")).rowsAdded());
        }
    }
}
