package dev.varve.internal.delta.data;

import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.kernel.KernelTable;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.DeletionVector;
import dev.varve.internal.delta.log.DeltaField;
import dev.varve.internal.delta.log.FileNames;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.read.DataFile;
import dev.varve.internal.parquet.read.column.ColumnMapping;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.parquet.read.skip.Summary;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An add action as the Parquet scan sees it. */
public final class TableFile implements DataFile {
    private final Storage storage;
    private final String location;
    private final TableMetadata table;
    private final AddFile file;
    private final int share;
    private final int shares;

    public TableFile(Storage storage, String location, TableMetadata table, AddFile file) {
        this(storage, location, table, file, 0, 1);
    }

    private TableFile(Storage storage, String location, TableMetadata table, AddFile file, int share, int shares) {
        this.share = share;
        this.shares = shares;
        this.storage = storage;
        this.location = location;
        this.table = table;
        this.file = file;
    }

    /** How the table's fields are found in its files. */
    public static ColumnMapping mapping(TableMetadata table) {
        return mapping(table, table.root());
    }

    private static ColumnMapping mapping(TableMetadata table, DeltaField field) {
        List<ColumnMapping> children = new ArrayList<>();
        for (DeltaField child : field.children()) {
            children.add(mapping(table, child));
        }
        int id = table.mappingMode().equals("id") ? field.fieldId() : SchemaNode.NO_FIELD_ID;
        return new ColumnMapping(table.storedName(field), id, children);
    }

    @Override
    public FileInfo info() {
        String path = FileNames.resolve(location, file.path());
        return new FileInfo(path, file.size(), file.modifiedMillis() * 1_000_000, false, false);
    }

    @Override
    public @Nullable Vector partitionValue(int column) {
        if (!table.isPartitionColumn(column)) {
            return null;
        }
        DeltaField field = table.root().children().get(column);
        return PartitionValues.parse(file.partitionValues().get(table.storedName(field)), field.type());
    }

    @Override
    public Summary summarize(Operand operand) {
        return StatisticsReader.summarize(file, table, operand);
    }

    @Override
    public long[] deletedRows() {
        DeletionVector vector = file.deletionVector();
        return vector == null ? DataFile.super.deletedRows() : new KernelTable(storage, location).deletedRows(vector);
    }

    /** One of {@code count} runs of the file's row groups, which together hold each row once. */
    public TableFile share(int index, int count) {
        return new TableFile(storage, location, table, file, index, count);
    }

    @Override
    public boolean includesRowGroup(int index, int count) {
        return (2L * index + 1) * shares / (2L * count) == share;
    }
}
