package dev.varve.internal.delta;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import java.io.IOException;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;
import org.jspecify.annotations.Nullable;

/**
 * Which files a table has loaded. Each is a Delta transaction identifier, so the record commits with the data, survives
 * checkpoints, and makes two loads of one file at the same time conflict.
 *
 * <p>The identifier holds the path, with links resolved. Its version holds 43 bits of a hash of the size and content, then 20 of the
 * modification time. A large file's content is sampled, so that the check costs next to nothing beside the load.
 */
public final class LoadedFiles {
    private static final int SAMPLE_BYTES = 64 << 10;
    private static final int SAMPLES = 16;
    private static final int TIME_BITS = 20;

    private final Storage storage;
    private final @Nullable Snapshot table;
    private final Map<String, Long> fingerprints = new LinkedHashMap<>();
    private final List<String> skipped = new ArrayList<>();
    private final List<String> touched = new ArrayList<>();

    /** @param table null if it does not exist yet */
    public LoadedFiles(Storage storage, @Nullable Snapshot table) {
        this.storage = storage;
        this.table = table;
    }

    /** The paths of the files to pass over as already loaded; none if forced. Refuses one that has changed since. */
    public Set<String> alreadyLoaded(List<FileInfo> files, boolean force) {
        long[] current = new long[files.size()];
        String[] realPaths = new String[files.size()];
        Workers.forEach(current.length, i -> {
            current[i] = fingerprint(files.get(i));
            realPaths[i] = realPath(files.get(i));
        });
        Set<String> seen = new HashSet<>();
        for (int i = 0; i < current.length; i++) {
            FileInfo file = files.get(i);
            Long before = force || table == null
                    ? null
                    : table.applicationVersion(identifier(table.metadata(), realPaths[i]));
            if (!seen.add(realPaths[i])) {
                skipped.add(file.path());
            } else if (before == null) {
                fingerprints.put(realPaths[i], current[i]);
            } else if (before >> TIME_BITS != current[i] >> TIME_BITS) {
                throw new VarveException(
                        "COPY_INTO_FILE_CHANGED",
                        file.path() + " has changed since this table loaded it, and its earlier rows are still there."
                                + " Nothing was loaded. To add all of its rows again, load that file with --force or"
                                + " COPY_OPTIONS ('force' = 'true').");
            } else {
                skipped.add(file.path());
                if (before != current[i] && file.size() > SAMPLES * SAMPLE_BYTES) {
                    touched.add(file.path());
                }
            }
        }
        return new HashSet<>(skipped);
    }

    /** Whether there were files, and all of them were passed over. */
    public boolean skippedAll() {
        return fingerprints.isEmpty() && !skipped.isEmpty();
    }

    public void record(Transaction transaction) {
        fingerprints.forEach((path, fingerprint) ->
                transaction.recordApplication(identifier(transaction.metadata(), path), fingerprint));
    }

    public List<String> warnings() {
        List<String> warnings = new ArrayList<>();
        if (!skipped.isEmpty()) {
            warnings.add(
                    "Skipped " + (skipped.size() == 1 ? skipped.getFirst() : skipped.size() + " files")
                            + ", already loaded into this table. To load again, use --force or COPY_OPTIONS ('force' = 'true').");
        }
        for (String path : touched) {
            warnings.add(
                    path
                            + " may have changed: its modification time is new, though its size and the parts sampled are the same.");
        }
        return warnings;
    }

    /** Replacing a table gives it a new creation time, and so an empty record. */
    private static String identifier(TableMetadata table, String path) {
        return "varve.load:" + table.createdMillis() + ":" + path;
    }

    private String realPath(FileInfo file) {
        try {
            return storage.resolveLinks(file.path());
        } catch (IOException e) {
            throw StorageErrors.cannotRead(file.path(), e);
        }
    }

    private long fingerprint(FileInfo file) {
        CRC32C content = new CRC32C();
        byte[] sample = new byte[(int) Math.min(SAMPLE_BYTES, file.size())];
        long last = file.size() - sample.length;
        long step = Math.max(SAMPLE_BYTES, (last + SAMPLES - 2) / (SAMPLES - 1));
        try {
            for (long position = 0; position < last + step; position += step) {
                storage.read(file.path(), Math.min(position, last), sample, 0, sample.length);
                content.update(sample);
            }
        } catch (IOException e) {
            throw StorageErrors.cannotRead(file.path(), e);
        }
        long hash = mix(mix(file.size()) ^ content.getValue()) >>> (TIME_BITS + 1);
        return (hash << TIME_BITS) | (mix(file.modifiedNanos()) >>> (Long.SIZE - TIME_BITS));
    }

    /** Tables store its results, so it must never change. */
    private static long mix(long value) {
        return value * 0x9E3779B97F4A7C15L;
    }
}
