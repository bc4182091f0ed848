package dev.varve.internal.sql.source;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;

import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.variant.VariantPath;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One version of a Delta table, or some of its files.
 *
 * @param files null for all of them
 * @param rowIdentity whether two hidden columns follow the table's: a row's file, as a position in the list of files,
 *     and its position in that file
 */
public record TableSource(
        String name, Snapshot snapshot, @Nullable List<AddFile> files, boolean rowIdentity, int leastMorsels)
        implements ColumnarSource {
    public TableSource(String name, Snapshot snapshot, @Nullable List<AddFile> files, boolean rowIdentity) {
        this(name, snapshot, files, rowIdentity, 1);
    }

    public TableSource(String name, Snapshot snapshot) {
        this(name, snapshot, null, false);
    }

    @Override
    public StructType schema() {
        List<Field> identity = List.of(new Field("_file_index", BIGINT), new Field("_row_index", BIGINT));
        return rowIdentity ? new StructType(Lists.concat(snapshot.schema().fields(), identity)) : snapshot.schema();
    }

    @Override
    public int visibleColumns() {
        return snapshot.schema().size();
    }

    @Override
    public String describe() {
        return name + " version " + snapshot.version();
    }

    @Override
    public long estimatedRows() {
        return snapshot.estimatedRows();
    }

    /** Objects and arrays keep all cores busy even in a small table. For a few scalars, sharing costs more than it saves. */
    @Override
    public Source forPaths(List<VariantPath> paths, boolean takesContainers) {
        return !rowIdentity && (takesContainers || paths.contains(VariantPath.ROOT))
                ? new TableSource(name, snapshot, files, false, Workers.COUNT)
                : this;
    }

    @Override
    public Morsels open(Plan.Scan scan, Execution execution) {
        int[] columns = rowIdentity ? Rows.range(0, visibleColumns()) : scan.positions();
        Morsels rows = snapshot.scan(
                files == null ? snapshot.files() : files,
                ScanPredicates.request(scan, columns, rowIdentity, leastMorsels, execution));
        return rowIdentity ? rows.map(morsel -> morsel.map(batch -> batch.project(scan.positions()))) : rows;
    }
}
