package dev.varve.jdbc;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.variant.Variant;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.BatchUpdateException;
import java.sql.Connection;
import java.sql.DatabaseMetaData;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.SQLTimeoutException;
import java.sql.Statement;
import java.sql.Timestamp;
import java.sql.Types;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import sqlline.SqlLine;

class DriverTest {
    private static final String ENDLESS = "SELECT count(*) FROM range(1000000000000000) WHERE id % 7 = 9";

    @TempDir
    Path folder;

    Connection connection;
    Statement statement;

    @BeforeEach
    void connect() throws SQLException {
        connection = DriverManager.getConnection("jdbc:varve:" + folder);
        statement = connection.createStatement();
        statement.execute("CREATE TABLE t (id BIGINT NOT NULL, data VARIANT)");
        assertThat(statement.executeUpdate("INSERT INTO t VALUES (1, parse_json('{\"name\":\"ada\"}'))"))
                .isEqualTo(1);
    }

    @AfterEach
    void close() throws SQLException {
        connection.close();
        assertThat(statement.isClosed()).isTrue();
    }

    private static List<String> column(ResultSet rows, String label) throws SQLException {
        List<String> values = new ArrayList<>();
        while (rows.next()) {
            values.add(rows.getString(label));
        }
        return values;
    }

    @Test
    void aNumberThatDoesNotFitFailsOnlyInItsOwnRow() throws SQLException {
        ResultSet rows = statement.executeQuery("SELECT if(id = 5000, 3000000000, id) AS n FROM range(9000)");
        for (int id = 0; id < 9000; id++) {
            assertThat(rows.next()).isTrue();
            if (id == 5000) {
                assertThatThrownBy(() -> rows.getInt("N")).hasMessageContaining("OVERFLOW");
                assertThat(rows.getDouble("n")).isEqualTo(3e9);
            } else {
                assertThat(rows.getInt("N")).isEqualTo(id);
                assertThat(rows.getDouble("n")).isEqualTo(id);
            }
        }
    }

    @Test
    void hasTypedGetters() throws SQLException {
        ResultSet rows = statement.executeQuery(
                "SELECT id, data, 1.50 AS d, TIMESTAMP'2020-01-02 03:04:05' AS t, NULL::INT AS n, 3000000000 FROM t");
        assertThat(rows.next()).isTrue();
        assertThat(rows.getInt("ID")).isEqualTo(1);
        assertThat(rows.getObject("data")).isEqualTo("{\"name\":\"ada\"}");
        assertThat(rows.getObject("data", Variant.class).field("name").getString())
                .isEqualTo("ada");
        assertThat(rows.getBigDecimal("d")).isEqualTo(new BigDecimal("1.50"));
        assertThat(rows.getObject("t")).isEqualTo(Timestamp.from(Instant.parse("2020-01-02T03:04:05Z")));
        assertThat(rows.getInt("n")).isZero();
        assertThat(rows.wasNull()).isTrue();
        assertThatThrownBy(() -> rows.getInt(6))
                .isInstanceOf(SQLException.class)
                .hasMessageContaining("OVERFLOW");
        assertThat(rows.getMetaData().getColumnTypeName(2)).isEqualTo("VARIANT");
        assertThat(rows.getMetaData().getColumnType(3)).isEqualTo(Types.DECIMAL);
        assertThat(rows.next()).isFalse();
    }

    @Test
    void aBatchIsOneCommitOrNone() throws SQLException {
        PreparedStatement insert = connection.prepareStatement("INSERT INTO t (data, id) VALUES (parse_json(?), ?)");
        for (int i = 0; i < 5000; i++) {
            insert.setString(1, i == 0 ? null : "[" + i + "]");
            insert.setObject(2, i % 2 == 0 ? (Object) i : (Object) (long) i);
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).hasSize(5000).containsOnly(1);
        for (String json : List.of("1", "{")) {
            insert.setString(1, json);
            insert.addBatch();
        }
        assertThatThrownBy(insert::executeBatch)
                .isInstanceOf(BatchUpdateException.class)
                .hasMessageContaining("MALFORMED");
        assertThat(folder.resolve("default/t/_delta_log").toFile().list((parent, name) -> name.endsWith(".json")))
                .hasSize(3);
        assertThat(column(statement.executeQuery("SELECT count(*) n FROM t WHERE id = data:[0]::INT"), "n"))
                .containsExactly("4999");
    }

