package dev.varve.internal.delta;

import dev.varve.error.VarveException;
import dev.varve.internal.delta.log.Actions;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.delta.log.Json;
import dev.varve.internal.delta.log.RemoveFile;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a transaction can follow a commit that got in before it.
 *
 * <p>The isolation level is WriteSerializable: a blind append never fails another statement, which is then ordered
 * before it. With {@code delta.isolationLevel} set to {@code Serializable} it does, if it adds rows that were read.
 */
public final class Conflicts {
    private static final String SERIALIZABLE = "Serializable";

    private final String location;
    private final @Nullable Snapshot base;
    private final List<ScanPredicate> reads;
    private final Set<String> removedPaths;
    private final Set<String> applications;
    private final boolean changesMetadata;

    Conflicts(
            String location,
            @Nullable Snapshot base,
            List<ScanPredicate> reads,
            Set<String> removedPaths,
            Set<String> applications,
            boolean changesMetadata) {
        this.location = location;
        this.base = base;
        this.reads = reads;
        this.removedPaths = removedPaths;
        this.applications = applications;
        this.changesMetadata = changesMetadata;
    }

    /** Whether a failure was a lost race, after which the statement may simply run again. */
    public static boolean isConflict(VarveException failure) {
        String condition = failure.condition();
        return condition.startsWith("DELTA_CONCURRENT_")
                || condition.equals("DELTA_METADATA_CHANGED")
                || condition.equals("DELTA_PROTOCOL_CHANGED");
    }

    static String isolationLevel(TableMetadata table) {
        return SERIALIZABLE.equalsIgnoreCase(table.properties().get("delta.isolationLevel"))
                ? SERIALIZABLE
                : "WriteSerializable";
    }

    void check(long version, Actions winner) {
        if (base == null || winner.protocol() != null) {
            throw conflict("DELTA_PROTOCOL_CHANGED", version, base == null ? "created it" : "upgraded its protocol");
        }
        if (winner.metadata() != null) {
            throw conflict("DELTA_METADATA_CHANGED", version, "changed its schema or properties");
        }
        if (!Collections.disjoint(applications, winner.applications().keySet())) {
            throw conflict("DELTA_CONCURRENT_TRANSACTION", version, "did the same work");
        }
        Set<String> removedByWinner = new HashSet<>();
        for (RemoveFile file : winner.removes()) {
            removedByWinner.add(file.path());
            if (removedPaths.contains(file.path())) {
                throw conflict("DELTA_CONCURRENT_DELETE_DELETE", version, "rewrote a file that this one rewrites");
            }
        }
        if (reads.isEmpty()) {
            return;
        }
        for (AddFile file : removedByWinner.isEmpty() ? List.<AddFile>of() : base.files()) {
            if (removedByWinner.contains(file.path()) && wasRead(base, file)) {
                throw conflict("DELTA_CONCURRENT_DELETE_READ", version, "rewrote a file that this one read");
            }
        }
        boolean mayFollowUs = Json.flag(winner.commitInfo(), "isBlindAppend", false)
                && !changesMetadata
                && !isolationLevel(base.metadata()).equals(SERIALIZABLE);
        for (AddFile file : winner.addsData() && !mayFollowUs ? winner.adds() : List.<AddFile>of()) {
            if (wasRead(base, file)) {
                throw conflict("DELTA_CONCURRENT_APPEND", version, "added rows that this one should have read");
            }
        }
    }

    private boolean wasRead(Snapshot snapshot, AddFile file) {
        return snapshot.mayMatch(file, new ScanPredicate.Or(reads));
    }

    private VarveException conflict(String condition, long version, String what) {
        return new VarveException(
                condition,
                "Another writer of the table at " + location + " " + what + ", in version " + version
                        + ". Nothing was changed; run the statement again.");
    }
}
