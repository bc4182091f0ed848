package dev.varve.internal.sql.command;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;

import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.delta.HistoryEntry;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** DESCRIBE HISTORY and DESCRIBE DETAIL, with Delta's columns in Delta's order. */
final class DeltaDescriptions {
    private static final DataType TEXTS = new ArrayType(STRING);
    private static final DataType TEXT_MAP = new MapType(STRING, STRING);

    private record Part<T>(String name, DataType type, Function<T, @Nullable Object> value) {}

    private DeltaDescriptions() {}

    static Result history(Snapshot table, int limit, Run run) {
        List<Part<HistoryEntry>> parts = List.of(
                new Part<>("version", BIGINT, HistoryEntry::version),
                new Part<>("timestamp", TIMESTAMP, entry -> entry.timestampMillis() * 1000),
                text("userId"),
                text("userName"),
                text("operation"),
                new Part<>("operationParameters", TEXT_MAP, entry -> entries(entry.parameters())),
                struct("job", "jobId", "jobName", "jobRunId", "runId", "jobOwnerId", "triggerType"),
                struct("notebook", "notebookId"),
                text("clusterId"),
                new Part<>("readVersion", BIGINT, HistoryEntry::readVersion),
                text("isolationLevel"),
                new Part<>("isBlindAppend", BOOLEAN, HistoryEntry::isBlindAppend),
                new Part<>("operationMetrics", TEXT_MAP, entry -> entries(entry.metrics())),
                text("userMetadata"),
                text("engineInfo"));
        return rows(parts, run.catalog().tableAt(table.location()).history(limit), run);
    }

    private static Part<HistoryEntry> text(String name) {
        return new Part<>(name, STRING, entry -> entry.text(name));
    }

    private static Part<HistoryEntry> struct(String name, String... fields) {
        return new Part<>(
                name, new StructType(Lists.map(List.of(fields), field -> new Field(field, STRING))), entry -> {
                    Map<String, String> values = entry.texts(name);
                    return values.isEmpty()
                            ? null
                            : Stream.of(fields).map(values::get).toList();
                });
    }

    static Result detail(Name name, Run run) {
        Snapshot snapshot = run.namespace().target(name);
        long modified = run.catalog().tableAt(snapshot.location()).history(1).stream()
                .mapToLong(HistoryEntry::timestampMillis)
                .max()
                .orElse(0);
        boolean isPath = run.namespace().isPath(name, "delta");
        List<Part<Snapshot>> parts = List.of(
                new Part<>("format", STRING, table -> "delta"),
                new Part<>("id", STRING, table -> table.metadata().id()),
                new Part<>(
                        "name",
                        STRING,
                        table ->
                                isPath ? table.metadata().name() : run.key(name).toString()),
                new Part<>("description", STRING, table -> table.metadata().description()),
                new Part<>("location", STRING, table -> "file:" + table.location()),
                new Part<>("createdAt", TIMESTAMP, table -> table.metadata().createdMillis() * 1000),
                new Part<>("lastModified", TIMESTAMP, table -> modified * 1000),
                new Part<>("partitionColumns", TEXTS, Snapshot::partitionColumns),
                new Part<>("clusteringColumns", TEXTS, table -> List.of()),
                new Part<>("numFiles", BIGINT, table -> table.files().size()),
                new Part<>("sizeInBytes", BIGINT, Snapshot::sizeInBytes),
                new Part<>("properties", TEXT_MAP, table -> entries(table.properties())),
                new Part<>("minReaderVersion", INT, table -> table.protocol().readerVersion()),
                new Part<>("minWriterVersion", INT, table -> table.protocol().writerVersion()),
                new Part<>(
                        "tableFeatures",
                        TEXTS,
                        table -> List.copyOf(table.protocol().features())));
        return rows(parts, List.of(snapshot), run);
    }

    private static List<List<String>> entries(Map<String, String> map) {
        return Lists.map(new TreeMap<>(map).entrySet(), entry -> List.of(entry.getKey(), entry.getValue()));
    }

    private static <T> Result rows(List<Part<T>> parts, List<T> subjects, Run run) {
        return run.rows(
                new StructType(Lists.map(parts, part -> new Field(part.name, part.type))),
                Lists.map(
                        subjects,
                        subject -> parts.stream()
                                .map(part -> part.value.apply(subject))
                                .toList()));
    }
}
