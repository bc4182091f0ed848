package dev.varve.internal.sql.source;

import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.read.DataFile;
import dev.varve.internal.parquet.read.ParquetFiles;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.runtime.Execution;
import java.util.List;
import java.util.Set;

/** {@code parquet.`path`}: a file, a folder or a glob. */
public record ParquetSource(String path, ParquetFiles files) implements FileSource, ColumnarSource {
    @Override
    public StructType schema() {
        return files.schema();
    }

    @Override
    public String describe() {
        return "parquet " + path;
    }

    @Override
    public long estimatedRows() {
        return files.estimatedRows();
    }

    @Override
    public Morsels open(Plan.Scan scan, Execution execution) {
        return files.scan(ScanPredicates.request(scan, scan.positions(), false, 1, execution));
    }

    @Override
    public List<FileInfo> inputFiles() {
        return Lists.map(files.files(), DataFile::info);
    }

    @Override
    public ParquetSource without(Set<String> paths) {
        return new ParquetSource(path, files.without(paths));
    }
}
