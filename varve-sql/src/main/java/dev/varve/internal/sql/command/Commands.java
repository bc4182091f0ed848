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
        if (statement instanceof Statement.Select select) {
            return run.rows(run.bind(select.query()));
        }
        if (statement instanceof Statement.Insert insert) {
            return Insert.run(insert, run);
        }
        if (statement instanceof Statement.CreateTable create) {
            return Tables.create(create, run);
        }
        if (statement instanceof Statement.DropTable drop) {
            return Tables.drop(drop, run);
        }
        if (statement instanceof Statement.Inspection inspection) {
            return Inspections.run(inspection, run);
        }
        if (statement instanceof Statement.DescribeVariant describe) {
            return DescribeVariant.run(describe, run);
        }
        if (statement instanceof Statement.CopyInto copy) {
            return CopyInto.run(copy, run);
        }
        if (statement instanceof Statement.CopyTo copy) {
            return CopyTo.run(copy, run);
        }
        if (statement instanceof Statement.CreateView create) {
            return Views.create(create, run);
        }
        if (statement instanceof Statement.DropView drop) {
            return Views.drop(drop, run);
        }
        if (statement instanceof Statement.CreateSchema create) {
            return Schemas.create(create, run);
        }
        if (statement instanceof Statement.DropSchema drop) {
            return Schemas.drop(drop, run);
        }
        if (statement instanceof Statement.Use use) {
            run.session().use(Catalog.schema(use.schema(), "SCHEMA_NOT_FOUND"));
            return run.done(0);
        }
        if (statement instanceof Statement.Setting setting) {
            return set(setting, run);
        }
        return statement instanceof Statement.Explain explain ? explain(explain, run) : change(statement, run);
    }

    private static Result change(Statement statement, Run run) {
        if (statement instanceof Statement.Update update) {
            return RowChanges.update(update, run);
        }
        if (statement instanceof Statement.Delete delete) {
            return RowChanges.delete(delete, run);
        }
        if (statement instanceof Statement.Truncate truncate) {
            return RowChanges.truncate(truncate, run);
        }
        if (statement instanceof Statement.Merge merge) {
            return Merge.run(merge, run);
        }
        if (statement instanceof Statement.Optimize optimize) {
            return Optimize.run(optimize, run);
        }
        if (statement instanceof Statement.AddColumns add) {
            return Tables.addColumns(add, run);
        }
        if (statement instanceof Statement.SetProperties set) {
            return Tables.setProperties(set, run);
        }
        if (statement instanceof Statement.UnsetProperties unset) {
            return Tables.unsetProperties(unset, run);
        }
        return Tables.vacuum((Statement.Vacuum) statement, run);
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
