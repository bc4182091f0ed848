package dev.varve.bench;

import dev.varve.sql.Cursor;
import dev.varve.sql.Warehouse;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/**
 * Sums an amount by currency over the same documents stored four ways, and prints the best of some rounds with the
 * cache off and on. The documents need {@code amount} and {@code currency} at their top.
 *
 * <pre>
 * java -cp varve-cli/target/varve.jar:varve-bench/target/classes dev.varve.bench.StorageBenchmark FILE.jsonl [ROUNDS]
 * </pre>
 */
public final class StorageBenchmark {
    private record Layout(String name, String definition, String currency, String amount) {}

    record Timing(String layout, boolean cached, double seconds, List<String> answer) {}

    private StorageBenchmark() {}

    public static void main(String[] arguments) throws IOException {
        try (Scratch scratch = new Scratch()) {
            int rounds = arguments.length > 1 ? Integer.parseInt(arguments[1]) : 200;
            for (Timing timing : run(Path.of(arguments[0]), scratch.folder(), rounds)) {
                System.out.printf(
                        Locale.ROOT,
                        "%-12s cache %-3s %9.2f ms%n",
                        timing.layout,
                        timing.cached ? "on" : "off",
                        timing.seconds * 1e3);
            }
        }
    }

    /** A layout stops short of its rounds after two seconds. */
    static List<Timing> run(Path lines, Path folder, int rounds) {
        Warehouse warehouse = Warehouse.open(folder);
        String documents = " FROM read_json('" + lines + "')";
        String struct = rows(warehouse, "SELECT schema_of_variant_agg(data)" + documents)
                .get(0)
                .replace("OBJECT<", "STRUCT<")
                .replace("VOID", "STRING");
        List<Layout> layouts = List.of(
                new Layout(
                        "string",
                        "AS SELECT value AS data FROM text.`" + lines + "`",
                        "get_json_object(data, '$.currency')",
                        "get_json_object(data, '$.amount')"),
                new Layout(
                        "struct", "AS SELECT data::" + struct + " AS data" + documents, "data.currency", "data.amount"),
                new Layout(
                        "unshredded",
                        "TBLPROPERTIES (delta.enableVariantShredding = false) AS SELECT data" + documents,
                        "data:currency",
                        "data:amount"),
                new Layout("shredded", "AS SELECT data" + documents, "data:currency", "data:amount"));
        List<Timing> timings = new ArrayList<>();
        for (Layout layout : layouts) {
            warehouse.execute("CREATE TABLE " + layout.name + " " + layout.definition);
            String query = "SELECT concat_ws(' ', currency, total) FROM (SELECT " + layout.currency
                    + "::STRING AS currency, sum(" + layout.amount + "::DECIMAL(12,2)) AS total FROM " + layout.name
                    + " GROUP BY 1) ORDER BY 1";
            for (boolean cached : List.of(false, true)) {
                warehouse.execute("SET varve.cache = " + cached);
                List<String> answer = rows(warehouse, query);
                long best = Long.MAX_VALUE;
                long deadline = System.nanoTime() + 2_000_000_000L;
                for (int round = 0; round < rounds && System.nanoTime() < deadline; round++) {
                    long start = System.nanoTime();
                    warehouse.execute(query);
                    best = Math.min(best, System.nanoTime() - start);
                }
                timings.add(new Timing(layout.name, cached, (double) best / 1e9, answer));
                if (!answer.equals(timings.getFirst().answer)) {
                    throw new IllegalStateException(
                            layout.name + " gives " + answer + ", not " + timings.getFirst().answer);
                }
            }
        }
        return timings;
    }

    /** The first column as text. */
    static List<String> rows(Warehouse warehouse, String query) {
        List<String> rows = new ArrayList<>();
        try (Cursor cursor = warehouse.query(query)) {
            while (cursor.next()) {
                rows.add(String.valueOf(cursor.getText(0)));
            }
        }
        return rows;
    }
}
