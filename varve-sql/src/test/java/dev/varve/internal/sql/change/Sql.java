package dev.varve.internal.sql.change;

import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.TableKey;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.conformance.CorpusCase;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Session;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** A session that the tests speak SQL to. */
record Sql(Session session) {
    static Sql on(Path warehouse) {
        return on(warehouse, Storage.LOCAL);
    }

    static Sql on(Path warehouse, Storage storage) {
        return new Sql(new Session(new Catalog(storage, warehouse)));
    }

    /** Runs the statements, and returns the last one's count of rows. */
    long run(String... statements) {
        long count = 0;
        for (String statement : statements) {
            try (Result result = session.execute(statement)) {
                count = result.rowCount();
            }
        }
        return count;
    }

    /** Sorted, with tabs between the cells. */
    List<String> rows(String query) {
        try (Result result = session.execute(query)) {
            List<String> lines = CorpusCase.render(result, true);
            return lines.subList(1, lines.size());
        }
    }

    /** A column of the first row. */
    String cell(String query, String column) {
        try (Result result = session.execute(query)) {
            return result.text(result.next(), result.schema().indexOf(column), 0);
        }
    }

    Snapshot table(String name) {
        return session.catalog().table(new TableKey("default", name)).snapshot();
    }

    void refuses(String statement, String condition) {
        assertThatThrownBy(() -> run(statement)).as(statement).hasMessageStartingWith("[" + condition);
    }

    static void copy(Path from, Path to) throws IOException {
        Files.createDirectories(to.getParent());
        try (Stream<Path> paths = Files.walk(from)) {
            for (Path path : paths.toList()) {
                Files.copy(path, to.resolve(from.relativize(path).toString()));
            }
        }
    }
}
