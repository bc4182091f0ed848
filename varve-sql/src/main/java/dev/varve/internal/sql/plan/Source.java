package dev.varve.internal.sql.plan;

import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.variant.VariantPath;
import java.util.List;
import java.util.function.Supplier;

/** Something that a query reads rows from: a table, some files, a table function. */
public interface Source {
    StructType schema();

    /** How many of the schema's columns a star lists. The others, such as a row's file, must be named. */
    default int visibleColumns() {
        return schema().size();
    }

    /** What EXPLAIN calls it. */
    String describe();

    long estimatedRows();

    /**
     * Batches of the scan's columns, in its order. The scan's filters only allow rows to be left out: they are applied
     * again above.
     */
    Morsels open(Plan.Scan scan, Execution execution);

    /** Those of the scan's filters that this source skips data by. */
    default List<Expression> usableFilters(Plan.Scan scan) {
        return List.of();
    }

    /**
     * This source for a query that reads only these paths of its VARIANT columns. It may leave out the rest of them, and
     * divide its rows to suit the work, which is far more if the query may take whole objects or arrays.
     */
    default Source forPaths(List<VariantPath> paths, boolean takesContainers) {
        return this;
    }

    /** Whether it is stored by column, so that reading some columns and later others costs no more than reading all. */
    default boolean isColumnar() {
        return false;
    }

    /** Whether one statement can find other rows each time it opens this source, as a recursive query does. */
    default boolean changesAsItIsRead() {
        return false;
    }

    /** Whether reading it a second time would find nothing, as with a pipe, or would report its bad records again. */
    default boolean isForOneReading() {
        return false;
    }

    /** A source of rows that are already in memory, and are asked for each time. */
    static Source of(String name, StructType schema, Supplier<List<Batch>> batches) {
        return new Source() {
            @Override
            public StructType schema() {
                return schema;
            }

            @Override
            public String describe() {
                return name;
            }

            @Override
            public long estimatedRows() {
                return Batch.TARGET_ROWS;
            }

            @Override
            public boolean changesAsItIsRead() {
                return true;
            }

            @Override
            public Morsels open(Plan.Scan scan, Execution execution) {
                return Morsels.of(batches.get().stream()
                        .map(batch -> batch.project(scan.positions()))
                        .toList());
            }
        };
    }
}
