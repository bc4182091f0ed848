package dev.varve.internal.delta;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.internal.parquet.read.skip.ScanPredicate.Operator;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.stream.LongStream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ConcurrentWritersTest {
    @TempDir
    Path folder;

    private DeltaTable table;

    @BeforeEach
    void create() {
        table = Tables.create(folder, new TableDefinition(Tables.EVENTS));
        Tables.append(table, List.of(Tables.event(-1)));
    }

    @Test
    void racingAppendsAllLandOnce() throws Exception {
        List<Callable<Void>> writers = new ArrayList<>();
        for (long writer = 0; writer < 4; writer++) {
            long first = writer * 25;
            writers.add(() -> {
                DeltaTable own = Tables.at(folder);
                for (long id = first; id < first + 25; id++) {
                    assertThat(Tables.append(own, List.of(Tables.event(id))).warnings())
                            .isEmpty();
                    Snapshot seen = own.snapshot();
                    assertThat(seen.files()).hasSize((int) seen.version());
                }
                return null;
            });
        }
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (Future<Void> writer : threads.invokeAll(writers)) {
                writer.get();
            }
        }
        assertThat(Tables.ids(table.snapshot()))
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.range(-1, 100).boxed().toList());
    }

    /** Runs two changes of the same snapshot, and returns why the second failed, or null. */
    private String race(Consumer<Transaction> winner, Consumer<Transaction> loser) {
        try (Transaction late = table.snapshot().begin()) {
            loser.accept(late);
            Tables.change(Tables.at(folder), winner);
            late.commit("UPDATE", Map.of());
            return null;
        } catch (VarveException e) {
            assertThat(Conflicts.isConflict(e)).isTrue();
            return e.condition();
        }
    }

    private static Consumer<Transaction> readThenAdd(long read, long added) {
        return change -> {
            change.markRead(new ScanPredicate.Comparison(Operand.ofColumn(0, Primitive.BIGINT), Operator.EQUAL, read));
            Tables.write(change, List.of(Tables.event(added)));
        };
    }

    @Test
    void conflictsOnlyWhenTheOrderWouldMatter() {
        List<AddFile> first = table.snapshot().files();
        assertThat(race(change -> Tables.write(change, List.of(Tables.event(1))), readThenAdd(1, 2)))
                .isNull();
        assertThat(race(readThenAdd(0, 3), readThenAdd(9, 4))).isNull();
        assertThat(race(readThenAdd(5, 5), readThenAdd(5, 5))).isEqualTo("DELTA_CONCURRENT_APPEND");
        assertThat(race(change -> change.remove(first), readThenAdd(-1, 6))).isEqualTo("DELTA_CONCURRENT_DELETE_READ");
        List<AddFile> next = table.snapshot().files().subList(0, 1);
        assertThat(race(change -> change.remove(next), change -> change.remove(next)))
                .isEqualTo("DELTA_CONCURRENT_DELETE_DELETE");
        assertThat(race(change -> change.recordApplication("a", 1), change -> change.recordApplication("a", 1)))
                .isEqualTo("DELTA_CONCURRENT_TRANSACTION");
        assertThat(race(
                        change -> change.setProperties(Map.of("delta.isolationLevel", "Serializable")),
                        readThenAdd(0, 7)))
                .isEqualTo("DELTA_METADATA_CHANGED");
        assertThat(race(change -> Tables.write(change, List.of(Tables.event(8))), readThenAdd(8, 9)))
                .isEqualTo("DELTA_CONCURRENT_APPEND");
        assertThat(Tables.ids(table.snapshot())).containsExactlyInAnyOrder(2L, 3L, 4L, 5L, 8L);
    }

    @Test
    void aCommitNeverLandsInTheSuccessorOfADroppedTable() {
        try (Transaction late = table.snapshot().begin()) {
            Tables.at(folder).drop();
            Tables.append(Tables.create(folder, new TableDefinition(Tables.EVENTS)), List.of(Tables.event(5)));
            Tables.write(late, List.of(Tables.event(1)));
            assertThatThrownBy(() -> late.commit("WRITE", Map.of())).hasMessageContaining("was dropped");
        }
        assertThat(Tables.ids(table.snapshot())).containsExactly(5L);
    }
}
