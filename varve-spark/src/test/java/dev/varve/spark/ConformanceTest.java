package dev.varve.spark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.sql.Warehouse;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/**
 * The corpus's files that use tables give their recorded answers through the connector. In those that were recorded from
 * Delta, which change rows as Spark cannot, the embedded engine runs the statements and Spark the queries.
 */
@Tag("slow")
class ConformanceTest {
    @TempDir
    Path warehouses;

    @TestFactory
    Stream<DynamicTest> corpus() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of(System.getProperty("varve.root"), "conformance"))) {
            for (Path file : files.sorted().toList()) {
                String name = file.getFileName().toString();
                // The edge files probe the embedded engine's own SQL, which plays no part here.
                if (name.endsWith(".slt")
                        && !name.startsWith("edges-")
                        && Files.readString(file).contains("CREATE TABLE")) {
                    tests.add(DynamicTest.dynamicTest(name, () -> check(name, Files.readString(file))));
                }
            }
        }
        return tests.stream();
    }

    private void check(String name, String text) {
        Path folder = warehouses.resolve(name);
        SparkSession spark = LocalSpark.on(folder);
        Warehouse varve = Warehouse.open(folder);
        boolean storesViews = text.contains("CREATE VIEW");
        if (storesViews) {
            spark.sql("USE spark_catalog");
        }
        List<String> wrong = new ArrayList<>();
        for (String block : text.split("\n\n", -1)) {
            List<String> lines = block.lines()
                    .dropWhile(line -> line.startsWith("#") || line.isBlank())
                    .toList();
            if (lines.isEmpty()) {
                continue;
            }
            String head = lines.get(0);
            int rule = lines.indexOf("----");
            String sql = String.join("\n", lines.subList(1, rule < 0 ? lines.size() : rule));
            try {
                if (text.contains("# oracle: delta") && head.startsWith("statement")) {
                    varve.execute(sql);
                    if (sql.startsWith("USE ")) {
                        spark.sql(sql);
                    }
                } else {

                    List<String> actual =
                            render(storesViews ? throughViews(spark, sql) : spark.sql(sql), head.endsWith("rowsort"));
                    if (rule >= 0 && !actual.equals(lines.subList(rule + 1, lines.size()))) {
                        wrong.add(block + "\n  got " + actual);
                    }
                }
                if (head.contains(" error")) {
                    wrong.add(block + "\n  succeeded");
                }
            } catch (Exception e) {
                if (!head.contains(" error")
                        || !mentions(e, head.replaceFirst(".* error ?", "").replaceFirst("\\..*", ""))) {
                    wrong.add(block + "\n  got " + e);
                }
            }
        }
        assertThat(wrong)
                .withFailMessage(() -> name + "\n" + String.join("\n\n", wrong))
                .isEmpty();
    }

    /** Spark stores views in its own catalog, so there each of Varve's tables gets a view of the same name. */
    private static Dataset<Row> throughViews(SparkSession spark, String sql) {
        Matcher write = Pattern.compile("^(CREATE TABLE|INSERT INTO) (\\w+)").matcher(sql);
        if (!write.find()) {
            return spark.sql(sql);
        }
        spark.sql(write.group(1) + " varve.default." + write.group(2) + sql.substring(write.end()));
        return spark.sql(
                "CREATE OR REPLACE VIEW " + write.group(2) + " AS SELECT * FROM varve.default." + write.group(2));
    }

    private static boolean mentions(Throwable error, String condition) {
        return error != null
                && (String.valueOf(error.getMessage()).contains(condition) || mentions(error.getCause(), condition));
    }

    private static List<String> render(Dataset<Row> result, boolean sorted) {
        List<String> lines = new ArrayList<>();
        LocalSpark.cells(result)
                .forEach(row ->
                        lines.add(row.stream().map(ConformanceTest::escape).collect(Collectors.joining("\t"))));
        if (sorted) {
            Collections.sort(lines);
        }
        lines.add(
                0,
                Stream.of(result.schema().fields())
                        .map(field -> field.dataType().sql())
                        .collect(Collectors.joining("\t")));
        return lines;
    }

    private static String escape(String cell) {
        if (cell == null || cell.isEmpty() || cell.equals("NULL")) {
            return cell == null ? "NULL" : cell.isEmpty() ? "\\e" : "\\NULL";
        }
        return cell.replace("\\", "\\\\")
                .replace("\t", "\\t")
                .replace("\n", "\\n")
                .replaceAll("^ | \\z", "\\\\s");
    }
}
