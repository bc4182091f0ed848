package dev.varve.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CopyIntoTest extends WarehouseFixture {
    @BeforeEach
    void createTable() {
        warehouse.execute("CREATE TABLE t (data VARIANT)");
    }

    private static String copy(Path path) {
        return "COPY INTO t FROM '" + path + "' FILEFORMAT = JSON";
    }

    @Test
    void skipsLoadedFilesUnlessForced() throws IOException {
        Path first = write("in/a.json", "{\"a\":1}\n{\"a\":2}");
        assertThat(warehouse.execute(copy(first))).isEqualTo(2);
        write("in/b.json", "[{\"a\":3}]");
        assertThat(warnings(copy(folder.resolve("in"))))
                .singleElement()
                .asString()
                .contains("Skipped " + first);
        assertThat(warehouse.execute(copy(folder.resolve("in/*.json")))).isZero();
        assertThat(rows("SELECT data:a FROM t")).containsExactlyInAnyOrder("1", "2", "3");
        assertThat(warehouse.execute(copy(first) + " COPY_OPTIONS ('force' = 'true')"))
                .isEqualTo(2);
    }

    @Test
    void theRecordOutlivesCheckpointsButNotTheTable() throws IOException {
        Path file = write("a.json", "1");
        warehouse.execute(copy(file));
        for (int i = 0; i < 10; i++) {
            add("2");
        }
        Path copied = Files.move(folder.resolve("warehouse"), folder.resolve("moved"));
        Files.delete(copied.resolve("default/t/_delta_log/00000000000000000001.json"));
        warehouse = Warehouse.open(copied);
        assertThat(warehouse.execute(copy(file))).isZero();
        warehouse.execute("CREATE OR REPLACE TABLE t (data VARIANT)");
        assertThat(warehouse.execute(copy(file))).isEqualTo(1);
    }

    @Test
    void aChangedFileIsRefusedAndATouchedOneIsNot() throws IOException {
        Path file = write("a.json", "{\"a\":1}");
        warehouse.execute(copy(file));
        FileTime time = Files.getLastModifiedTime(file);
        Files.setLastModifiedTime(file, FileTime.fromMillis(0));
        assertThat(warehouse.execute(copy(file))).isZero();
        Files.setLastModifiedTime(write("a.json", "{\"a\":2}"), time);
        assertThatThrownBy(() -> warehouse.execute(copy(file)))
                .hasMessageContainingAll("COPY_INTO_FILE_CHANGED", "a.json", "force");
    }

    @Test
    void aChangeBetweenTheSamplesOfALargeFileIsReported() throws IOException {
        String lines = "{\"a\":1}\n".repeat(1 << 19);
        Path file = write("a.json", lines);
        warehouse.execute(copy(file));
        Files.setLastModifiedTime(
                write("a.json", lines.substring(0, 100_005) + "2" + lines.substring(100_006)), FileTime.fromMillis(0));
        assertThat(warnings(copy(file))).anyMatch(warning -> warning.contains("may have changed"));
    }

    @Test
    void concurrentLoadsOfOneFileAddItOnce() throws IOException {
        String copy = copy(write("a.json", "{\"a\":1}\n".repeat(1000)));
        List<CompletableFuture<Long>> loads = Stream.generate(
                        () -> CompletableFuture.supplyAsync(() -> warehouse.execute(copy), Thread.ofPlatform()::start))
                .limit(4)
                .toList();
        assertThat(loads.stream().mapToLong(CompletableFuture::join).sum()).isEqualTo(1000);
        assertThat(rows("SELECT count(*) FROM t")).containsExactly("1000");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "COPY INTO t FROM 'FILE' FILEFORMAT = JSON",
                "INSERT INTO t SELECT data FROM read_json('FILE')",
                "INSERT INTO t SELECT data:a FROM read_json('FILE')",
                "INSERT INTO t SELECT data FROM read_json('FILE') WHERE data:a::INT = 1",
                "CREATE TABLE u AS SELECT data:b::INT, data FROM read_json('FILE')",
                "SELECT count(*) FROM read_json('FILE')"
            })
    void aBadRecordFailsEveryRouteAndLeavesNothing(String sql) throws IOException {
        Path file = write("bad.json", "{\"a\":1}\n{\"a\":2,\"b\":oops}\n{\"a\":1}\n");
        assertThatThrownBy(() -> warehouse.execute(sql.replace("FILE'", file + "'")))
                .hasMessageContainingAll("bad.json", "line 2", "column 12", "oops");
        try (Stream<Path> files = Files.walk(folder)) {
            assertThat(files.map(Path::toString)).noneMatch(name -> name.endsWith(".parquet"));
        }
    }

    @Test
    void reportsRejects() throws IOException {
        Path rejects = folder.resolve("rejects.jsonl");
        assertThat(warnings(copy(write("a.json", "{\"a\":1}\n{\"a\":\n{\"a\":3}\n"))
                        + " FORMAT_OPTIONS ('rejectsFile' = '" + rejects + "')"))
                .singleElement()
                .asString()
                .contains("Read 2", "rejected 1");
        assertThat(rows("SELECT data:line FROM read_json(?)", rejects.toString()))
                .containsExactly("2");
    }

    @Test
    void fillsOtherColumnsByNameOrPosition() throws IOException {
        warehouse.execute("CREATE TABLE wide (id BIGINT, file STRING, body VARIANT)");
        warehouse.execute("COPY INTO wide FROM '" + write("a.json", "{\"id\":1}") + "' FILEFORMAT = JSON");
        String byPosition = "COPY INTO wide FROM (SELECT data:id::BIGINT, _metadata.file_name, data FROM read_json('"
                + write("b.json", "{\"id\":2}") + "'))";
        warehouse.execute(byPosition);
        warehouse.execute(byPosition);
        warehouse.execute("COPY INTO wide FROM (SELECT data AS body, data:id::INT AS id FROM read_json('"
                + write("c.json", "{\"id\":3}") + "'))");
        assertThat(rows("SELECT * FROM wide ORDER BY id"))
                .containsExactly("null|null|{\"id\":1}", "2|b.json|{\"id\":2}", "3|null|{\"id\":3}");
        assertThatThrownBy(() ->
                        warehouse.execute("COPY INTO t FROM (SELECT value FROM text.`" + write("d.txt", "x") + "`)"))
                .hasMessageContaining("parse_json");
    }

    @Test
    void pathsTakenFromTextWhileLoadingEqualThoseOfTheStoredRow() throws IOException {
        Random random = new Random(1);
        Path file = write(
                "a.json", Stream.generate(() -> document(random, 3)).limit(3000).collect(Collectors.joining("\n")));
        for (String path : List.of("a", "b.a", "[1]", "a[0].b", "['é']")) {
            warehouse.execute("CREATE OR REPLACE TABLE u AS SELECT data:" + path + " AS part, data FROM read_json('"
                    + file + "')");
            assertThat(rows("SELECT count(part) > 0, count_if(NOT to_json(part) <=> to_json(data:" + path
                            + ")) FROM u"))
                    .containsExactly("true|0");
        }
    }

    private static String document(Random random, int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 7)) {
            case 0 -> "null";
            case 1 -> random.nextInt(100) + ".5";
            case 2 -> "\"x\\\"}\"";
            case 3 -> "[" + document(random, depth - 1) + " , " + document(random, depth - 1) + "]";
            default ->
                Stream.of("b", "\\u00e9", "a")
                        .filter(key -> random.nextInt(3) > 0)
                        .map(key -> "\"" + key + "\" : " + document(random, depth - 1))
                        .collect(Collectors.joining(",", "{", "}"));
        };
    }

    @Test
    void migratesStringsAndFailsOnABadOne() throws IOException {
        Path file = write("a.txt", "\uFEFF{\"a\":1}\r\n[2]\r3");
        assertThat(rows("SELECT value FROM text.`" + file + "`")).containsExactly("{\"a\":1}", "[2]", "3");
        warehouse.execute("INSERT INTO t SELECT parse_json(nullif(value, '3')) FROM text.`" + file + "`");
        assertThat(rows("SELECT data FROM t")).containsExactlyInAnyOrder("{\"a\":1}", "[2]", "null");
        assertThatThrownBy(() ->
                        warehouse.execute("INSERT INTO t SELECT parse_json(value || 'x') FROM text.`" + file + "`"))
                .hasMessageContaining("MALFORMED_RECORD_IN_PARSING");
    }

    @Test
    void cutsLinesAsTheJdkDoes() throws IOException {
        Random random = new Random(2);
        String text = Stream.generate(() -> "é\t".repeat(random.nextInt(9))
                        + List.of("\n", "\r\n", "\r").get(random.nextInt(3)))
                .limit(400_000)
                .collect(Collectors.joining());
        assertThat(rows("SELECT value FROM text.`" + write("a.txt", text) + "`"))
                .isEqualTo(text.lines().toList());
    }

    @Test
    void loadsXmlAndParquet() throws IOException {
        Path xml = write("a.xml", "<all><r id='1'><c>0072</c></r></all>");
        String copy = "COPY INTO t FROM '" + xml + "' FILEFORMAT = XML FORMAT_OPTIONS ('rowTag' = 'TAG')";
        assertThat(warnings(copy.replace("TAG", "row")))
                .singleElement()
                .asString()
                .contains("<row>");
        assertThat(warehouse.execute(copy.replace("TAG", "r"))).isEqualTo(1);
        Path parquet = folder.resolve("out.parquet");
        warehouse.execute("COPY (SELECT data FROM read_xml('" + xml + "', 'r')) TO '" + parquet + "'");
        assertThat(warehouse.execute("COPY INTO t FROM '" + parquet + "' FILEFORMAT = PARQUET"))
                .isEqualTo(1);
        assertThat(warehouse.execute("COPY INTO t FROM '" + parquet + "' FILEFORMAT = PARQUET"))
                .isZero();
        assertThat(rows("SELECT data FROM t")).hasSize(2).containsOnly("{\"_id\":1,\"c\":\"0072\"}");
    }

    @Test
    void aLinkIsTheFileThatItLeadsTo() throws IOException {
        Path file = write("in/a.json", "1");
        Files.createSymbolicLink(folder.resolve("in/latest.json"), file);
        assertThat(warehouse.execute(copy(file.getParent()))).isEqualTo(1);
        assertThat(warehouse.execute(copy(Files.createSymbolicLink(folder.resolve("current"), file.getParent()))))
                .isZero();
    }

    @Test
    void neverAddsRejectsToAnInput() throws IOException {
        Path file = write("a.json", "1\n{");
        assertThatThrownBy(() -> warehouse.execute(copy(file) + " FORMAT_OPTIONS ('rejectsFile' = '" + file + "')"))
                .hasMessageContaining("among the files to read");
        assertThat(file).hasContent("1\n{");
    }

    @Test
    void sparksWayToNameAJsonFileLeadsToOurs() {
        assertThatThrownBy(() -> rows("SELECT * FROM json.`a.json`")).hasMessageContaining("read_json");
    }

    @Test
    void everyStatementReportsItsRejectsAndAWrongRowTag() throws IOException {
        String json = "read_json('" + write("a.json", "1\n{") + "', rejectsFile => '" + folder.resolve("bad") + "')";
        assertThat(warnings("INSERT INTO t SELECT * FROM " + json))
                .singleElement()
                .asString()
                .contains("Read 1 and rejected 1");
        assertThat(warnings("CREATE TABLE x AS SELECT * FROM read_xml('" + write("a.xml", "<a/>") + "', 'b')"))
                .singleElement()
                .asString()
                .contains("no <b>");
    }

    @Test
    void aLimitCannotMarkUnreadRowsAsLoaded() throws IOException {
        Path file = write("a.json", "1 2");
        assertThatThrownBy(
                        () -> warehouse.execute("COPY INTO t FROM (SELECT * FROM read_json('" + file + "') LIMIT 1)"))
                .hasMessageContaining("Use INSERT");
        assertThat(warehouse.execute(copy(file))).isEqualTo(2);
    }

    @Test
    void filesAreRecordedThroughAQueryThatRunsOnce() throws IOException {
        String load = "COPY INTO t FROM (WITH r AS (SELECT rand() n, data FROM read_json('" + write("a.json", "1 2")
                + "', rejectsFile => NULL)) SELECT data FROM r WHERE n < 1)";
        assertThat(warehouse.execute(load)).isEqualTo(2);
        assertThat(warehouse.execute(load)).isZero();
    }
}
