package dev.varve.sql;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class CopyToTest extends WarehouseFixture {
    private String export(String query, String options) throws IOException {
        warehouse.execute("COPY (" + query + ") TO '" + folder.resolve("out") + "' (" + options + ")");
        return Files.readString(folder.resolve("out"));
    }

    @Test
    void jsonLinesHoldVariantsAsJson() throws IOException {
        assertThat(export(
                        "SELECT parse_json('{\"a\":[1]}') v, 'é' s, NULL s, TIMESTAMP'2020-01-02 03:04:05.123456' t",
                        "FORMAT jsonl"))
                .isEqualTo("{\"v\":{\"a\":[1]},\"s\":\"é\",\"s_2\":null,\"t\":\"2020-01-02T03:04:05.123456Z\"}\n");
    }

    @Test
    void csvQuotesAndDefusesFormulas() throws IOException {
        String query = "SELECT '=1+1' `@a`, 'x,\"y\"' b, '' c, NULL d, -5 e, '-5' f, '-5+A1' g";
        assertThat(export(query, "FORMAT csv"))
                .isEqualTo("\"'@a\",b,c,d,e,f,g\n\"'=1+1\",\"x,\"\"y\"\"\",\"\",,-5,-5,\"'-5+A1\"\n");
        assertThat(export(query, "FORMAT csv, HEADER false, escapeFormulas false"))
                .startsWith("=1+1,");
    }

    @Test
    void keepsTheOrderOfTheQuery() {
        Path file = folder.resolve("new/out.parquet");
        warehouse.execute("COPY (SELECT id FROM range(100000) ORDER BY id DESC) TO '" + file + "' (FORMAT parquet)");
        assertThat(rows("SELECT id FROM parquet.`" + file + "`"))
                .isEqualTo(IntStream.range(0, 100_000)
                        .mapToObj(i -> "" + (99_999 - i))
                        .toList());
    }

    @Test
    void aFailureLeavesTheOldFile() throws IOException {
        write("out", "old");
        assertThatThrownBy(() -> export("SELECT 1 / (id - 50000) FROM range(100000)", "FORMAT csv"))
                .hasMessageContaining("DIVIDE_BY_ZERO");
        assertThat(folder.toFile().list()).containsExactly("out");
        assertThat(folder.resolve("out")).hasContent("old");
    }

    @Test
    void compressesTextAsItsNameSays() throws IOException {
        for (String name : List.of("a.ndjson.GZ", "a.jsonl.zst")) {
            Path file = folder.resolve(name);
            warehouse.execute("COPY (SELECT 1 a FROM range(1000)) TO '" + file + "'");
            assertThat(Files.size(file)).isLessThan(200);
            assertThat(rows("SELECT sum(data:a::INT) FROM read_json('" + file + "')"))
                    .containsExactly("1000");
        }
    }

    @Test
    void neverWritesIntoATable() {
        add("1");
        Path commit = folder.resolve("warehouse/default/t/_delta_log/00000000000000000001.json");
        assertThatThrownBy(() -> warehouse.execute("COPY t TO '" + commit + "'"))
                .hasMessageContaining("inside the Delta table");
        assertThat(rows("SELECT data FROM t")).containsExactly("1");
    }
}
