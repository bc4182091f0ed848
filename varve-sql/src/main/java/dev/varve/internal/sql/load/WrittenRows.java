package dev.varve.internal.sql.load;

import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.parquet.ingest.JsonTextVector;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.execute.Executor;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.session.Run;
import dev.varve.internal.sql.source.RecordSource;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/**
 * Opens a query whose rows all go to the Parquet writer. A variant that it takes unchanged from {@code read_json} or
 * {@code parse_json} stays text until then, since the writer shreds fastest from text and finds the same errors.
 */
public final class WrittenRows {
    private WrittenRows() {}

    public static Morsels open(Bound query, Run run) {
        Plan plan = run.optimize(query);
        return new Executor(run.execution()).open(deferParsing(plan, new HashSet<>(plan.output())));
    }

    /** @param written those of the plan's columns of which every row is written */
    private static Plan deferParsing(Plan plan, Set<Column> written) {
        if (plan instanceof Plan.Scan scan && scan.source() instanceof RecordSource records) {
            for (Column column : scan.output()) {
                if (column.type() == VARIANT && written.contains(column)) {
                    return new Plan.Scan(records.unchecked(), scan.output(), scan.positions(), scan.filters());
                }
            }
        }
        if (!(plan instanceof Plan.Project project)) {
            return plan;
        }
        Set<Column> passedOn = new HashSet<>();
        List<Expression> definitions = new ArrayList<>(project.definitions());
        for (int i = 0; i < definitions.size(); i++) {
            if (written.contains(project.output().get(i))) {
                if (definitions.get(i) instanceof Column column) {
                    passedOn.add(column);
                } else if (Call.is(definitions.get(i), "parse_json")) {
                    definitions.set(
                            i,
                            new Call(
                                    "parse_json",
                                    definitions.get(i).children(),
                                    VARIANT,
                                    arguments -> new JsonTextVector(arguments.bytes(0))));
                }
            }
        }
        return new Plan.Project(deferParsing(project.input(), passedOn), project.output(), definitions);
    }
}
