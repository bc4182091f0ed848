package dev.varve.internal.spark.read;

import dev.varve.internal.parquet.read.column.ScanMetrics;
import org.apache.spark.sql.connector.metric.CustomMetric;
import org.apache.spark.sql.connector.metric.CustomSumMetric;
import org.apache.spark.sql.connector.metric.CustomTaskMetric;

/** What Spark's UI shows of a scan. Spark makes each metric from its class, so each needs one. */
public final class Metrics {
    private Metrics() {}

    record Value(String name, long value) implements CustomTaskMetric {}

    static CustomMetric[] all() {
        return new CustomMetric[] {new FilesSkipped(), new RowsSkipped(), new PageBytes()};
    }

    static CustomTaskMetric[] ofDriver(long filesSkipped) {
        return new CustomTaskMetric[] {new Value(FilesSkipped.NAME, filesSkipped)};
    }

    static CustomTaskMetric[] ofTask(ScanMetrics metrics) {
        return new CustomTaskMetric[] {
            new Value(RowsSkipped.NAME, metrics.get(ScanMetrics.Counter.ROWS_SKIPPED)),
            new Value(PageBytes.NAME, metrics.get(ScanMetrics.Counter.PAGE_BYTES_READ))
        };
    }

    abstract static class Sum extends CustomSumMetric {
        private final String name;

        Sum(String name) {
            this.name = name;
        }

        @Override
        public String name() {
            return name;
        }

        @Override
        public String description() {
            return name;
        }
    }

    public static final class FilesSkipped extends Sum {
        private static final String NAME = "files skipped";

        public FilesSkipped() {
            super(NAME);
        }
    }

    public static final class RowsSkipped extends Sum {
        private static final String NAME = "rows skipped by row group and page";

        public RowsSkipped() {
            super(NAME);
        }
    }

    public static final class PageBytes extends Sum {
        private static final String NAME = "page bytes read";

        public PageBytes() {
            super(NAME);
        }
    }
}
