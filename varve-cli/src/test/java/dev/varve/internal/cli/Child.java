package dev.varve.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.sql.plan.Lists;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;

/** A process whose output a test waits for. */
final class Child implements AutoCloseable {
    final Process process;
    private final StringBuilder unread = new StringBuilder();

    Child(ProcessBuilder command, Duration patience) throws IOException {
        process = command.redirectErrorStream(true).start();
        // Ends a read that would otherwise wait for ever.
        CompletableFuture.delayedExecutor(patience.toSeconds(), TimeUnit.SECONDS)
                .execute(this::close);
    }

    /** The command line of Varve, on this test's class path. */
    static List<String> varve(String javaOption, String... arguments) {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        return Lists.concat(
                List.of(
                        java,
                        javaOption,
                        "--enable-native-access=ALL-UNNAMED",
                        "-cp",
                        System.getProperty("java.class.path"),
                        Main.class.getName()),
                List.of(arguments));
    }

    void type(String keys) throws IOException {
        process.getOutputStream().write(keys.getBytes(UTF_8));
        process.getOutputStream().flush();
    }

    /** Reads up to the ASCII text, passing over colours. */
    void expect(String text) throws IOException {
        unread.setLength(0);
        while (!unread.toString().replaceAll("\033\\[[0-9;]*m", "").endsWith(text)) {
            int next = process.getInputStream().read();
            assertThat(next).as("waiting for %s after %s", text, unread).isNotNegative();
            unread.append((char) next);
        }
    }

    /** The rest of the output of a process that must end with this status. */
    String finish(int status) throws IOException, InterruptedException {
        String output = new String(process.getInputStream().readAllBytes(), UTF_8);
        assertThat(process.waitFor()).as(output).isEqualTo(status);
        return output;
    }

    @Override
    public void close() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.destroyForcibly();
    }
}
