package dev.varve.sql;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse and some files in a temporary folder. */
abstract class WarehouseFixture {
    @TempDir
    Path folder;

    Warehouse warehouse;

    @BeforeEach
    void open() {
        warehouse = Warehouse.open(folder.resolve("warehouse"));
    }

    Path write(String name, String text) throws IOException {
        Files.createDirectories(folder.resolve(name).getParent());
        return Files.writeString(folder.resolve(name), text);
    }

    /** A string for each row, with bars between its values. */
    List<String> rows(String sql, Object... parameters) {
        List<String> rows = new ArrayList<>();
        try (Cursor cursor = warehouse.query(sql, parameters)) {
            while (cursor.next()) {
                rows.add(IntStream.range(0, cursor.columnNames().size())
                        .mapToObj(cursor::getText)
                        .collect(Collectors.joining("|")));
            }
        }
        return rows;
    }

    List<String> warnings(String sql) {
        try (Cursor cursor = warehouse.query(sql)) {
            return cursor.warnings();
        }
    }

    /** Adds the documents to the table {@code t}, in one commit. */
    void add(Stream<String> documents) {
        warehouse.execute("CREATE TABLE IF NOT EXISTS t (data VARIANT)");
        try (Appender appender = warehouse.appender("t")) {
            documents.forEach(appender::appendJson);
        }
    }

    void add(String... documents) {
        add(Stream.of(documents));
    }

    static Path shared(String name) {
        Path path = Path.of(System.getProperty("varve.shared"), name);
        assumeTrue(Files.exists(path), path + " is not here");
        return path;
    }
}
