package dev.varve.internal.parquet.read;

import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LazyVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.ParquetFile;
import dev.varve.internal.parquet.read.column.RowGroupReader;
import dev.varve.internal.parquet.read.column.ScanMetrics.Counter;
import dev.varve.internal.parquet.read.column.Window;
import dev.varve.internal.parquet.read.format.RowGroup;
import dev.varve.internal.parquet.read.skip.RowGroupFilter;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One file's part in a scan. */
final class FileScan {
    /** Long enough that the pages and dictionaries which two morsels both decode are a small share of the work. */
    private static final int MAX_MORSEL_WINDOWS = 48;

    private final ParquetScan scan;
    private final DataFile source;
    private final int position;
    private final ParquetFile file;
    private final FieldReader[] readers;
    private final long[] deleted;

    FileScan(ParquetScan scan, DataFile source, int position) {
        this.scan = scan;
        this.source = source;
        this.position = position;
        this.file = new ParquetFile(scan.context, source.info());
        this.deleted = source.deletedRows();
        int[] columns = scan.request.columns();
        readers = new FieldReader[columns.length];
        try {
            for (int i = 0; i < columns.length; i++) {
                Vector value = source.partitionValue(columns[i]);
                readers[i] = value != null
                        ? FieldReader.constant(value)
                        : FieldReader.of(
                                file.footer().root(),
                                scan.schema.field(columns[i]).type(),
                                scan.mapping.children().get(columns[i]));
            }
        } catch (RuntimeException e) {
            throw file.explain(e);
        }
    }

    List<Morsel> morsels() {
        List<Morsel> morsels = new ArrayList<>();
        List<RowGroup> groups = file.footer().rowGroups();
        for (int group = 0; group < groups.size(); group++) {
            long windows = source.includesRowGroup(group, groups.size())
                    ? groups.get(group).windowCount()
                    : 0;
            long parts = Math.max(
                    Math.ceilDiv(windows, MAX_MORSEL_WINDOWS),
                    Math.min(windows, Math.ceilDiv(scan.partsPerFile(), groups.size())));
            for (long part = 0; part < parts; part++) {
                morsels.add(new Part(group, (int) (windows * part / parts), (int) (windows * (part + 1) / parts)));
            }
        }
        return morsels;
    }

    /** A range of a row group's windows. */
    private final class Part implements Morsel {
        private final RowGroupReader reader;
        private final int from;
        private final int to;
        private int @Nullable [] windows;
        private int next;

        Part(int group, int from, int to) {
            this.reader = new RowGroupReader(file, group);
            this.from = from;
            this.to = to;
        }

        @Override
        public @Nullable Batch next() {
            if (windows == null) {
                try {
                    windows = chooseWindows();
                } catch (RuntimeException e) {
                    throw file.explain(e);
                }
            }
            if (next == windows.length) {
                reader.release();
                return null;
            }
            return batch(windows[next++]);
        }

        private int[] chooseWindows() {
            ScanPredicate predicate = scan.predicate();
            RowGroupFilter filter = predicate == null
                    ? null
                    : new RowGroupFilter(reader, scan.schema, scan.mapping, source::partitionValue, predicate);
            boolean needed = filter == null || filter.groupMayMatch();
            int[] chosen =
                    filter == null ? Rows.range(from, to) : needed ? filter.matchingWindows(from, to) : Rows.NONE;
            if (from == 0) {
                file.metrics().add(needed ? Counter.ROW_GROUPS_READ : Counter.ROW_GROUPS_SKIPPED, 1);
            }
            RowGroup group = reader.group();
            long skipped = (long) group.windowStart(to - 1) + group.windowSize(to - 1) - group.windowStart(from);
            for (int window : chosen) {
                skipped -= group.windowSize(window);
            }
            file.metrics().add(Counter.ROWS_SKIPPED, skipped);
            return chosen;
        }

        private Batch batch(int index) {
            Window window = new Window(reader, index);
            int size = window.rowCount();
            long firstRow = reader.group().firstRow() + reader.group().windowStart(index);
            Batch batch = new Batch(size, FieldReader.readAll(readers, window, size));
            if (scan.request.rowIdentity()) {
                Vector files = DictionaryVector.constant(LongVector.of(position), size);
                batch = batch.beside(
                        new Batch(size, files, new LazyVector(size, rows -> indexes(firstRow, size, rows))));
            }
            int first = deletedBefore(firstRow);
            int count = deletedBefore(firstRow + size) - first;
            if (count == 0) {
                return batch;
            }
            int[] gone = new int[count];
            for (int i = 0; i < count; i++) {
                gone[i] = (int) (deleted[first + i] - firstRow);
            }
            return batch.select(Rows.complement(gone, size));
        }
    }

    private int deletedBefore(long row) {
        int found = Arrays.binarySearch(deleted, row);
        return found < 0 ? ~found : found;
    }

    private static Vector indexes(long firstRow, int size, int @Nullable [] rows) {
        long[] indexes = new long[rows == null ? size : rows.length];
        for (int i = 0; i < indexes.length; i++) {
            indexes[i] = firstRow + (rows == null ? i : rows[i]);
        }
        return LongVector.of(indexes);
    }
}
