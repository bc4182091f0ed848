package dev.varve.bench;

import dev.varve.sql.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Loads a JSON file and prints what share of the table's bytes each query reads, with the cache off. The table is
 * {@code t}, with the one column {@code data}.
 *
 * <pre>
 * java -cp varve-cli/target/varve.jar:varve-bench/target/classes dev.varve.bench.SkippingBenchmark FILE.jsonl QUERY...
 * </pre>
 */
public final class SkippingBenchmark {
    private static final Pattern BYTES = Pattern.compile("([\\d,]+) read of pages, ([\\d,]+) of metadata");

    record Reading(long pageBytes, long metadataBytes) {}

    private SkippingBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        try (Scratch scratch = new Scratch()) {
            Warehouse warehouse = load(Path.of(arguments[0]), scratch.folder());
            long all = read(warehouse, "SELECT max(length(to_json(data))) FROM t").pageBytes;
            for (String query : List.of(arguments).subList(1, arguments.length)) {
                Reading reading = read(warehouse, query);
                System.out.printf(
                        Locale.ROOT,
                        "%,d of %,d page bytes (%.3f%%) and %,d of metadata: %s%n",
                        reading.pageBytes,
                        all,
                        100.0 * (double) reading.pageBytes / (double) all,
                        reading.metadataBytes,
                        query);
            }
        }
    }

    static Warehouse load(Path file, Path folder) {
        Warehouse warehouse = Warehouse.open(folder);
        warehouse.execute("CREATE TABLE t AS SELECT data FROM read_json('" + file + "')");
        warehouse.execute("SET varve.cache = false");
        return warehouse;
    }

    static Reading read(Warehouse warehouse, String query) {
        Matcher bytes = BYTES.matcher(String.join("\n", StorageBenchmark.rows(warehouse, "EXPLAIN ANALYZE " + query)));
        if (!bytes.find()) {
            throw new IllegalArgumentException("The query reads no table: " + query);
        }
        return new Reading(
                Long.parseLong(bytes.group(1).replace(",", "")),
                Long.parseLong(bytes.group(2).replace(",", "")));
    }
}