    @Test
    void aPreparedQueryKnowsItsColumnsAndNeedsItsParameters() throws SQLException {
        PreparedStatement query = connection.prepareStatement("SELECT id FROM t WHERE data:name::STRING = ?");
        assertThat(query.getMetaData().getColumnLabel(1)).isEqualTo("id");
        assertThatThrownBy(query::executeQuery).hasMessageContaining("Parameter 1");
        query.setString(1, "ada");
        assertThat(column(query.executeQuery(), "id")).containsExactly("1");
    }

    @Test
    void streamsTimesOutAndCancels() throws SQLException {
        statement.setMaxRows(2);
        assertThat(column(statement.executeQuery("SELECT id FROM range(1000000000000000)"), "id"))
                .containsExactly("0", "1");
        statement.setQueryTimeout(1);
        assertThatThrownBy(() -> statement.executeQuery(ENDLESS)).isInstanceOf(SQLTimeoutException.class);
        statement.setQueryTimeout(0);
        CompletableFuture<Throwable> running = CompletableFuture.supplyAsync(
                () -> org.assertj.core.api.Assertions.catchThrowable(() -> statement.executeQuery(ENDLESS)));
        while (!running.isDone()) {
            statement.cancel();
        }
        assertThat(running.join()).hasMessageContaining("OPERATION_CANCELED");
    }

    @Test
    void warnsOfAMissingPath() throws SQLException {
        statement.execute("SELECT data:Name FROM t");
        assertThat(statement.getWarnings().getMessage()).contains("data:name");
    }

    @Test
    void doesNotPretendToRollBack() throws SQLException {
        connection.setAutoCommit(false);
        statement.execute("SELECT 1");
        connection.rollback();
        statement.execute("INSERT INTO t SELECT * FROM t");
        assertThatThrownBy(connection::rollback).hasMessageContaining("already committed");
        connection.setReadOnly(true);
        assertThatThrownBy(() -> statement.execute("DROP TABLE t")).hasMessageContaining("read-only");
    }

