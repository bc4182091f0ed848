package dev.varve.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Loads a JSON Lines file and runs a workload in Spark, on Spark's own shredded Parquet or through the connector, with
 * the same settings and the same SQL. Run it once for each, and compare the times and the answers' hashes.
 *
 * <pre>
 * java -cp 'SPARK-JARS/*:varve-spark/target/varve-spark.jar:varve-bench/target/classes' \
 *     dev.varve.bench.SparkBenchmark parquet|varve FILE.jsonl WORKLOAD.sql [ROUNDS [FOLDER]]
 * </pre>
 *
 * <p>In a workload each query follows a line {@code -- name}. It reads the table {@code t}, with {@code {a.b:TYPE}} for
 * a path and {@code {json}} for a whole document. A FOLDER keeps the table, so that a later run need not load it.
 */
public final class SparkBenchmark {
    private SparkBenchmark() {}

    public static void main(String[] arguments) throws IOException, ReflectiveOperationException {
        boolean varve = arguments[0].equals("varve");
        Path file = Path.of(arguments[1]).toAbsolutePath();
        int rounds = arguments.length > 3 ? Integer.parseInt(arguments[3]) : 3;
        try (Scratch scratch = new Scratch()) {
            Path folder = arguments.length > 4 ? Path.of(arguments[4]).toAbsolutePath() : scratch.folder();
            boolean loaded = Files.exists(folder.resolve(varve ? "varve" : "spark/t"));
            LocalSpark spark = LocalSpark.start(
                    folder,
                    Map.of(
                            "spark.sql.extensions", "dev.varve.spark.VarveExtensions",
                            "spark.sql.catalog.varve", "dev.varve.spark.VarveCatalog",
                            "spark.sql.catalog.varve.warehouse",
                                    folder.resolve("varve").toString()));
            spark.rows("SELECT count(*) FROM range(10)");
            spark.rows(varve ? "USE varve" : "USE spark_catalog");
            if (loaded && !varve) {
                spark.rows("CREATE TABLE t USING parquet LOCATION '" + folder.resolve("spark/t") + "'");
            } else if (!loaded) {
                time(
                        spark,
                        "load",
                        varve
                                ? "CALL load_json('t', '" + file + "')"
                                : "CREATE TABLE t USING parquet AS SELECT parse_json(value) AS data FROM text.`" + file
                                        + "`",
                        1);
            }
            for (Map.Entry<String, String> query :
                    queries(Files.readString(Path.of(arguments[2]))).entrySet()) {
                time(spark, query.getKey(), query.getValue(), rounds);
            }
        }
    }

    /** A query whose name is followed by another engine's is that engine's alone. */
    static Map<String, String> queries(String workload) {
        Map<String, String> queries = new LinkedHashMap<>();
        for (Matcher block = Pattern.compile("^-- (\\w+)\\n((?:(?!-- ).*\\n?)+)", Pattern.MULTILINE)
                        .matcher(workload);
                block.find(); ) {
            queries.put(
                    block.group(1),
                    block.group(2)
                            .strip()
                            .replace("{json}", "to_json(data)")
                            .replaceAll("\\{([^:{}]+):([^{}]+)}", "variant_get(data, '\\$.$1', '$2')"));
        }
        return queries;
    }

    /** Prints the best time. A statement that takes seconds has warmed up within its first run, and gets no more. */
    private static void time(LocalSpark spark, String name, String statement, int rounds)
            throws ReflectiveOperationException {
        double best = Double.MAX_VALUE;
        int answer = 0;
        for (int round = 0; round < rounds && (round == 0 || best < 8); round++) {
            long start = System.nanoTime();
            answer = spark.rows(statement).toString().hashCode();
            best = Math.min(best, (double) (System.nanoTime() - start) / 1e9);
        }
        System.out.printf(Locale.ROOT, "%-22s %8.3f s  %08x%n", name, best, answer);
    }
}
