package dev.varve.internal.delta.log;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.parquet.read.skip.Summary;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A data file of a table. */
public final class AddFile {
    private static final int MAX_SUMMARIES = 4;

    private final String path;
    private final Map<String, String> partitionValues;
    private final long size;
    private final long modifiedMillis;
    private final @Nullable String statisticsJson;
    private final @Nullable DeletionVector deletionVector;
    /** What other writers noted of the file, such as how it is clustered. */
    private Map<String, String> tags = Map.of();

    private volatile @Nullable Variant statistics;
    private volatile Map<Object, Summary> summaries = Map.of();

    public AddFile(
            String path,
            Map<String, String> partitionValues,
            long size,
            long modifiedMillis,
            @Nullable String statisticsJson,
            @Nullable DeletionVector deletionVector) {
        this.path = path;
        this.partitionValues = partitionValues;
        this.size = size;
        this.modifiedMillis = modifiedMillis;
        this.statisticsJson = statisticsJson;
        this.deletionVector = deletionVector;
    }

    static AddFile read(Variant action) {
        AddFile file = new AddFile(
                Json.required(action, "path").getString(),
                Json.map(action, "partitionValues"),
                Json.required(action, "size").getLong(),
                Json.number(action, "modificationTime", 0),
                Json.string(action, "stats"),
                DeletionVector.of(action));
        file.tags = Json.map(action, "tags");
        return file;
    }

    /** A URI, usually relative to the table. */
    public String path() {
        return path;
    }

    /** By stored column name, without those that are NULL. */
    public Map<String, String> partitionValues() {
        return partitionValues;
    }

    public long size() {
        return size;
    }

    public long modifiedMillis() {
        return modifiedMillis;
    }

    public @Nullable DeletionVector deletionVector() {
        return deletionVector;
    }

    /** The statistics, parsed on first use. They are optional, so any that are unreadable count as none. */
    public Variant statistics() {
        Variant parsed = statistics;
        if (parsed == null) {
            try {
                parsed = statisticsJson == null ? Variant.NULL : Variant.parseJson(statisticsJson);
            } catch (VarveException _) {
                parsed = Variant.NULL;
            }
            statistics = parsed;
        }
        return parsed;
    }

    /** Remembers the last few summaries of the statistics, since queries keep filtering on the same paths. */
    public Summary summary(Object key, Supplier<Summary> summarize) {
        Map<Object, Summary> known = summaries;
        Summary summary = known.get(key);
        if (summary == null) {
            summary = summarize.get();
            Map<Object, Summary> more = new HashMap<>(known.size() < MAX_SUMMARIES ? known : Map.of());
            more.put(key, summary);
            summaries = Map.copyOf(more);
        }
        return summary;
    }

    /** The rows that are not deleted, or -1 if the log does not say. */
    public long rowCount() {
        long stored = Json.number(statistics(), "numRecords", -1);
        return stored < 0 || deletionVector == null ? stored : stored - deletionVector.cardinality();
    }

    /** The same data file with other rows deleted. Its bounds may then be wider than the rows that are left. */
    public AddFile with(DeletionVector vector) {
        AddFile changed = new AddFile(
                path,
                partitionValues,
                size,
                modifiedMillis,
                Json.withFlag(requireNonNull(statisticsJson), "tightBounds", false),
                vector);
        changed.tags = tags;
        return changed;
    }

    String key() {
        return DeletionVector.key(path, deletionVector);
    }

    void writeAdd(VariantBuilder out, List<String> partitionKeys) {
        writeCommon(out, partitionKeys);
        out.key("modificationTime").appendLong(modifiedMillis);
        if (statisticsJson != null) {
            out.key("stats").appendString(statisticsJson);
        }
    }

    void writeRemove(VariantBuilder out, List<String> partitionKeys, long nowMillis) {
        writeCommon(out, partitionKeys);
        out.key("deletionTimestamp")
                .appendLong(nowMillis)
                .key("extendedFileMetadata")
                .appendBoolean(true);
    }

    private void writeCommon(VariantBuilder out, List<String> partitionKeys) {
        out.key("path").appendString(path).key("size").appendLong(size);
        out.key("partitionValues").beginObject();
        for (Map.Entry<String, String> entry : partitionValues.entrySet()) {
            out.key(entry.getKey()).appendString(entry.getValue());
        }
        for (String key : partitionKeys) {
            if (!partitionValues.containsKey(key)) {
                out.key(key).appendNull();
            }
        }
        out.endObject();
        if (!tags.isEmpty()) {
            Json.putMap(out, "tags", tags);
        }
        if (deletionVector != null) {
            deletionVector.write(out);
        }
    }
}
