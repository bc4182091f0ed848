package dev.varve.internal.sql.change;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.internal.delta.log.AddFile;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DeletionVectorTest {
    private static final String ROWS = "SELECT id, to_variant_object(struct(id % 7 AS k)) AS v FROM range";

    @TempDir
    Path folder;

    private Sql sql;

    @BeforeEach
    void create() {
        sql = Sql.on(folder);
        sql.run("CREATE TABLE t TBLPROPERTIES (delta.enableDeletionVectors = true) AS " + ROWS + "(10000)");
    }

    private AddFile onlyFile() {
        assertThat(sql.table("t").files()).hasSize(1);
        return sql.table("t").files().getFirst();
    }

    private String[] names(String prefix) {
        return folder.resolve("default/t").toFile().list((parent, name) -> name.startsWith(prefix));
    }

    @Test
    void aFileStaysUntilHalfOfItIsDeleted() {
        String path = onlyFile().path();
        sql.run("DELETE FROM t WHERE id < 10", "DELETE FROM t WHERE id % 4 = 0");
        assertThat(onlyFile().path()).isEqualTo(path);
        assertThat(onlyFile().rowCount()).isEqualTo(7493);
        assertThat(onlyFile().statistics().toJson())
                .contains("\"numRecords\":10000", "\"tightBounds\":false", "\"nullCount\":{");
        assertThat(sql.cell("DESCRIBE HISTORY t", "operationMetrics"))
                .contains("\"numDeletionVectorsAdded\":\"1\"", "\"numOutputRows\":\"0\"", "\"numRemovedFiles\":\"0\"");
        assertThat(sql.rows("SELECT count(*), min(id) FROM t VERSION AS OF 1")).containsExactly("9990\t10");

        sql.run("DELETE FROM t WHERE id % 4 = 1");
        assertThat(onlyFile().deletionVector()).isNull();
        assertThat(sql.rows("SELECT count(*), min(id) FROM t")).containsExactly("4996\t10");
    }

    @Test
    void aFileKeepsTheTagsOfItsWriter() throws IOException {
        Path log = folder.resolve("default/t/_delta_log");
        Path first = log.resolve("00000000000000000000.json");
        Files.writeString(first, Files.readString(first).replace("{\"add\":{", "{\"add\":{\"tags\":{\"cube\":\"7\"},"));
        sql = Sql.on(folder);
        sql.run("ALTER TABLE t SET TBLPROPERTIES (delta.checkpointInterval = 1)");
        assertThat(log.resolve("00000000000000000001.checkpoint.parquet")).exists();
        Sql.on(folder).run("DELETE FROM t WHERE id = 1");
        assertThat(Files.readAllLines(log.resolve("00000000000000000002.json")))
                .filteredOn(line -> line.startsWith("{\"add\""))
                .singleElement()
                .asString()
                .contains("\"tags\":{\"cube\":\"7\"}", "deletionVector");
    }

    @Test
    void vacuumKeepsTheVectorsInUseAndOptimizePurgesTheirRows() {
        sql.run(
                "SET spark.databricks.delta.retentionDurationCheck.enabled = false",
                "DELETE FROM t WHERE id = 1",
                "DELETE FROM t WHERE id = 2",
                "VACUUM t RETAIN 0 HOURS");
        assertThat(names("deletion_vector_")).hasSize(1);
        assertThat(sql.rows("SELECT id FROM t WHERE id < 4")).containsExactly("0", "3");

        sql.run("OPTIMIZE t", "VACUUM t RETAIN 0 HOURS");
        assertThat(names("deletion_vector_")).isEmpty();
        assertThat(sql.rows("SELECT count(*) FROM parquet.`"
                        + folder.resolve("default/t/" + onlyFile().path()) + "`"))
                .containsExactly("9998");
    }

    @Test
    void aBatchLeavesOnlyTheFilesThatItCommits() throws SQLException {
        batch(List.of("DELETE FROM t WHERE id = 1", "DELETE FROM t WHERE id = 2", "DELETE FROM t WHERE id = 3"));
        assertThatThrownBy(() -> batch(List.of("DELETE FROM t WHERE id = 4", "UPDATE t SET id = id div 0")))
                .isInstanceOf(BatchUpdateException.class);
        assertThat(names("deletion_vector_")).hasSize(1);
        assertThat(names("part-")).hasSize(1);
        assertThat(sql.rows("SELECT id FROM t WHERE id < 5")).containsExactly("0", "4");
    }

    @Test
    void randomChangesGiveTheRowsThatRewritingDoes() throws SQLException {
        sql.run("CREATE TABLE plain AS SELECT * FROM t");
        Random random = new Random(1);
        for (int round = 0; round < 30; round++) {
            List<String> changes = random.ints(1 + random.nextInt(4))
                    .mapToObj(seed -> change(new Random(seed)))
                    .toList();
            for (String table : List.of("t", "plain")) {
                batch(changes.stream()
                        .map(change -> change.replace("$t", table))
                        .toList());
            }
            String query = "SELECT id, to_json(v) FROM ";
            assertThat(sql.rows(query + "t")).as("%s", changes).isEqualTo(sql.rows(query + "plain"));
            assertThat(sql.rows("SELECT count(*) FROM t VERSION AS OF 0")).containsExactly("10000");
        }
        assertThat(sql.table("t").files()).anyMatch(file -> file.deletionVector() != null);
    }

    private static String change(Random random) {
        int from = random.nextInt(10_000);
        int to = from + (1 << random.nextInt(13));
        String where = " WHERE id BETWEEN " + from + " AND " + to + " AND v:k::INT <> " + random.nextInt(8);
        return switch (random.nextInt(4)) {
            case 0 -> "DELETE FROM $t" + where;
            case 1 -> "UPDATE $t SET v = variant_set(v, '$.n', " + from + ")" + where;
            case 2 -> "INSERT INTO $t " + ROWS + "(" + from + ", " + to + ")";
            default ->
                "MERGE INTO $t a USING (" + ROWS + "(" + from + ", " + to + ", 3)) b ON a.id = b.id"
                        + " WHEN MATCHED AND b.id % 2 = 0 THEN DELETE WHEN MATCHED THEN UPDATE SET *"
                        + " WHEN NOT MATCHED THEN INSERT *";
        };
    }

    private void batch(List<String> changes) throws SQLException {
        try (Connection connection = DriverManager.getConnection("jdbc:varve:" + folder);
                Statement statement = connection.createStatement()) {
            for (String change : changes) {
                statement.addBatch(change);
            }
            statement.executeBatch();
        }
    }
}
