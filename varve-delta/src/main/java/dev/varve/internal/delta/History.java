package dev.varve.internal.delta;

import dev.varve.error.VarveException;
import dev.varve.internal.delta.log.Json;
import dev.varve.internal.delta.log.LogListing;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.variant.Variant;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The commits that a table's log still holds, and their times. */
final class History {
    static final String IN_COMMIT_TIMESTAMPS = "delta.enableInCommitTimestamps";
    static final String IN_COMMIT_TIMESTAMPS_SINCE = "delta.inCommitTimestampEnablementVersion";

    private final DeltaTable table;
    private final LogListing listing;
    private final long firstWithOwnTimestamp;

    History(DeltaTable table, LogListing listing) {
        this.table = table;
        this.listing = listing;
        TableMetadata metadata = table.snapshot().metadata();
        firstWithOwnTimestamp = metadata.isEnabled(IN_COMMIT_TIMESTAMPS)
                ? Long.parseLong(metadata.properties().getOrDefault(IN_COMMIT_TIMESTAMPS_SINCE, "0"))
                : Long.MAX_VALUE;
    }

    List<HistoryEntry> entries(int limit) {
        long first = Math.min(listing.firstCommit(), listing.latest() + 1);
        long[] times = timesFrom(first);
        List<HistoryEntry> entries = new ArrayList<>();
        for (int i = times.length - 1; i >= 0 && entries.size() < limit; i--) {
            Variant info = table.log().readCommit(first + i).commitInfo();
            entries.add(new HistoryEntry(first + i, times[i], info == null ? Variant.NULL : info));
        }
        return entries;
    }

    long versionAt(Instant time) {
        long first = Math.min(Math.max(listing.earliest(), listing.firstCommit()), listing.latest());
        long[] times = timesFrom(first);
        Instant earliest = Instant.ofEpochMilli(times[0]);
        Instant latest = Instant.ofEpochMilli(times[times.length - 1]);
        if (time.isBefore(earliest) || time.toEpochMilli() > latest.toEpochMilli()) {
            throw new VarveException(
                    time.isBefore(earliest)
                            ? "DELTA_TIMESTAMP_EARLIER_THAN_COMMIT_RETENTION"
                            : "DELTA_TIMESTAMP_GREATER_THAN_COMMIT",
                    "The table at " + table.location() + " has no version at " + time + ". Choose a time from "
                            + earliest + " to " + latest + ".");
        }
        int found = Arrays.binarySearch(times, time.toEpochMilli());
        return first + (found >= 0 ? found : -found - 2);
    }

    /** Clocks can step back, so a commit counts as at least a millisecond later than the one before it. */
    private long[] timesFrom(long first) {
        long[] times = new long[Math.toIntExact(listing.latest() + 1 - first)];
        for (int i = 0; i < times.length; i++) {
            FileInfo file = table.log().findCommit(first + i);
            long time = file == null ? 0 : file.modifiedMillis();
            if (first + i >= firstWithOwnTimestamp) {
                time = Json.number(table.log().readCommit(first + i).commitInfo(), "inCommitTimestamp", time);
            }
            times[i] = i == 0 || first + i == firstWithOwnTimestamp ? time : Math.max(time, times[i - 1] + 1);
        }
        return times;
    }
}
