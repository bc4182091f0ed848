package dev.varve.internal.delta;

import dev.varve.error.VarveException;
import dev.varve.internal.delta.kernel.Kernel;
import dev.varve.internal.delta.kernel.KernelTable;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.DeletionVector;
import dev.varve.internal.delta.log.FileNames;
import dev.varve.internal.delta.log.RemoveFile;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.StorageErrors;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Deletes the files that are older than the retention and that no version within it refers to. */
final class Vacuum {
    private static final String RETENTION = "delta.deletedFileRetentionDuration";

    private Vacuum() {}

    /** How long the table keeps the files that it no longer needs. */
    static Duration retention(Snapshot snapshot) {
        return Kernel.parseInterval(snapshot.properties().getOrDefault(RETENTION, "interval 1 week"));
    }

    static List<String> run(DeltaTable table, @Nullable Duration retention, boolean checkRetention, boolean dryRun) {
        long now = System.currentTimeMillis();
        // Listing first means that the snapshot covers every commit that could refer to a listed file by then.
        List<FileInfo> candidates = new TableFolder(table.storage(), table.location()).dataFiles();
        Snapshot snapshot = table.snapshot();
        TableRules.checkWritable(table.location(), snapshot.protocol(), snapshot.metadata());
        Duration configured = retention(snapshot);
        if (retention != null && (retention.isNegative() || (checkRetention && retention.compareTo(configured) < 0))) {
            throw new VarveException(
                    "DELTA_VACUUM_RETENTION_PERIOD_TOO_SHORT",
                    "Keeping less than " + configured.toHours() + " hours could delete files that a running query or"
                            + " write of " + table.location() + " needs. If none can, lower " + RETENTION + " first.");
        }
        long cutoff = now - (retention == null ? configured : retention).toMillis();
        Set<String> needed = neededNames(table.location(), snapshot, cutoff);
        List<String> deleted = new ArrayList<>();
        for (FileInfo file : candidates) {
            if (file.modifiedMillis() <= cutoff && !needed.contains(FileNames.lastPart(file.path()))) {
                deleted.add(file.path());
            }
        }
        Collections.sort(deleted);
        for (String path : dryRun ? List.<String>of() : deleted) {
            try {
                table.storage().delete(path);
            } catch (IOException e) {
                throw StorageErrors.cannotWrite(path, e);
            }
        }
        return deleted;
    }

    /** By last name alone, since the log may spell a file's folder in another way than the listing does. */
    private static Set<String> neededNames(String location, Snapshot snapshot, long cutoff) {
        Set<String> names = new HashSet<>();
        for (AddFile file : snapshot.files()) {
            addNames(location, file.path(), file.deletionVector(), names);
        }
        for (RemoveFile file : snapshot.tombstonesSince(cutoff)) {
            addNames(location, file.path(), file.deletionVector(), names);
        }
        return names;
    }

    private static void addNames(String location, String path, @Nullable DeletionVector vector, Set<String> names) {
        names.add(FileNames.lastPart(FileNames.resolve(location, path)));
        String vectorFile = vector == null ? null : KernelTable.fileOf(vector);
        if (vectorFile != null) {
            names.add(FileNames.lastPart(vectorFile));
        }
    }
}
