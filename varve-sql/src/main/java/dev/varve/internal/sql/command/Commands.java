package dev.varve.internal.sql.command;

import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.change.Insert;
import dev.varve.internal.sql.change.Merge;
import dev.varve.internal.sql.change.Optimize;
import dev.varve.internal.sql.change.RowChanges;
import dev.varve.internal.sql.execute.Executor;
import dev.varve.internal.sql.execute.PlanText;
import dev.varve.internal.sql.explore.DescribeVariant;
import dev.varve.internal.sql.export.CopyTo;
import dev.varve.internal.sql.load.CopyInto;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.runtime.OrderedReader;
import dev.varve.internal.sql.runtime.Settings;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.List;
import java.util.Objects;

/** Sends each statement to its command. */
public final class Commands {
    private Commands() {}

    public static Result run(Statement statement, Run run) {
        return switch (statement) {
            case Statement.Select select -> run.rows(run.bind(select.query()));
            case Statement.Insert insert -> Insert.run(insert, run);
            case Statement.CreateTable create -> Tables.create(create, run);
            case Statement.DropTable drop -> Tables.drop(drop, run);
            case Statement.Inspection inspection -> Inspections.run(inspection, run);
            case Statement.DescribeVariant describe -> DescribeVariant.run(describe, run);
            case Statement.CopyInto copy -> CopyInto.run(copy, run);
            case Statement.CopyTo copy -> CopyTo.run(copy, run);
            case Statement.CreateView create -> Views.create(create, run);
            case Statement.DropView drop -> Views.drop(drop, run);
            case Statement.CreateSchema create -> Schemas.create(create, run);
            case Statement.DropSchema drop -> Schemas.drop(drop, run);
            case Statement.Use use -> {
                run.session().use(Catalog.schema(use.schema(), "SCHEMA_NOT_FOUND"));
                yield run.done(0);
            }
            case Statement.Setting setting -> set(setting, run);
            case Statement.Explain explain -> explain(explain, run);
            case Statement.Update update -> RowChanges.update(update, run);
            case Statement.Delete delete -> RowChanges.delete(delete, run);
            case Statement.Truncate truncate -> RowChanges.truncate(truncate, run);
            case Statement.Merge merge -> Merge.run(merge, run);
            case Statement.Optimize optimize -> Optimize.run(optimize, run);
            case Statement.AddColumns add -> Tables.addColumns(add, run);
            case Statement.SetProperties set -> Tables.setProperties(set, run);
            case Statement.UnsetProperties unset -> Tables.unsetProperties(unset, run);
            case Statement.Vacuum vacuum -> Tables.vacuum(vacuum, run);
        };
    }

    private static Result set(Statement.Setting setting, Run run) {
        Settings settings = run.session().settings();
        if (setting.value() != null) {
            settings.set(setting.key(), setting.value());
            return run.done(0);
        }
        return run.rows(
                StructType.of(new Field("key", STRING), new Field("value", STRING)),
                List.of(List.of(
                        setting.key(), Objects.requireNonNullElse(settings.get(setting.key()), "<undefined>"))));
    }

    private static Result explain(Statement.Explain explain, Run run) {
        if (!(explain.statement() instanceof Statement.Select select)) {
            throw new VarveException(
                    "UNSUPPORTED_FEATURE.EXPLAIN", "EXPLAIN takes a query. Explain the statement's SELECT.");
        }
        Plan plan = run.bind(select.query()).optimized(run.environment());
        if (explain.analyze()) {
            OrderedReader rows = new Executor(run.execution()).read(plan);
            while (rows.next() != null) {
                // Only the counters are wanted.
            }
        }
        String text = PlanText.of(plan, explain.analyze() ? run.execution() : null);
        return run.rows(
                StructType.of(new Field("plan", STRING)),
                text.lines().map(List::of).toList());
    }
}
