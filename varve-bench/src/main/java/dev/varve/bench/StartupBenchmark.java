package dev.varve.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.File;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/**
 * Times whole processes, from start to exit, and prints the median of seven. Run it from the project's root; with the
 * jar of DuckDB's JDBC driver as an argument, it times that too.
 *
 * <pre>
 * java -cp varve-bench/target/classes dev.varve.bench.StartupBenchmark [duckdb_jdbc.jar]
 * </pre>
 */
public final class StartupBenchmark {
    private static final int RUNS = 7;
    private static final String FIRST_QUERY = "SELECT parse_json('{\"a\":1}'):a::INT";
    private static final String TABLE_QUERY = "SELECT data:type::STRING, count(*) FROM events GROUP BY ALL";
    private static final String JAR = "varve-cli/target/varve.jar";

    private StartupBenchmark() {}

    /** The smallest JDBC client: prints the first column of a query on an address. */
    public static final class Client {
        private Client() {}

        public static void main(String[] arguments) throws SQLException {
            try (Connection connection = DriverManager.getConnection(arguments[0]);
                    Statement statement = connection.createStatement();
                    ResultSet rows = statement.executeQuery(arguments[1])) {
                while (rows.next()) {
                    System.out.println(rows.getString(1));
                }
            }
        }
    }

    public static void main(String[] arguments) throws IOException, InterruptedException {
        try (Scratch scratch = new Scratch()) {
            String folder = scratch.folder().toString();
            seconds(List.of("./varve", "load", "--db", folder, "events", "examples/events.jsonl"));
            report("varve sql, parse_json", List.of("./varve", "sql", "--db", folder, FIRST_QUERY));
            report("varve sql, small table", List.of("./varve", "sql", "--db", folder, TABLE_QUERY));
            report("JDBC, parse_json", client(JAR, "jdbc:varve:" + folder, FIRST_QUERY));
            report("JDBC, small table", client(JAR, "jdbc:varve:" + folder, TABLE_QUERY));
            if (arguments.length > 0) {
                report(
                        "DuckDB JDBC, JSON to VARIANT",
                        client(arguments[0], "jdbc:duckdb:", "SELECT ('{\"a\":1}'::JSON::VARIANT).a::INT"));
            }
        }
    }

    static List<String> client(String classPath, String url, String query) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return List.of(
                java,
                "-cp",
                classPath + File.pathSeparator + System.getProperty("java.class.path"),
                Client.class.getName(),
                url,
                query);
    }

    private static void report(String name, List<String> command) throws IOException, InterruptedException {
        double[] times = new double[RUNS];
        for (int i = 0; i < RUNS; i++) {
            times[i] = seconds(command);
        }
        Arrays.sort(times);
        System.out.printf(Locale.ROOT, "%-30s %.3f s%n", name, times[RUNS / 2]);
    }

    static double seconds(List<String> command) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(command).redirectErrorStream(true).start();
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        if (process.waitFor() != 0) {
            throw new IOException(command + " failed: " + output);
        }
        return (double) (System.nanoTime() - start) / 1e9;
    }
}
