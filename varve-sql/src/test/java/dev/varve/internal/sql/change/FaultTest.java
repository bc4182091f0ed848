package dev.varve.internal.sql.change;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.error.VarveException;
import dev.varve.internal.parquet.io.Storage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Fails each step of each kind of commit in turn. Every commit here also writes a checkpoint. */
class FaultTest {
    private static final String ROWS = "SELECT to_json(struct(*)) FROM t";

    enum Fault {
        /** One step fails. */
        IO_ERROR,
        /** From one step on, nothing more can be stored. */
        FULL_DISK,
        /** From one step on, nothing happens at all, not even cleaning up. */
        CRASH
    }

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            false | COPY INTO t FROM (SELECT data:id::INT, data FROM read_json('$input'))
            false | MERGE INTO t USING VALUES (1), (9) s(id) ON t.id = s.id WHEN MATCHED THEN DELETE WHEN NOT MATCHED THEN INSERT (id) VALUES (id)
            false | UPDATE t SET v = v:a WHERE id < 3
            true  | UPDATE t SET v = v:a WHERE id < 2
            false | OPTIMIZE t
            false | CREATE OR REPLACE TABLE t AS SELECT v FROM t
            """)
    void leavesTheOldVersionOrTheNew(boolean deletionVectors, String template) throws IOException {
        String statement = template.replace(
                "$input",
                Files.writeString(folder.resolve("in.json"), "{\"id\":7}\n{\"id\":8}")
                        .toString());
        Path original = folder.resolve("original");
        Sql.on(original)
                .run(
                        "CREATE TABLE t TBLPROPERTIES (delta.checkpointInterval = 1, delta.enableDeletionVectors = "
                                + deletionVectors + ") AS SELECT 0 AS id, parse_json('{\"a\":0}') AS v",
                        "INSERT INTO t VALUES (1, parse_json('{\"a\":1}')), (2, parse_json('[2]')), (3, NULL)");
        List<String> before = Sql.on(original).rows(ROWS);
        Sql.copy(original, folder.resolve("clean"));
        Sql.on(folder.resolve("clean")).run(statement);
        List<String> after = Sql.on(folder.resolve("clean")).rows(ROWS);
        for (Fault fault : Fault.values()) {
            int step = 0;
            while (failsAt(fault, step, statement, original, before, after)) {
                step++;
            }
            assertThat(step).as("steps failed by %s", fault).isGreaterThan(10);
        }
    }

    /** Returns whether the statement has that many steps. */
    private boolean failsAt(
            Fault fault, int step, String statement, Path original, List<String> before, List<String> after)
            throws IOException {
        Path warehouse = folder.resolve(fault + "-" + step);
        Sql.copy(original, warehouse);
        AtomicInteger steps = new AtomicInteger();
        Storage failing = new InterceptedStorage((name, needsSpace) -> {
            boolean counts = fault == Fault.IO_ERROR || needsSpace || (fault == Fault.CRASH && steps.get() > step);
            int number = counts ? steps.getAndIncrement() : -1;
            if (fault == Fault.IO_ERROR ? number == step : number >= step) {
                throw new IOException(fault == Fault.FULL_DISK ? "No space left on device" : "Input/output error");
            }
        });
        String outcome = "acknowledged";
        try {
            Sql.on(warehouse, failing).run(statement);
        } catch (VarveException e) {
            outcome = e.getMessage();
        }
        String context = fault + " at step " + step + ": " + outcome;
        Sql reader = Sql.on(warehouse);
        long version = reader.table("t").version();
        assertThat(outcome).as(context).doesNotContain("INTERNAL_ERROR");
        assertThat(version)
                .as(context)
                .isIn(
                        outcome.equals("acknowledged")
                                ? List.of(2L)
                                : outcome.contains("DELTA_COMMIT_STATE_UNKNOWN") ? List.of(1L, 2L) : List.of(1L));
        assertThat(reader.rows(ROWS)).as(context).isEqualTo(version == 1 ? before : after);
        if (version == 1) {
            reader.run(statement);
            assertThat(reader.rows(ROWS)).as(context).isEqualTo(after);
        }
        return steps.get() > step;
    }
}
