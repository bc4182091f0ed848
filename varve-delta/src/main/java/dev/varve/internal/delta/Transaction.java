package dev.varve.internal.delta;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.delta.data.DataWriter;
import dev.varve.internal.delta.data.DeletionVectorFile;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.CommitWriter;
import dev.varve.internal.delta.log.FileNames;
import dev.varve.internal.delta.log.Json;
import dev.varve.internal.delta.log.Protocol;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.variant.VariantBuilder;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A change to a table, which becomes one commit or nothing. Closing it without a commit deletes the files that it
 * wrote. One thread uses it.
 *
 * <p>A statement that read the table says so with {@link #markRead}. If another writer commits first, the transaction
 * moves to the next version unless the two conflict, as {@link Conflicts} defines.
 */
public final class Transaction implements AutoCloseable {
    private static final int DEFAULT_CHECKPOINT_INTERVAL = 10;
    private static final int FILES_PER_CHECKPOINT_INTERVAL = 100;

    private final DeltaTable table;
    private final @Nullable Snapshot base;
    private final List<DataWriter> writers = new ArrayList<>();
    private final List<DeletionVectorFile> vectorFiles = new ArrayList<>();
    private final List<AddFile> adds = new ArrayList<>();
    private final Map<String, AddFile> removes = new LinkedHashMap<>();
    private final Map<String, Long> applications = new HashMap<>();
    private final Map<String, String> metrics = new HashMap<>();
    private final List<ScanPredicate> reads = new ArrayList<>();
    private TableMetadata metadata;
    private Protocol protocol;
    private boolean changesData = true;
    private boolean mayBeCommitted;
    private @Nullable String tag;

    Transaction(DeltaTable table, @Nullable Snapshot base, TableMetadata metadata) {
        this.table = table;
        this.base = base;
        this.metadata = metadata;
        this.protocol = base != null && !changesMetadata() ? base.protocol() : protocolFor(metadata);
    }

    /** The schema with this transaction's changes, which is that of the rows to write. */
    public StructType schema() {
        return metadata.schema();
    }

    public TableMetadata metadata() {
        return metadata;
    }

    /** {@code parent} leads to the struct that gets the field, and is empty for a column of the table. */
    public void addColumn(List<String> parent, Field column, @Nullable String comment) {
        changeMetadata(TableRules.addColumn(metadata, parent, column, comment));
    }

    public void setProperties(Map<String, String> properties) {
        changeMetadata(TableRules.setProperties(metadata, properties));
    }

    public void unsetProperties(Collection<String> keys) {
        changeMetadata(TableRules.unsetProperties(metadata, keys));
    }

    private void changeMetadata(TableMetadata changed) {
        protocol = protocolFor(changed);
        metadata = changed;
    }

    private Protocol protocolFor(TableMetadata changed) {
        Protocol needed = TableRules.upgrade(base == null ? null : base.protocol(), changed);
        TableRules.checkWritable(table.location(), needed, changed);
        return needed;
    }

    @SuppressWarnings("ReferenceEquality") // Every change makes a new object.
    private boolean changesMetadata() {
        return base == null || metadata != base.metadata();
    }

    /** Records that the statement depends on the rows that may satisfy a predicate, or on all rows for null. */
    public void markRead(@Nullable ScanPredicate predicate) {
        reads.add(predicate == null ? ScanPredicate.UNKNOWN : predicate);
    }

    /** Declares that the added files hold just the rows of the removed ones, as after OPTIMIZE. Call it first. */
    public void markRearrangement() {
        changesData = false;
    }

    /** Writes the rows, which have all of {@link #schema()}'s columns in order, on all cores. The caller closes them. */
    public List<AddFile> write(Morsels rows, Cancellation cancellation) {
        DataWriter writer = new DataWriter(table.storage(), table.location(), metadata, shreds(), "");
        writers.add(writer);
        List<AddFile> files = writer.write(rows, cancellation);
        add(files);
        return files;
    }

    /** Whether the table's protocol and properties allow shredded files. */
    public boolean shreds() {
        return TableRules.shreds(protocol, metadata);
    }

    /** The tag for {@link DataWriter}s in other processes. Closing without a commit deletes their files too. */
    public String tag() {
        if (tag == null) {
            tag = FileNames.uniqueId().substring(24) + "-";
        }
        return tag;
    }

    /** Adds files that are already written and durable. */
    public void add(List<AddFile> files) {
        adds.addAll(files);
    }

    /** Refuses a table whose rows may not be changed or deleted. Call it before doing the work. */
    public void requireRemovable() {
        TableRules.checkRemovable(table.location(), requireNonNull(base).metadata());
    }

    public boolean changesFiles() {
        return !adds.isEmpty() || !removes.isEmpty();
    }

    /** Removes files of the snapshot. */
    public void remove(Collection<AddFile> files) {
        if (changesData && !files.isEmpty()) {
            requireRemovable();
        }
        for (AddFile file : files) {
            removes.put(file.path(), file);
        }
    }

    /** Whether the table's protocol and properties allow {@link #delete}. */
    public boolean writesDeletionVectors() {
        return TableRules.writesDeletionVectors(protocol, metadata);
    }

    /** Deletes rows from files of the snapshot without rewriting them. The log must have each file's row count. */
    public void delete(List<AddFile> files, Function<AddFile, BitSet> rows) {
        if (!files.isEmpty()) {
            remove(files);
            DeletionVectorFile vectors = new DeletionVectorFile(table.storage(), table.location());
            vectorFiles.add(vectors);
            add(vectors.write(files, rows));
        }
    }

    /** The table with the files that this transaction has so far. A transaction on it ends in {@link #absorb}. */
    public Snapshot preview() {
        List<AddFile> files = new ArrayList<>(requireNonNull(base).files());
        files.removeIf(file -> removes.containsKey(file.path()));
        files.addAll(adds);
        return new Snapshot(table, base.state().withFiles(files));
    }

    /** Takes over the reads and files of a transaction that began on the latest {@link #preview}. */
    public void absorb(Transaction step) {
        reads.addAll(step.reads);
        writers.addAll(step.writers);
        step.writers.clear();
        vectorFiles.addAll(step.vectorFiles);
        step.vectorFiles.clear();
        for (AddFile file : step.removes.values()) {
            if (!adds.removeIf(own -> own.path().equals(file.path()))) {
                removes.put(file.path(), file);
            } else if (!removes.containsKey(file.path())
                    && step.adds.stream().noneMatch(kept -> kept.path().equals(file.path()))) {
                // This transaction wrote the file, and no row of it is left.
                table.storage()
                        .discard(requireNonNull(base).dataFile(file).info().path());
            }
        }
        adds.addAll(step.adds);
        for (Iterator<DeletionVectorFile> each = vectorFiles.iterator(); each.hasNext(); ) {
            DeletionVectorFile vectors = each.next();
            if (adds.stream().noneMatch(vectors::holdsVectorOf)) {
                vectors.discard();
                each.remove();
            }
        }
    }

    /** Records an application's progress with the commit, so that it can tell later whether its work was done. */
    public void recordApplication(String id, long version) {
        applications.put(id, version);
    }

    /** Adds to the operation's metrics in the history, such as {@code numDeletedRows}. */
    public void recordMetric(String name, long value) {
        metrics.put(name, Long.toString(value));
    }

    /**
     * Commits durably.
     *
     * @param operation the name in the history, such as {@code WRITE} or {@code CREATE TABLE}
     * @throws VarveException one for which {@link Conflicts#isConflict} holds, if another writer got in the way
     */
    public CommitResult commit(String operation, Map<String, String> parameters) {
        long rows = recordFileMetrics();
        long version = base == null ? 0 : base.version() + 1;
        requireSameTable();
        do {
            for (; table.log().findCommit(version) != null; version++) {
                new Conflicts(table.location(), base, reads, removes.keySet(), applications.keySet(), changesMetadata())
                        .check(version, table.log().readCommit(version));
            }
        } while (!publish(version, render(version, operation, parameters)));
        return new CommitResult(version, rows, afterCommit(version));
    }

    /** Returns the number of rows written. A file that only gets a deletion vector is neither written nor removed. */
    private long recordFileMetrics() {
        long rows = 0;
        long bytes = 0;
        int kept = 0;
        for (AddFile file : adds) {
            if (removes.containsKey(file.path())) {
                kept++;
            } else {
                rows += Math.max(0, file.rowCount());
                bytes += file.size();
            }
        }
        recordMetric("numFiles", adds.size() - kept);
        recordMetric("numOutputRows", rows);
        recordMetric("numOutputBytes", bytes);
        recordMetric("numRemovedFiles", removes.size() - kept);
        if (kept > 0) {
            recordMetric("numDeletionVectorsAdded", kept);
        }
        return rows;
    }

    /** Without this, a commit could land in the log of a dropped table, or of its successor. */
    private void requireSameTable() {
        if (base != null) {
            Snapshot now = table.find();
            if (now == null
                    || now.version() < base.version()
                    || !now.metadata().id().equals(base.metadata().id())) {
                throw new VarveException(
                        "DELTA_METADATA_CHANGED",
                        "The table at " + table.location() + " was dropped while this statement ran.");
            }
        }
    }

    private boolean publish(long version, byte[] content) {
        try {
            mayBeCommitted = table.log().commit(version, content);
            return mayBeCommitted;
        } catch (VarveException e) {
            mayBeCommitted = e.condition().equals("DELTA_COMMIT_STATE_UNKNOWN");
            throw e;
        } catch (RuntimeException | Error e) {
            mayBeCommitted = true;
            throw e;
        }
    }

    private byte[] render(long version, String operation, Map<String, String> parameters) {
        long now = System.currentTimeMillis();
        CommitWriter commit = new CommitWriter(now);
        VariantBuilder info = commit.begin("commitInfo").key("timestamp").appendLong(now);
        if (metadata.isEnabled(History.IN_COMMIT_TIMESTAMPS)) {
            long previous = Json.number(table.log().readCommit(version - 1).commitInfo(), "inCommitTimestamp", 0);
            info.key("inCommitTimestamp").appendLong(Math.max(now, previous + 1));
        }
        info.key("operation").appendString(operation).key("engineInfo").appendString("Varve");
        Json.putMap(info, "operationParameters", parameters);
        Json.putMap(info, "operationMetrics", metrics);
        if (base != null) {
            info.key("readVersion").appendLong(base.version());
        }
        info.key("isolationLevel").appendString(changesData ? Conflicts.isolationLevel(metadata) : "SnapshotIsolation");
        info.key("isBlindAppend").appendBoolean(reads.isEmpty() && removes.isEmpty());
        commit.end();
        if (base == null || !newFeatures().isEmpty()) {
            commit.protocol(protocol);
        }
        if (changesMetadata()) {
            commit.metadata(metadata);
        }
        for (Map.Entry<String, Long> application : applications.entrySet()) {
            commit.application(application.getKey(), application.getValue());
        }
        commit.remove(removes.values(), base == null ? metadata : base.metadata(), changesData);
        commit.add(adds, metadata, changesData);
        return commit.toBytes();
    }

    private Set<String> newFeatures() {
        Set<String> features = protocol.features();
        features.removeAll(base == null ? protocol.features() : base.protocol().features());
        return features;
    }

    /** The commit stands whatever happens here, so a failure is only a warning. */
    private List<String> afterCommit(long version) {
        List<String> warnings = new ArrayList<>();
        if (!newFeatures().isEmpty()) {
            warnings.add("The table at " + table.location() + " now needs " + String.join(" and ", newFeatures())
                    + ". The upgrade is permanent: Delta clients without that can no longer use the table.");
        }
        try {
            if (version > 0 && version % checkpointInterval() == 0) {
                table.checkpoint();
            }
        } catch (RuntimeException e) {
            warnings.add("Version " + version + " is committed, but its checkpoint was not written: " + e.getMessage());
        }
        return warnings;
    }

    /** A checkpoint lists every file, so by default they grow rarer with the files, and cost each commit the same. */
    private long checkpointInterval() {
        String configured = metadata.properties().get("delta.checkpointInterval");
        if (configured != null) {
            return Long.parseLong(configured);
        }
        long files = base == null ? 0 : base.state().files().approximateCount();
        return DEFAULT_CHECKPOINT_INTERVAL * Long.highestOneBit(Math.max(1, files / FILES_PER_CHECKPOINT_INTERVAL));
    }

    @Override
    public void close() {
        if (!mayBeCommitted) {
            for (DataWriter writer : writers) {
                writer.discard();
            }
            for (DeletionVectorFile vectors : vectorFiles) {
                vectors.discard();
            }
            if (tag != null) {
                new TableFolder(table.storage(), table.location()).discardTagged(tag);
            }
            if (base == null && (tag != null || !writers.isEmpty())) {
                table.storage().discard(table.location());
            }
        }
    }
}
