package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.Iterator;
import java.util.List;

/** Gives several rows for each row: the grouping sets of ROLLUP, or the rows of VALUES. */
final class Expansion {
    private Expansion() {}

    static Morsels run(Plan.Expand plan, Morsels input) {
        List<Column> layout = plan.input().output();
        return input.map(morsel -> {
            List<Projection> projections = Lists.map(plan.rows(), row -> new Projection(row, layout));
            return Streams.flatMap(morsel, batch -> {
                if (batch.size() > 1) {
                    return each(projections, batch);
                }
                StructBuilder rows = new StructBuilder(Expression.types(plan.output()), projections.size());
                projections.forEach(projection -> rows.appendRows(projection.apply(batch)));
                return Morsel.of(rows.buildRows());
            });
        });
    }

    /** The batch under each projection in turn. */
    static Morsel each(List<Projection> projections, Batch batch) {
        Iterator<Projection> rest = projections.iterator();
        return () -> rest.hasNext() ? rest.next().apply(batch) : null;
    }
}
