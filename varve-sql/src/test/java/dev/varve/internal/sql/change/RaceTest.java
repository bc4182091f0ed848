package dev.varve.internal.sql.change;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Scanner;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Writers and readers of one table at once. */
class RaceTest {
    private static final int WRITERS = 4;
    private static final int COMMITS = 250;

    @TempDir
    Path folder;

    /** Each commit is two rows in two files. */
    static final class Appender {
        public static void main(String[] arguments) {
            Sql sql = Sql.on(Path.of(arguments[0]));
            int first = Integer.parseInt(arguments[1]) * COMMITS;
            for (int id = first; id < first + COMMITS; id++) {
                sql.run("INSERT INTO t VALUES (" + id + ", 0, 1), (" + id + ", 0, -1)");
            }
        }
    }

    /** Until it reads the end of its input. Prints how many updates it made, and of how many rows. */
    static final class Updater {
        public static void main(String[] arguments) {
            Sql sql = Sql.on(Path.of(arguments[0]));
            CompletableFuture<?> told = CompletableFuture.runAsync(() -> new Scanner(System.in, UTF_8).hasNextLine());
            long updates = 0;
            long rows = 0;
            for (; !told.isDone(); updates++) {
                rows += sql.run("UPDATE t SET n = n + 1 WHERE id = -1 OR id % 50 = " + updates % 50);
            }
            System.out.println(updates + "\t" + rows);
        }
    }

    @Test
    @Tag("slow")
    void processesLoseNoRowAndReadersSeeWholeCommits() throws Exception {
        Sql sql = Sql.on(folder);
        sql.run(
                "CREATE TABLE t (id INT, n INT, side INT) PARTITIONED BY (side)",
                "INSERT INTO t VALUES (-1, 0, 1), (-1, 0, -1)");
        List<Process> appenders = new ArrayList<>();
        Process updater = Processes.start(Updater.class, folder);
        try {
            for (int writer = 0; writer < WRITERS; writer++) {
                appenders.add(Processes.start(Appender.class, folder, writer));
            }
            int reads = 0;
            for (; appenders.stream().anyMatch(Process::isAlive); reads++) {
                assertThat(
                                sql.rows(
                                        "SELECT id FROM t GROUP BY id HAVING count(*) <> 2 OR sum(side) <> 0 OR min(n) <> max(n)"))
                        .isEmpty();
            }
            updater.getOutputStream().close();
            String report = updater.inputReader().readLine();
            assertThat(appenders).allMatch(appender -> appender.exitValue() == 0);
            assertThat(sql.rows("SELECT max(n) FILTER (WHERE id = -1), sum(n) FROM t"))
                    .containsExactly(report);
            assertThat(sql.rows("SELECT count(DISTINCT id, side), count(*) FROM t WHERE id >= 0"))
                    .containsExactly("2000\t2000");
            System.out.println(reads + " reads; updates and updated rows: " + report);
        } finally {
            appenders.forEach(Process::destroyForcibly);
            updater.destroyForcibly();
        }
    }

    /** A session whose first {@code times} commits each find that a rival's statement got in just before. */
    private Sql losingTo(String rival, int times) {
        AtomicInteger left = new AtomicInteger(times);
        return Sql.on(folder, new InterceptedStorage((step, needsSpace) -> {
            if (step.equals("publish") && left.getAndDecrement() > 0) {
                Sql.on(folder).run(rival);
            }
        }));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            UPDATE t SET n = n + 1                           | UPDATE t SET n = n * 10  | 20
            DELETE FROM t WHERE n = 1                        | UPDATE t SET n = n * 10  |
            UPDATE t SET n = 5                               | OPTIMIZE t FULL          | 5
            OPTIMIZE t FULL                                  | UPDATE t SET n = 5       | 5
            UPDATE t SET n = 5                               | INSERT INTO t SELECT n + 1 FROM t | 5 6
            UPDATE t SET n = 5                               | CREATE OR REPLACE TABLE t AS SELECT n + 1 AS n FROM t | 6
            ALTER TABLE t SET TBLPROPERTIES ('a' = 'b')      | INSERT INTO t VALUES (2) | 1 2
            $merge                                           | $merge                   | 1 2
            """)
    void theLoserRunsAgainOnWhatTheWinnerLeft(String winner, String loser, String rows) {
        String merge = "MERGE INTO t USING (SELECT 2 AS n) s ON t.n = s.n WHEN NOT MATCHED THEN INSERT *";
        Sql.on(folder).run("CREATE TABLE t AS SELECT 1 AS n");
        losingTo(winner.replace("$merge", merge), 1).run(loser.replace("$merge", merge));
        assertThat(String.join(" ", Sql.on(folder).rows("SELECT n FROM t"))).isEqualTo(rows == null ? "" : rows);
    }

    @Test
    void aWriterThatAlwaysLosesGivesUpWithTheConflict() {
        Sql.on(folder).run("CREATE TABLE t AS SELECT 1 AS n");
        losingTo("UPDATE t SET n = n + 1", Integer.MAX_VALUE)
                .refuses("UPDATE t SET n = -1", "DELTA_CONCURRENT_DELETE_DELETE");
        assertThat(Sql.on(folder).rows("SELECT n FROM t")).containsExactly("11");
    }
}
