package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.runtime.Store;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The rows of a plan that several scans read and must agree on. The plan runs once, when the first of them opens. */
public final class SharedRows implements Source {
    private final StructType schema;
    private final Plan plan;
    private final List<Integer> positions;
    private final long estimatedRows;
    private @Nullable Execution filledBy;
    private List<Store.Chunk> chunks = List.of();

    /** @param positions where each column of the plan is in the schema */
    public SharedRows(StructType schema, Plan plan, List<Integer> positions) {
        this.schema = schema;
        this.plan = plan;
        this.positions = positions;
        estimatedRows = (long) Plans.estimatedRows(plan);
    }

    public Plan plan() {
        return plan;
    }

    @Override
    public StructType schema() {
        return schema;
    }

    @Override
    public String describe() {
        return "rows computed once";
    }

    @Override
    public long estimatedRows() {
        return estimatedRows;
    }

    @Override
    public synchronized Morsels open(Plan.Scan scan, Execution execution) {
        if (filledBy != execution) {
            Store store = new Store(Expression.types(plan.output()), execution, execution.counters(scan));
            chunks = Streams.collect(new Executor(execution).open(plan), store, execution.cancellation());
            filledBy = execution;
        }
        List<Store.Chunk> stored = chunks;
        int[] columns = Arrays.stream(scan.positions()).map(positions::indexOf).toArray();
        return Morsels.of(
                stored.size(), index -> Morsel.of(stored.get(index).read().project(columns)));
    }
}
