package dev.varve.internal.sql.change;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Kills a process that loads, merges, optimizes and checkpoints. A version's rows follow from its number. */
@Tag("slow")
class KillTest {
    private static final int KILLS = Integer.getInteger("varve.kills", 200);
    private static final int ROWS = 300;

    @TempDir
    Path folder;

    /** Commits version after version, and prints each once it is acknowledged. */
    static final class Writer {
        public static void main(String[] arguments) {
            Sql sql = Sql.on(Path.of(arguments[0]));
            for (long version = sql.table("t").version() + 1; ; version++) {
                sql.run(statement(version, arguments[1]));
                System.out.println(version);
            }
        }

        private static String statement(long version, String input) {
            long first = version * ROWS;
            return switch ((int) (version % 4)) {
                case 0 -> "OPTIMIZE t";
                case 2 ->
                    "MERGE INTO t USING range(" + (first - 100) + ", " + (first + 100) + ") s ON t.id = s.id"
                            + " WHEN MATCHED THEN UPDATE SET v = to_variant_object(named_struct('n', " + version + "))"
                            + " WHEN NOT MATCHED THEN INSERT VALUES (s.id, parse_json('{\"n\":-1}'))"
                            + " WHEN NOT MATCHED BY SOURCE AND id < " + (first - 10 * ROWS) + " THEN DELETE";
                default ->
                    "COPY INTO t FROM (SELECT data:n::BIGINT + " + first + ", data FROM read_json('" + input
                            + "')) COPY_OPTIONS ('force' = 'true')";
            };
        }
    }

    private static void apply(long version, NavigableMap<Long, Long> rows) {
        long first = version * ROWS;
        if (version % 2 == 1) {
            LongStream.range(0, ROWS).forEach(n -> rows.put(first + n, n));
        } else if (version % 4 == 2) {
            LongStream.range(first - 100, first + 100).forEach(id -> rows.put(id, id < first ? version : -1));
            rows.headMap(first - 10 * ROWS).clear();
        }
    }

    @Test
    void theTableHasEveryAcknowledgedCommitAndNoPartOfAnother() throws Exception {
        Path input = Files.write(
                folder.resolve("in.json"),
                IntStream.range(0, ROWS).mapToObj(n -> "{\"n\":" + n + "}").toList());
        Sql.on(folder).run("CREATE TABLE t (id BIGINT, v VARIANT) TBLPROPERTIES (delta.checkpointInterval = 3)");
        Random random = new Random(9);
        TreeMap<Long, Long> expected = new TreeMap<>();
        int[] killsByStatement = new int[4];
        int unacknowledged = 0;
        long version = 0;
        for (int kill = 0; kill < KILLS; kill++) {
            long acknowledged = runAndKill(input, random.nextInt(6), random.nextInt(25_000));
            // A storage of its own gets past the snapshots that this process remembers.
            Sql reader = Sql.on(folder, new InterceptedStorage((step, needsSpace) -> {}));
            long found = reader.table("t").version();
            assertThat(found).isBetween(acknowledged, acknowledged + 1);
            while (version < found) {
                apply(++version, expected);
            }
            assertThat(reader.rows("SELECT id, v:n FROM t"))
                    .isEqualTo(expected.entrySet().stream()
                            .map(row -> row.getKey() + "\t" + row.getValue())
                            .sorted()
                            .toList());
            killsByStatement[(int) ((acknowledged + 1) % 4)]++;
            unacknowledged += (int) (found - acknowledged);
        }
        System.out.printf(
                "%d versions; kills in OPTIMIZE, load, MERGE, load: %s; %d after the commit%n",
                version, Arrays.toString(killsByStatement), unacknowledged);
    }

    /** Returns the last version acknowledged. Without some commits first, kills would only ever hit class loading. */
    private long runAndKill(Path input, int moreCommits, long delayMicros) throws Exception {
        Process writer = Processes.start(Writer.class, folder, input);
        try (BufferedReader output = writer.inputReader()) {
            String seen = output.readLine();
            for (int i = 0; i < moreCommits; i++) {
                seen = output.readLine();
            }
            TimeUnit.MICROSECONDS.sleep(delayMicros);
            assertThat(writer.isAlive()).isTrue();
            // Unlike the process's own method, this leaves what it printed readable.
            writer.toHandle().destroyForcibly();
            writer.waitFor();
            return Long.parseLong(output.lines().reduce(seen, (earlier, later) -> later));
        } finally {
            writer.destroyForcibly();
        }
    }
}
