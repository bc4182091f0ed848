package dev.varve.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CommandLineTest {
    @TempDir
    Path folder;

    private String terminals = "";
    private String input = "";

    private record Outcome(int status, String out, String err) {}

    private Outcome run(String command, String... arguments) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console = new Console(
                new ByteArrayInputStream(input.getBytes(UTF_8)),
                out,
                new PrintStream(err, true, UTF_8),
                terminals,
                () -> 30);
        int status = Main.run(
                Stream.concat(Stream.of(command, "--db", folder.resolve("db").toString()), Stream.of(arguments))
                        .toArray(String[]::new),
                console);
        return new Outcome(status, out.toString(UTF_8), err.toString(UTF_8));
    }

    @Test
    void loadsDescribesAndQueries() throws IOException {
        String file = Files.writeString(folder.resolve("a [1].json"), "{\"a\":1}\n{\"a\":2}")
                .toString();
        assertThat(run("load", "order", file).err).startsWith("Loaded 2 rows into order");
        assertThat(run("load", "order", file).err).contains("Skipped", "Loaded 0 rows");
        assertThat(run("describe", "order").out).contains("data:a\tBIGINT\t2\t100.0");
        input = run("describe", "--sql", "order").out + "SELECT sum(a) AS total FROM order_typed";
        assertThat(run("sql")).isEqualTo(new Outcome(0, "total\n3\n", ""));
        assertThat(run("sql", "--no-header", "SELECT data:A FROM `order`")).satisfies(outcome -> {
            assertThat(outcome.out).isEqualTo("NULL\nNULL\n");
            assertThat(outcome.err).contains("Did you mean data:a?");
        });
    }

    @Test
    void aLoadCreatesItsSchema() throws IOException {
        assertThat(run(
                                "load",
                                "raw.t",
                                Files.writeString(folder.resolve("a.json"), "7").toString())
                        .status)
                .isZero();
        assertThat(run("sql", "USE raw; SELECT * FROM t").out).isEqualTo("data\n7\n");
    }

    @Test
    void aFailedLoadCreatesNoTable() throws IOException {
        Outcome failed = run(
                "load",
                "t",
                Files.writeString(folder.resolve("a.json"), "1\n{\"\033[2J").toString());
        assertThat(failed.status).isEqualTo(1);
        assertThat(failed.err).contains("a.json", "line 2").doesNotContain("\033", "\tat ");
        assertThat(folder.resolve("db/default/t")).doesNotExist();
    }

    @Test
    void aScriptStopsAtItsFirstFailure() {
        Outcome outcome = run("sql", "--no-header", "-- A comment.\nSELECT ';';\nSELECT 1 / 0;\nSELECT 3");
        assertThat(outcome.status).isEqualTo(1);
        assertThat(outcome.out).isEqualTo(";\n");
        assertThat(outcome.err).contains("[DIVIDE_BY_ZERO]", "line 3");
    }

    @Test
    void wrongUsageIsStatusTwo() {
        assertThat(run("load", "t").status).isEqualTo(2);
        assertThat(run("sql", "--format", "xls", "SELECT 1").status).isEqualTo(2);
        assertThat(run("load", "--help").out).contains("--rejects", "Examples:");
    }

    @Test
    void aTableAlignsWideCharactersAndCutsLongText() {
        terminals = "1";
        assertThat(run("sql", "SELECT * FROM VALUES ('日本', 1, repeat('x', 99)), ('abc', 10, 'y') AS t(a, n, s)").out)
                .isEqualTo("""
                a    |  n | s
                -----+----+-------------------
                日本 |  1 | xxxxxxxxxxxxxxxxx…
                abc  | 10 | y
                """);
    }

    @ParameterizedTest
    @ValueSource(strings = {"table", "tsv", "csv", "jsonl"})
    void dataCannotDriveTheTerminal(String format) {
        terminals = "1";
        assertThat(run("sql", "--format", format, "SELECT '\\u001b\\u009b' AS `\033`").out)
                .containsIgnoringCase("\\u001b\\u009b")
                .doesNotContain("\033", "\u009b");
    }

    @Test
    void theExampleRunsTwice() throws IOException {
        Path examples = Path.of(System.getProperty("varve.root"), "examples");
        input = Files.readString(examples.resolve("tour.sql")).replace("'examples/", "'" + examples + "/");
        assertThat(run("sql")).isEqualTo(run("sql")).satisfies(outcome -> {
            assertThat(outcome.err).isEmpty();
            assertThat(outcome.out).contains("purchase", "kettle");
        });
    }

    @Test
    void aFoldersFilesTellItsFormat() {
        run("sql", "COPY (SELECT 7 n) TO '" + folder.resolve("in/a.parquet") + "'");
        assertThat(run("load", "t", folder.resolve("in").toString()).status).isZero();
        assertThat(run("sql", "SELECT * FROM t").out).isEqualTo("n\n7\n");
    }

    @Test
    void aClosedPipeFailsOnlyIfStatementsAreLeft() {
        OutputStream closed = new OutputStream() {
            @Override
            public void write(int value) throws IOException {
                throw new IOException("Broken pipe");
            }
        };
        ByteArrayOutputStream err = new ByteArrayOutputStream();
        Console console =
                new Console(InputStream.nullInputStream(), closed, new PrintStream(err, true, UTF_8), "", () -> 30);
        String db = folder.resolve("db").toString();
        assertThat(Main.run(new String[] {"sql", "--db", db, "SELECT 1"}, console))
                .isZero();
        assertThat(Main.run(new String[] {"sql", "--db", db, "SELECT 1; CREATE TABLE t (x INT)"}, console))
                .isOne();
        assertThat(err.toString(UTF_8)).contains("were not run");
    }
}
