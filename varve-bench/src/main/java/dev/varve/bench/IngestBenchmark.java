package dev.varve.bench;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import dev.varve.sql.Warehouse;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import java.util.zip.GZIPOutputStream;

/**
 * Loads one JSON Lines file in each form and by each route, in a warm process, and prints the best of some rounds.
 *
 * <pre>
 * java -cp varve-cli/target/varve.jar:varve-bench/target/classes dev.varve.bench.IngestBenchmark FILE.jsonl [ROUNDS]
 * </pre>
 */
public final class IngestBenchmark {
    private IngestBenchmark() {}

    private interface Job {
        long run() throws IOException;
    }

    private record Case(String name, long bytes, Job job) {}

    /** {@code bytes} counts JSON text, and {@code rows} is zero where nothing is loaded. */
    record Timing(String name, long bytes, long rows, double seconds) {}

    public static void main(String[] arguments) throws IOException {
        try (Scratch scratch = new Scratch()) {
            int rounds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 3;
            for (Timing timing : run(Path.of(arguments[0]), scratch.folder(), rounds)) {
                System.out.printf(
                        Locale.ROOT,
                        "%-28s %7.3f s %7.0f MB/s%n",
                        timing.name,
                        timing.seconds,
                        (double) timing.bytes / 1e6 / timing.seconds);
            }
        }
    }

    static List<Timing> run(Path lines, Path folder, int rounds) throws IOException {
        Warehouse warehouse = Warehouse.open(folder.resolve("warehouse"));
        warehouse.execute("CREATE TABLE strings AS SELECT value FROM text.`" + lines + "`");
        Path array = rewrite(lines, folder.resolve("array.json"), false);
        Path pretty = rewrite(lines, folder.resolve("pretty.json"), true);
        Path gzip = folder.resolve("lines.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(gzip), 1 << 16)) {
            Files.copy(lines, out);
        }
        String firstKey = firstKey(lines);
        long size = Files.size(lines);
        List<Case> cases = List.of(
                new Case("JSON Lines", size, () -> copy(warehouse, lines)),
                new Case("one array", Files.size(array), () -> copy(warehouse, array)),
                new Case("one array, pretty-printed", Files.size(pretty), () -> copy(warehouse, pretty)),
                new Case("gzip", size, () -> copy(warehouse, gzip)),
                new Case("gzip, counting lines alone", size, () -> count(warehouse, gzip)),
                new Case("gzip, inflating alone", size, () -> inflate(gzip)),
                new Case(
                        "read_json and its first key",
                        size,
                        () -> create(
                                warehouse,
                                "data:['" + firstKey + "']::STRING AS id, data FROM read_json('" + lines + "')")),
                new Case(
                        "read_json and an absent key",
                        size,
                        () -> create(
                                warehouse, "data:no_such_key::STRING AS id, data FROM read_json('" + lines + "')")),
                new Case(
                        "parse_json of a text file",
                        size,
                        () -> create(warehouse, "parse_json(value) AS data FROM text.`" + lines + "`")),
                new Case(
                        "parse_json of a column",
                        size,
                        () -> create(warehouse, "parse_json(value) AS data FROM strings")));
        Map<String, Timing> best = new LinkedHashMap<>();
        for (int round = 0; round < rounds; round++) {
            for (Case load : cases) {
                warehouse.execute("DROP TABLE IF EXISTS t");
                warehouse.execute("SET varve.cache = false");
                long start = System.nanoTime();
                long rows = load.job.run();
                Timing timing = new Timing(load.name, load.bytes, rows, (double) (System.nanoTime() - start) / 1e9);
                best.merge(load.name, timing, (left, right) -> left.seconds <= right.seconds ? left : right);
            }
        }
        return List.copyOf(best.values());
    }

    private static long copy(Warehouse warehouse, Path file) {
        return warehouse.execute("COPY INTO t FROM '" + file + "' FILEFORMAT = JSON COPY_OPTIONS ('create' = 'true')");
    }

    private static long create(Warehouse warehouse, String select) {
        return warehouse.execute("CREATE TABLE t AS SELECT " + select);
    }

    /** Leaves a core free for inflating, as a load does on a machine with three or more. */
    private static long count(Warehouse warehouse, Path file) {
        create(warehouse, "count(*) AS n FROM text.`" + file + "`");
        return 0;
    }

    private static String firstKey(Path lines) throws IOException {
        try (JsonParser in = new JsonFactory().createParser(lines.toFile())) {
            in.nextToken();
            return in.nextFieldName();
        }
    }

    private static long inflate(Path gzip) throws IOException {
        try (InputStream in = new GZIPInputStream(Files.newInputStream(gzip), 1 << 17)) {
            byte[] buffer = new byte[1 << 19];
            while (in.read(buffer) >= 0) {
                // Only the time is wanted.
            }
            return 0;
        }
    }

    private static Path rewrite(Path lines, Path target, boolean pretty) throws IOException {
        JsonFactory json = new JsonFactory();
        try (JsonParser in = json.createParser(lines.toFile());
                Writer text = Files.newBufferedWriter(target);
                JsonGenerator out = json.createGenerator(text)) {
            if (pretty) {
                out.useDefaultPrettyPrinter();
            }
            out.writeStartArray();
            while (in.nextToken() != null) {
                out.copyCurrentEventExact(in);
            }
            out.writeEndArray();
        }
        return target;
    }
}