    @Test
    void manyConnectionsWriteAtOnce() throws Exception {
        try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
            for (Future<Integer> insert :
                    threads.invokeAll(Collections.<java.util.concurrent.Callable<Integer>>nCopies(12, () -> {
                        try (Connection own = DriverManager.getConnection("jdbc:varve:" + folder)) {
                            return own.createStatement().executeUpdate("INSERT INTO t VALUES (2, NULL)");
                        }
                    }))) {
                assertThat(insert.get()).isEqualTo(1);
            }
        }
        assertThat(column(statement.executeQuery("SELECT count(*) n FROM t"), "n"))
                .containsExactly("13");
    }

    @Test
    void describesTheWarehouse() throws SQLException {
        statement.execute("CREATE VIEW t_names AS SELECT data:name::STRING AS name FROM t");
        DatabaseMetaData warehouse = connection.getMetaData();
        assertThat(column(warehouse.getTables(null, "default", "T%", null), "TABLE_TYPE"))
                .containsExactly("TABLE", "VIEW");
        assertThat(column(warehouse.getColumns(null, null, "t", "%"), "IS_NULLABLE"))
                .containsExactly("NO", "YES");
        assertThat(column(warehouse.getColumns(null, null, "t\\_%", null), "TYPE_NAME"))
                .containsExactly("STRING");
        assertThat(column(warehouse.getTypeInfo(), "TYPE_NAME")).contains("VARIANT", "DECIMAL");
    }

    @Test
    void sqlLineListsTablesAndRunsQueries() throws IOException {
        Path script = Files.writeString(
                folder.resolve("script.sql"),
                "!tables\n!columns t\n!dbinfo\nSELECT data:name::STRING AS who FROM t;\n");
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        SqlLine client = new SqlLine();
        client.setOutputStream(out);
        client.setErrorStream(out);
        String[] arguments = {
            "-u",
            "jdbc:varve:" + folder,
            "-n",
            "",
            "-p",
            "",
            "--outputformat=csv",
            "--historyFile=" + folder.resolve("history"),
            "-f",
            script.toString()
        };
        SqlLine.Status status = client.begin(arguments, new ByteArrayInputStream(new byte[0]), false);
        assertThat(out.toString(UTF_8))
                .contains("'default','t','TABLE'", "'data','12','VARIANT'", "'ada'")
                .doesNotContain("Error");
        assertThat(status).isEqualTo(SqlLine.Status.OK);
    }

    private int versions(String table) throws SQLException {
        return column(statement.executeQuery("DESCRIBE HISTORY " + table), "version")
                .size();
    }

    @Test
    void aBatchOfAnyInsertsIntoOneTableIsOneCommit() throws SQLException {
        statement.execute("CREATE TABLE b (id BIGINT)");
        PreparedStatement insert = connection.prepareStatement("INSERT INTO b SELECT id FROM range(?)");
        for (int count : new int[] {2, 0, 3}) {
            insert.setInt(1, count);
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).containsExactly(2, 0, 3);
        statement.addBatch("INSERT INTO b VALUES (7)");
        statement.addBatch("INSERT INTO b VALUES (8), (9)");
        assertThat(statement.executeBatch()).containsExactly(1, 2);
        assertThat(statement.executeBatch()).isEmpty();
        assertThat(versions("b")).isEqualTo(3);
        assertThat(column(statement.executeQuery("SELECT sum(id) n FROM b"), "n"))
                .containsExactly("28");
    }

    @Test
    void aBatchThatReadsItsTableSeesItsOwnRows() throws SQLException {
        statement.execute("CREATE TABLE b (id INT)");
        PreparedStatement insert =
                connection.prepareStatement("INSERT INTO b SELECT ? WHERE NOT EXISTS (SELECT 1 FROM b WHERE id = ?)");
        for (int id : new int[] {1, 2, 1}) {
            insert.setInt(1, id);
            insert.setInt(2, id);
            insert.addBatch();
        }
        assertThat(insert.executeBatch()).containsExactly(1, 1, 0);
        assertThat(versions("b")).isEqualTo(2);
    }

    @Test
    void aBatchOfChangesToOneTableIsOneCommitOrNone() throws SQLException {
        statement.execute("CREATE TABLE b AS SELECT id, 0 AS n FROM range(4)");
        List<String> changes = List.of(
                "UPDATE b SET n = n + 1 WHERE id < 2",
                "INSERT INTO b VALUES (9, 5)",
                "DELETE FROM b WHERE id = 3",
                "MERGE INTO b USING (SELECT 9 AS id) s ON b.id = s.id WHEN MATCHED THEN UPDATE SET n = n * 10",
                "UPDATE b SET n = n + 1 WHERE n > 0");
        for (String sql : changes) {
            statement.addBatch(sql);
        }
        statement.addBatch("UPDATE b SET n = 1 div (id - 9)");
        assertThatThrownBy(statement::executeBatch).hasMessageContaining("DIVIDE_BY_ZERO");
        assertThat(versions("b")).isEqualTo(1);
        assertThat(dataFiles("b")).isEqualTo(1);

        for (String sql : changes) {
            statement.addBatch(sql);
        }
        assertThat(statement.executeBatch()).containsExactly(2, 1, 1, 1, 3);
        assertThat(versions("b")).isEqualTo(2);
        assertThat(column(statement.executeQuery("SELECT concat(id, ':', n) r FROM b ORDER BY id"), "r"))
                .containsExactly("0:2", "1:2", "2:0", "9:51");
        String current =
                column(statement.executeQuery("DESCRIBE DETAIL b"), "numFiles").get(0);
        assertThat(dataFiles("b")).isEqualTo(1 + Integer.parseInt(current));
    }

    private int dataFiles(String table) {
        return folder.resolve("default/" + table).toFile().list((parent, name) -> name.endsWith(".parquet")).length;
    }

    @Test
    void aBatchGivesTheRowsOfItsRunsInOrder() throws SQLException {
        List<List<String>> tables = new ArrayList<>();
        for (boolean batched : new boolean[] {true, false}) {
            statement.execute("CREATE OR REPLACE TABLE b (n INT, s STRING, v VARIANT, d DECIMAL(9,2), k STRING)");
            PreparedStatement insert =
                    connection.prepareStatement("INSERT INTO b VALUES (?, typeof(?), CAST(? AS VARIANT), ?, 'k')");
            Object[] values = {1, null, 2.5, new BigDecimal("1.255"), 3L, null, new BigDecimal("10.5"), 4};
            for (int i = 0; i < values.length; i++) {
                insert.setInt(1, i);
                for (int parameter = 2; parameter <= 4; parameter++) {
                    insert.setObject(parameter, values[i]);
                }
                if (batched) {
                    insert.addBatch();
                } else {
                    insert.execute();
                }
            }
            insert.executeBatch();
            String query = "SELECT to_json(struct(*)) j FROM b" + (batched ? "" : " ORDER BY n");
            tables.add(column(statement.executeQuery(query), "j"));
        }
        assertThat(tables.get(0)).hasSize(8).isEqualTo(tables.get(1));
    }
}
