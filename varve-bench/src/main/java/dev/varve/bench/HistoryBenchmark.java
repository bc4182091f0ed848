package dev.varve.bench;

import dev.varve.sql.Warehouse;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * Builds a table of one-row commits, printing how the time of an INSERT changes along the way. Then times opening it and
 * finding one row, in a new process whose engine has already answered the same query on a small table.
 *
 * <pre>
 * java -cp varve-cli/target/varve.jar:varve-bench/target/classes dev.varve.bench.HistoryBenchmark build FOLDER [COMMITS]
 * java -cp varve-cli/target/varve.jar:varve-bench/target/classes dev.varve.bench.HistoryBenchmark varve FOLDER
 * java -cp 'DELTA-SPARK-JARS/*:varve-bench/target/classes' dev.varve.bench.HistoryBenchmark spark FOLDER
 * </pre>
 */
public final class HistoryBenchmark {
    private static final int SMALL_COMMITS = 15;
    private static final int STRETCHES = 10;

    /** Runs a query and returns how many rows it gives. */
    interface Engine {
        long run(String query) throws ReflectiveOperationException;
    }

    private HistoryBenchmark() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
        Path folder = Path.of(arguments[1]).toAbsolutePath();
        if (arguments[0].equals("build")) {
            build(folder, arguments.length > 2 ? Integer.parseInt(arguments[2]) : 10_000)
                    .forEach(System.out::println);
            return;
        }
        long start = System.nanoTime();
        Engine engine = arguments[0].equals("spark") ? spark(folder) : Warehouse.open(folder)::execute;
        findOneRow(engine, folder, "small");
        System.out.printf(
                Locale.ROOT, "start and query a small table: %.3f s%n", (double) (System.nanoTime() - start) / 1e9);
        System.out.printf(Locale.ROOT, "open and query the large one: %.3f s%n", findOneRow(engine, folder, "large"));
        System.out.printf(Locale.ROOT, "query it again: %.3f s%n", findOneRow(engine, folder, "large"));
    }

    /** Returns a line for each tenth of the commits. The mean includes the checkpoints. */
    static List<String> build(Path folder, int commits) {
        Warehouse warehouse = Warehouse.open(folder);
        insert(warehouse, "small", SMALL_COMMITS);
        double[] millis = insert(warehouse, "large", commits);
        List<String> lines = new ArrayList<>();
        for (int i = 0; i < STRETCHES; i++) {
            double[] stretch = Arrays.copyOfRange(millis, commits * i / STRETCHES, commits * (i + 1) / STRETCHES);
            Arrays.sort(stretch);
            lines.add(String.format(
                    Locale.ROOT,
                    "up to commit %,6d: median %.2f ms, mean %.2f ms, slowest %.0f ms",
                    commits * (i + 1) / STRETCHES,
                    stretch[stretch.length / 2],
                    Arrays.stream(stretch).sum() / stretch.length,
                    stretch[stretch.length - 1]));
        }
        return lines;
    }

    private static double[] insert(Warehouse warehouse, String table, int commits) {
        warehouse.execute("CREATE TABLE " + table + " (id BIGINT, data VARIANT)");
        double[] millis = new double[commits];
        for (int id = 0; id < commits; id++) {
            long start = System.nanoTime();
            warehouse.execute("INSERT INTO " + table + " VALUES (" + id + ", parse_json('{\"user\":\"u" + id
                    + "\",\"n\":" + id + "}'))");
            millis[id] = (double) (System.nanoTime() - start) / 1e6;
        }
        return millis;
    }

    /** By a plain column, so that delta-spark can skip files too. */
    static double findOneRow(Engine engine, Path folder, String table) throws ReflectiveOperationException {
        long start = System.nanoTime();
        long rows = engine.run("SELECT data:user::STRING FROM delta.`"
                + folder.resolve("default").resolve(table) + "` WHERE id = 7");
        if (rows != 1) {
            throw new IllegalStateException("The query found " + rows + " rows.");
        }
        return (double) (System.nanoTime() - start) / 1e9;
    }

    private static Engine spark(Path folder) throws ReflectiveOperationException {
        LocalSpark spark = LocalSpark.start(
                folder,
                Map.of(
                        "spark.databricks.delta.snapshotPartitions",
                                Integer.toString(Runtime.getRuntime().availableProcessors()),
                        "spark.sql.extensions", "io.delta.sql.DeltaSparkSessionExtension",
                        "spark.sql.catalog.spark_catalog", "org.apache.spark.sql.delta.catalog.DeltaCatalog"));
        return query -> spark.rows(query).size();
    }
}
