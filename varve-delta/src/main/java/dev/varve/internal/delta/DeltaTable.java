package dev.varve.internal.delta;

import dev.varve.error.VarveException;
import dev.varve.internal.delta.kernel.KernelTable;
import dev.varve.internal.delta.log.DeltaLog;
import dev.varve.internal.delta.log.LogListing;
import dev.varve.internal.delta.log.LogState;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The Delta table in a folder, which need not exist yet. Keep one instance per table: it remembers the latest
 * snapshot. It is thread-safe, and holds nothing that must be closed.
 *
 * <pre>{@code
 * DeltaTable table = DeltaTable.at(Storage.LOCAL, "/data/events");
 * try (Transaction append = table.snapshot().begin()) {
 *     append.write(rows, cancellation);
 *     append.commit("WRITE", Map.of("mode", "Append"));
 * }
 * Morsels batches = table.snapshot().scan(request);
 * }</pre>
 */
public final class DeltaTable {
    private static final int MOST_TABLES_REMEMBERED = 1000;

    /** By location, on the local file system. */
    private static final Map<String, DeltaTable> TABLES = new ConcurrentHashMap<>();

    private final Storage storage;
    private final String location;
    private final DeltaLog log;
    private @Nullable Snapshot latest;
    private @Nullable FileInfo latestCommit;

    private DeltaTable(Storage storage, String location) {
        this.storage = storage;
        this.location = location;
        this.log = new DeltaLog(storage, location);
    }

    /** {@code location} is an absolute path. */
    public static DeltaTable at(Storage storage, String location) {
        return new DeltaTable(
                storage, location.endsWith("/") ? location.substring(0, location.length() - 1) : location);
    }

    /** Like {@link #at}, but a local table is one instance for the whole process, so its log is replayed once. */
    public static DeltaTable shared(Storage storage, String location) {
        if (!Storage.LOCAL.equals(storage)) {
            return at(storage, location);
        }
        if (TABLES.size() > MOST_TABLES_REMEMBERED) {
            TABLES.clear();
        }
        return TABLES.computeIfAbsent(location, _ -> at(storage, location));
    }

    public String location() {
        return location;
    }

    Storage storage() {
        return storage;
    }

    DeltaLog log() {
        return log;
    }

    /** Whether a table is here, readable or not. */
    public boolean exists() {
        return log.findCommit(0) != null || log.list().latest() >= 0;
    }

    /** The latest version, or null if there is no table. If nothing has changed this looks at two file names. */
    public synchronized @Nullable Snapshot find() {
        Snapshot known = latest;
        LogState state;
        if (known != null && isUnchanged(known.version())) {
            long version = known.version();
            while (log.findCommit(version + 1) != null) {
                version++;
            }
            if (version == known.version()) {
                return known;
            }
            state = known.state().then(log.readCommits(known.version() + 1, version));
        } else {
            latest = null;
            LogListing listing = log.list();
            if (listing.latest() < 0) {
                return null;
            }
            state = log.load(listing, listing.latest());
        }
        latest = new Snapshot(this, state);
        latestCommit = log.findCommit(state.version());
        return latest;
    }

    /** Guards against a table that was dropped and made anew, and against a log cleaned up past what is known. */
    private boolean isUnchanged(long version) {
        FileInfo now = log.findCommit(version);
        return now != null
                && latestCommit != null
                && now.size() == latestCommit.size()
                && now.modifiedNanos() == latestCommit.modifiedNanos();
    }

    public Snapshot snapshot() {
        Snapshot snapshot = find();
        if (snapshot == null) {
            throw missing();
        }
        return snapshot;
    }

    public Snapshot snapshotAtVersion(long version) {
        LogListing listing = listExisting();
        if (version < listing.earliest() || version > listing.latest()) {
            throw new VarveException(
                    "DELTA_VERSION_NOT_FOUND",
                    "The table at " + location + " has no version " + version + ". Choose one from "
                            + listing.earliest() + " to " + listing.latest() + ".");
        }
        return new Snapshot(this, log.load(listing, version));
    }

    /** The last version committed at or before a time, which must lie within the table's history. */
    public Snapshot snapshotAtTime(Instant time) {
        return snapshotAtVersion(new History(this, listExisting()).versionAt(time));
    }

    /** The newest commits, newest first. */
    public List<HistoryEntry> history(int limit) {
        return new History(this, listExisting()).entries(limit);
    }

    /** Starts the transaction that creates the table. It may also write the first rows. */
    public Transaction create(TableDefinition definition) {
        if (exists()) {
            throw new VarveException(
                    "TABLE_OR_VIEW_ALREADY_EXISTS",
                    "There is already a table at " + location + ". Drop it, or use CREATE OR REPLACE TABLE.");
        }
        new TableFolder(storage, location).requireNoForeignFiles();
        return new Transaction(this, null, TableRules.define(definition, null));
    }

    /** Like {@link #create}, but an existing table gets a new version with the new definition and none of its rows. */
    public Transaction createOrReplace(TableDefinition definition) {
        Snapshot current = find();
        return current == null ? create(definition) : current.replace(definition);
    }

    /** Writes a checkpoint of the latest version, and deletes log files older than the table keeps them. */
    public void checkpoint() {
        new KernelTable(storage, location).checkpoint(version -> {
            Snapshot known = snapshot();
            Snapshot snapshot = known.version() == version ? known : snapshotAtVersion(version);
            return snapshot.tombstonesSince(
                    System.currentTimeMillis() - Vacuum.retention(snapshot).toMillis());
        });
        forget();
    }

    /**
     * Deletes the files that no version within the retention needs, and returns their paths.
     *
     * @param retention null for the table's own
     * @param checkRetention whether to refuse a retention shorter than the table's
     */
    public List<String> vacuum(@Nullable Duration retention, boolean checkRetention, boolean dryRun) {
        return Vacuum.run(this, retention, checkRetention, dryRun);
    }

    /** Deletes the folder and all in it. The table vanishes in one step, before any data does. */
    public void drop() {
        new TableFolder(storage, location).drop();
        forget();
    }

    private synchronized void forget() {
        latest = null;
    }

    private LogListing listExisting() {
        LogListing listing = log.list();
        if (listing.latest() < 0) {
            throw missing();
        }
        return listing;
    }

    private VarveException missing() {
        return new VarveException(
                "DELTA_MISSING_DELTA_TABLE", "There is no Delta table at " + location + ". Check the path.");
    }
}
