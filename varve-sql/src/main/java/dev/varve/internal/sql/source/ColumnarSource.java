package dev.varve.internal.sql.source;

import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Source;
import java.util.List;

/** Rows in Parquet files, whose columns are read apart and whose statistics let filters skip. */
interface ColumnarSource extends Source {
    @Override
    default boolean isColumnar() {
        return true;
    }

    @Override
    default List<Expression> usableFilters(Plan.Scan scan) {
        return ScanPredicates.usable(scan);
    }
}
