package dev.varve.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.sql.Appender;
import dev.varve.sql.Cursor;
import dev.varve.sql.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Inserts the lines of a JSON Lines file and fetches them again through the Java API, JDBC and the command line, and
 * through DuckDB's JDBC driver if that is on the class path. It prints the best of three, in ms; a command's time is that
 * of its whole process. Run it from the project's root.
 *
 * <pre>
 * java -cp varve-cli/target/varve.jar:varve-bench/target/classes[:duckdb_jdbc.jar] dev.varve.bench.InterfaceBenchmark FILE.jsonl KEY
 * </pre>
 */
public final class InterfaceBenchmark {
    private static final int ROUNDS = 3;
    private static final int MOST_BATCHED_ROWS = 20_000;

    private InterfaceBenchmark() {}

    /** One way in. Each method returns the number of rows that it wrote or read. */
    interface Client {
        long insert(List<String> documents) throws Exception;

        long fetch(String column) throws Exception;
    }

    private interface Job {
        long run() throws Exception;
    }

    public static void main(String[] arguments) throws Exception {
        Path file = Path.of(arguments[0]).toAbsolutePath();
        String path = "data:" + arguments[1] + "::STRING";
        List<String> batch;
        try (Stream<String> lines = Files.lines(file)) {
            batch = lines.limit(MOST_BATCHED_ROWS).toList();
        }
        try (Scratch scratch = new Scratch()) {
            Path folder = scratch.folder();
            Warehouse warehouse = load(folder.resolve("varve"), file);
            report("Java API", api(warehouse), batch, path, "data");
            try (Connection varve = DriverManager.getConnection("jdbc:varve:" + folder.resolve("varve"))) {
                report("JDBC", jdbc(varve, "parse_json(?)"), batch, path, "data");
            }
            report("Command line", commandLine(folder), batch, path, "data");
            if (DriverManager.drivers()
                    .anyMatch(driver -> driver.getClass().getName().startsWith("org.duckdb"))) {
                try (Connection duckdb = DriverManager.getConnection("jdbc:duckdb:" + folder.resolve("duckdb"));
                        Statement statement = duckdb.createStatement()) {
                    statement.execute("CREATE TABLE added (data VARIANT)");
                    statement.execute(
                            "CREATE TABLE t AS SELECT json::VARIANT AS data FROM read_ndjson_objects('" + file + "')");
                    report(
                            "DuckDB JDBC",
                            jdbc(duckdb, "?::JSON::VARIANT"),
                            batch,
                            "data." + arguments[1] + "::STRING",
                            "data::JSON");
                }
            }
        }
    }

    static Warehouse load(Path folder, Path file) {
        Warehouse warehouse = Warehouse.open(folder);
        warehouse.execute("CREATE TABLE added (data VARIANT)");
        warehouse.execute("CREATE TABLE t AS SELECT data FROM read_json('" + file + "')");
        return warehouse;
    }

    private static void report(String name, Client client, List<String> batch, String path, String document)
            throws Exception {
        time(name + ", insert", () -> client.insert(batch.subList(0, 1)));
        time(name + ", insert", () -> client.insert(batch));
        time(name + ", fetch a path", () -> client.fetch(path));
        time(name + ", fetch documents", () -> client.fetch(document));
    }

    private static void time(String name, Job job) throws Exception {
        long best = Long.MAX_VALUE;
        long rows = 0;
        for (int round = 0; round < ROUNDS; round++) {
            long start = System.nanoTime();
            rows = job.run();
            best = Math.min(best, System.nanoTime() - start);
        }
        System.out.printf(Locale.ROOT, "%-32s %,10d rows %,10.1f%n", name, rows, (double) best / 1e6);
    }

    static Client api(Warehouse warehouse) {
        return new Client() {
            @Override
            public long insert(List<String> documents) {
                try (Appender appender = warehouse.appender("added")) {
                    documents.forEach(appender::appendJson);
                    return appender.flush();
                }
            }

            @Override
            public long fetch(String column) {
                long rows = 0;
                try (Cursor cursor = warehouse.query("SELECT " + column + " FROM t")) {
                    while (cursor.next()) {
                        rows += cursor.getText(0) == null ? 0 : 1;
                    }
                }
                return rows;
            }
        };
    }

    static Client jdbc(Connection connection, String parameter) {
        return new Client() {
            @Override
            public long insert(List<String> documents) throws SQLException {
                try (PreparedStatement insert =
                        connection.prepareStatement("INSERT INTO added VALUES (" + parameter + ")")) {
                    for (String document : documents) {
                        insert.setString(1, document);
                        insert.addBatch();
                    }
                    return insert.executeBatch().length;
                }
            }

            @Override
            public long fetch(String column) throws SQLException {
                long rows = 0;
                try (Statement statement = connection.createStatement();
                        ResultSet results = statement.executeQuery("SELECT " + column + " FROM t")) {
                    while (results.next()) {
                        rows += results.getString(1) == null ? 0 : 1;
                    }
                }
                return rows;
            }
        };
    }

    private static Client commandLine(Path folder) {
        String warehouse = folder.resolve("varve").toString();
        return new Client() {
            @Override
            public long insert(List<String> documents) throws IOException, InterruptedException {
                Path file = Files.write(Files.createTempFile(folder, "added", ".jsonl"), documents);
                StartupBenchmark.seconds(List.of("./varve", "load", "--db", warehouse, "added", file.toString()));
                return documents.size();
            }

            @Override
            public long fetch(String column) throws IOException {
                Process process = new ProcessBuilder(
                                "./varve", "sql", "--db", warehouse, "--no-header", "SELECT " + column + " FROM t")
                        .redirectError(ProcessBuilder.Redirect.INHERIT)
                        .start();
                try (Stream<String> lines = process.inputReader(UTF_8).lines()) {
                    return lines.count();
                }
            }
        };
    }
}
