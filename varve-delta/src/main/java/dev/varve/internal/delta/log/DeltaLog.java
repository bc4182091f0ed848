package dev.varve.internal.delta.log;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The {@code _delta_log} folder of one table. */
public final class DeltaLog {
    private final Storage storage;
    private final String folder;

    public DeltaLog(Storage storage, String table) {
        this.storage = storage;
        this.folder = table + "/" + FileNames.LOG_FOLDER;
    }

    public String folder() {
        return folder;
    }

    public LogListing list() {
        try {
            return new LogListing(storage.list(folder));
        } catch (IOException e) {
            throw StorageErrors.cannotRead(folder, e);
        }
    }

    /** The file of a commit, or null if there is none. */
    public @Nullable FileInfo findCommit(long version) {
        String path = folder + "/" + FileNames.commit(version);
        try {
            return storage.stat(path);
        } catch (IOException e) {
            throw StorageErrors.cannotRead(path, e);
        }
    }

    public Actions readCommit(long version) {
        FileInfo file = findCommit(version);
        if (file == null) {
            throw new VarveException(
                    "DELTA_TRUNCATED_TRANSACTION_LOG",
                    folder + " lacks " + FileNames.commit(version)
                            + ", and no checkpoint replaces it. Restore that file.");
        }
        Actions actions = new Actions();
        readJson(file, actions);
        return actions;
    }

    /** The commits from one version to another, both included. */
    public List<Actions> readCommits(long first, long last) {
        List<Actions> commits = new ArrayList<>();
        for (long version = first; version <= last; version++) {
            commits.add(readCommit(version));
        }
        return commits;
    }

    /** Replays the log up to a version. A checkpoint's files are read only if they are asked for. */
    public LogState load(LogListing listing, long version) {
        Map.Entry<Long, List<String>> checkpoint = listing.checkpointAtOrBefore(version);
        long start = checkpoint == null ? 0 : checkpoint.getKey();
        Actions first = checkpoint == null ? readCommit(0) : new Actions();
        FileSet files;
        if (checkpoint == null) {
            files = new FileSet(null, () -> first, first.adds().size());
        } else {
            List<String> parts = checkpoint.getValue();
            long count = readCheckpoint(folder, parts, CheckpointReader.TABLE_ACTIONS, first);
            files = new FileSet(null, () -> readCheckpointFiles(parts), count);
        }
        Protocol protocol = first.protocol();
        TableMetadata metadata = first.metadata();
        if (protocol == null || metadata == null) {
            throw malformed(folder, "Version " + start + " has no protocol or no schema.");
        }
        return new LogState(start, protocol, metadata, first.applications(), files)
                .then(readCommits(start + 1, version));
    }

    private Actions readCheckpointFiles(List<String> parts) {
        Actions actions = new Actions();
        readCheckpoint(folder, parts, CheckpointReader.FILE_ACTIONS, actions);
        readCheckpoint(folder + "/_sidecars", List.copyOf(actions.sidecars()), CheckpointReader.FILE_ACTIONS, actions);
        // A checkpoint has no order, but users expect rows as they were loaded.
        actions.adds().sort((left, right) -> Long.compare(left.modifiedMillis(), right.modifiedMillis()));
        return actions;
    }

    private long readCheckpoint(String parent, List<String> names, StructType kinds, Actions actions) {
        long count = 0;
        for (String name : names) {
            FileInfo file = storage.describe(FileNames.resolve(parent, name));
            if (name.endsWith(".json")) {
                readJson(file, actions);
            } else {
                count += CheckpointReader.read(storage, file, kinds, actions);
            }
        }
        return count;
    }

    private void readJson(FileInfo file, Actions actions) {
        try {
            if (file.size() == 0) {
                throw new VarveException("DELTA_MALFORMED_LOG", "It is empty.");
            }
            actions.readLines(storage.readAll(file));
        } catch (IOException e) {
            throw StorageErrors.cannotRead(file.path(), e);
        } catch (VarveException e) {
            throw e.condition().equals("DELTA_UNSUPPORTED_DATA_TYPES") ? e : malformed(file.path(), e.detail());
        } catch (IllegalStateException | IllegalArgumentException | IndexOutOfBoundsException _) {
            throw malformed(file.path(), "A field has the wrong type.");
        }
    }

    private static VarveException malformed(String path, String problem) {
        return new VarveException("DELTA_MALFORMED_LOG", path + " is damaged; restore it from a backup. " + problem);
    }

    /**
     * Makes a commit appear whole or not at all, and durable before this returns.
     *
     * @return false if another writer has the version
     * @throws VarveException DELTA_COMMIT_STATE_UNKNOWN if it failed at a point where the commit may be visible
     */
    public boolean commit(long version, byte[] content) {
        String path = folder + "/" + FileNames.commit(version);
        String temporary = temporaryPath();
        try {
            try {
                storage.createFolder(folder);
                try (OutputStream out = storage.create(temporary)) {
                    out.write(content);
                }
            } catch (IOException e) {
                throw StorageErrors.cannotWrite(path, e);
            }
            if (!storage.publish(temporary, path)) {
                return false;
            }
            storage.syncFolder(folder);
            return true;
        } catch (IOException e) {
            throw new VarveException(
                    "DELTA_COMMIT_STATE_UNKNOWN",
                    StorageErrors.cannotWrite(path, e).detail()
                            + " The change may have been committed: look at DESCRIBE HISTORY before repeating it.",
                    e);
        } finally {
            storage.discard(temporary);
        }
    }

    /** A new name in the log's folder that no reader looks at. */
    public String temporaryPath() {
        return folder + "/." + FileNames.uniqueId() + ".tmp";
    }
}
