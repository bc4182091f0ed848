package dev.varve.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What only a process of its own can show: terminals, signals, standard input and a small heap. */
@EnabledOnOs(OS.LINUX)
class ProcessTest {
    @TempDir
    Path folder;

    private Child start(List<String> command) throws IOException {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().putAll(Map.of("HOME", folder.toString(), "TERM", "xterm", "SHELL", "/bin/sh"));
        return new Child(builder, Duration.ofMinutes(3));
    }

    @Test
    void theShellEditsCompletesCancelsAndRemembers() throws Exception {
        assumeTrue(
                Files.exists(Path.of("/usr/bin/script")), "script, which makes the pseudo-terminal, is not installed");
        // A build that runs in the background would pass on its deafness to Ctrl-C.
        String varve =
                "env --default-signal=INT '" + String.join("' '", Child.varve("-Dvarve.terminals=012", "sql")) + "'";
        try (Child shell = start(List.of("script", "-qec", "stty cols 120 rows 40; exec " + varve, "/dev/null"))) {
            shell.expect("varve> ");
            shell.type("CREATE TABLE events AS\r");
            shell.expect("... ");
            shell.type("SELECT parse_json('{\"user\":{\"nickname\":\"ada\"}}') AS data;\r");
            shell.expect("varve> ");
            shell.type("sele\t upper(data:us\t.ni\t::STRING) FROM even\t;\r");
            shell.expect("ADA");
            shell.expect("1 row in");
            shell.expect("varve> ");
            shell.type("SELECT count(*) FROM range(1000000000000000) WHERE id % 7 = 9;\r");
            shell.expect("Running for");
            shell.type("\003");
            shell.expect("OPERATION_CANCELED");
            shell.expect("varve> ");
            shell.type("\020\020\r");
            shell.expect("ADA");
            shell.expect("varve> ");
            shell.type("\004");
            shell.finish(0);
        }
        assertThat(folder.resolve(".varve_history")).content().contains("data:user.nickname");
    }

    @Test
    void aLoadOnATerminalShowsProgress() throws Exception {
        try (Child load = start(Child.varve("-Dvarve.terminals=2", "load", "t", "-"))) {
            load.type("{\"a\":1}\n".repeat(1000));
            load.expect(" rows, ");
            load.process.getOutputStream().close();
            assertThat(load.finish(0)).contains("\r\033[KLoaded 1,000 rows");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT sum((SELECT count(*) FROM range(9000) WHERE id < data:k::INT)) FROM read_json('/dev/stdin') | 0 | 7007
            SELECT sum(data:k::INT) FROM read_json(array('one.json', '-')) WHERE data:k::INT IN (SELECT id FROM range(99999)) | 0 | 7008
            SELECT count(*) FROM range(9000) WHERE id NOT IN (SELECT data:k::INT FROM read_json('/dev/stdin')) | 0 | 8998
            WITH s AS (SELECT * FROM read_json('/dev/stdin')) SELECT count(*) FROM s a, s b | 1 | STREAM_READ_TWICE
            """)
    void aPipeIsReadOnceOrTheStatementFails(String sql, int status, String expected) throws Exception {
        Files.writeString(folder.resolve("one.json"), "{\"k\":1}");
        try (Child query = start(Child.varve("-Xmx256m", "sql", sql))) {
            query.type("{\"k\":7000}\n{\"k\":7}\n");
            query.process.getOutputStream().close();
            assertThat(query.finish(status)).contains(expected);
        }
    }

    @Test
    void anInterruptedLoadLeavesNothing() throws Exception {
        try (Child load = start(Child.varve("-Xmx256m", "load", "t", "-"))) {
            Path table = folder.resolve("varve-warehouse/default/t");
            String lines = "{\"a\":\"some text\"}\n".repeat(50_000);
            while (!Files.exists(table) || table.toFile().list().length == 0) {
                load.type(lines);
            }
            load.process.toHandle().destroy();
            assertThatThrownBy(() -> {
                        while (true) {
                            load.type(lines);
                        }
                    })
                    .isInstanceOf(IOException.class);
            load.process.waitFor();
            assertThat(table).doesNotExist();
        }
    }

    @Test
    void anEndlessRecordIsRefusedUnderASmallHeap() throws Exception {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(folder.resolve("endless.gz")))) {
            out.write('"');
            byte[] filler = "x".repeat(1 << 20).getBytes(UTF_8);
            for (int i = 0; i < 150; i++) {
                out.write(filler);
            }
        }
        try (Child load = start(Child.varve("-Xmx64m", "load", "t", "endless.gz"))) {
            assertThat(load.finish(1)).contains("endless.gz", "line 1").doesNotContain("\tat ");
        }
    }
}
