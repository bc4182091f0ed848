package dev.varve.spark;

import dev.varve.sql.Cursor;
import dev.varve.sql.Warehouse;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.HiveResult;
import org.apache.spark.sql.types.StructField;
import scala.Tuple2;

/** The one Spark that the tests in this process share. It ends with the process. */
final class LocalSpark {
    private static final SparkSession ROOT = SparkSession.builder()
            .master("local[2, 2]")
            .config("spark.ui.enabled", false)
            .config("spark.driver.host", "127.0.0.1")
            .config("spark.driver.bindAddress", "127.0.0.1")
            .config("spark.sql.warehouse.dir", "target/spark-warehouse")
            .config("spark.sql.session.timeZone", "UTC")
            .config("spark.sql.shuffle.partitions", 2)
            .config("spark.sql.extensions", VarveExtensions.class.getName())
            .getOrCreate();

    private LocalSpark() {}

    /** A new session whose default catalog is a warehouse. */
    static SparkSession on(Object warehouse) {
        SparkSession session = ROOT.newSession();
        session.conf().set("spark.sql.catalog.varve", VarveCatalog.class.getName());
        session.conf().set("spark.sql.catalog.varve.warehouse", warehouse.toString());
        session.conf().set("spark.sql.defaultCatalog", "varve");
        SparkSession.setActiveSession(session);
        return session;
    }

    /** Each cell as Spark's shell prints it, or null. */
    static List<List<String>> cells(Dataset<Row> query) {
        StructField[] fields = query.schema().fields();
        return query.collectAsList().stream()
                .map(row -> IntStream.range(0, fields.length)
                        .mapToObj(i -> row.isNullAt(i)
                                ? null
                                : HiveResult.toHiveString(
                                        new Tuple2<>(row.get(i), fields[i].dataType()),
                                        false,
                                        HiveResult.getTimeFormatters(),
                                        HiveResult.getBinaryFormatter()))
                        .toList())
                .toList();
    }

    /** Sorted, with spaces between the cells. */
    static List<String> rows(Dataset<Row> query) {
        return cells(query).stream().map(row -> String.join(" ", row)).sorted().toList();
    }

    /** The same of the embedded engine. */
    static List<String> rows(Warehouse warehouse, String query) {
        List<String> rows = new ArrayList<>();
        try (Cursor cursor = warehouse.query(query)) {
            while (cursor.next()) {
                rows.add(String.join(
                        " ",
                        IntStream.range(0, cursor.columnNames().size())
                                .mapToObj(cursor::getText)
                                .toList()));
            }
        }
        Collections.sort(rows);
        return rows;
    }
}
