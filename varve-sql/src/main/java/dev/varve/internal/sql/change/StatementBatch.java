package dev.varve.internal.sql.change;

import dev.varve.internal.delta.Transaction;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.session.Run;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Many changes to one table, as one commit. */
public final class StatementBatch {
    /** One run of a statement. */
    public record Entry(Statement statement, List<Constant> parameters) {}

    private StatementBatch() {}

    /** The number of rows that each entry changed. Null, with nothing changed, unless all change rows of one table. */
    public static long @Nullable [] run(List<Entry> entries, Run run) {
        Name name = onlyTable(entries, run);
        if (name == null) {
            return null;
        }
        boolean onlyAdds = entries.stream()
                .allMatch(entry -> entry.statement() instanceof Statement.Insert insert && !insert.overwrite());
        long[] counts = onlyAdds ? InsertBatch.run(entries, name, run) : null;
        return counts != null ? counts : stepByStep(entries, name, run);
    }

    private static long[] stepByStep(List<Entry> entries, Name name, Run run) {
        try (Transaction transaction = run.namespace().target(name).begin()) {
            long[] counts = entries.stream()
                    .mapToLong(entry -> run.step(entry.statement(), entry.parameters(), transaction))
                    .toArray();
            run.commitIfChanged(transaction, "WRITE", Map.of("mode", "Batch"));
            return counts;
        }
    }

    private static @Nullable Name onlyTable(List<Entry> entries, Run run) {
        Name first = null;
        for (Entry entry : entries) {
            Name name = target(entry.statement());
            if (name == null
                    || (first != null
                            && !name.parts().equals(first.parts())
                            && !location(name, run).equals(location(first, run)))) {
                return null;
            }
            first = first == null ? name : first;
        }
        return first;
    }

    private static String location(Name name, Run run) {
        return run.namespace().locate(name, run.session().schema()).location();
    }

    private static @Nullable Name target(Statement statement) {
        return switch (statement) {
            case Statement.Insert insert -> insert.table();
            case Statement.Update update -> update.target().name();
            case Statement.Delete delete -> delete.target().name();
            case Statement.Merge merge -> merge.target().name();
            default -> null;
        };
    }
}
