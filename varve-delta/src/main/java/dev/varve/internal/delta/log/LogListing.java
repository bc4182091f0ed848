package dev.varve.internal.delta.log;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Objects;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The commits and complete checkpoints in a log folder. Each name starts with a version of twenty digits:
 *
 * <pre>
 * V.json                          a commit
 * V.checkpoint.parquet            a checkpoint
 * V.checkpoint.PART.PARTS.parquet one part of a checkpoint; each number has ten digits
 * V.checkpoint.UUID.json|parquet  a checkpoint whose files may be listed in sidecars
 * </pre>
 */
public final class LogListing {
    private static final String CHECKPOINT = ".checkpoint.";
    private static final int PART_DIGITS = 10;

    private final NavigableMap<Long, List<String>> checkpoints = new TreeMap<>();
    private long firstCommit = Long.MAX_VALUE;
    private long latest = -1;

    LogListing(List<String> names) {
        Map<String, List<String>> parts = new HashMap<>();
        for (String name : names) {
            long version = number(name, 0, FileNames.VERSION_DIGITS);
            if (version < 0) {
                continue;
            }
            if (name.endsWith(".json") && name.length() == FileNames.VERSION_DIGITS + ".json".length()) {
                firstCommit = Math.min(firstCommit, version);
                latest = Math.max(latest, version);
            } else if (name.startsWith(CHECKPOINT, FileNames.VERSION_DIGITS)
                    && (name.endsWith(".parquet") || name.endsWith(".json"))) {
                addCheckpoint(version, name, parts);
            }
        }
    }

    private void addCheckpoint(long version, String name, Map<String, List<String>> parts) {
        int first = FileNames.VERSION_DIGITS + CHECKPOINT.length();
        long partCount = number(name, first, PART_DIGITS) < 0 ? 1 : number(name, first + PART_DIGITS + 1, PART_DIGITS);
        List<String> found = new ArrayList<>();
        if (partCount > 1) {
            found = Objects.requireNonNullElse(parts.putIfAbsent(version + "." + partCount, found), found);
        }
        found.add(name);
        if (found.size() == partCount) {
            checkpoints.put(version, found);
            latest = Math.max(latest, version);
        }
    }

    /** The number that the characters spell, or -1. */
    private static long number(String name, int start, int digits) {
        if (name.length() < start + digits) {
            return -1;
        }
        long number = 0;
        for (int i = start; i < start + digits; i++) {
            int digit = name.charAt(i) - '0';
            if (digit < 0 || digit > 9) {
                return -1;
            }
            number = number * 10 + digit;
        }
        return number;
    }

    /** The latest version, or -1 if there is no table. */
    public long latest() {
        return latest;
    }

    /** The oldest commit whose file is still there. */
    public long firstCommit() {
        return firstCommit;
    }

    /** The oldest version that can still be reconstructed. */
    public long earliest() {
        if (firstCommit == 0 || checkpoints.isEmpty()) {
            return 0;
        }
        Long usable = checkpoints.ceilingKey(firstCommit - 1);
        return usable == null ? checkpoints.lastKey() : usable;
    }

    Map.@Nullable Entry<Long, List<String>> checkpointAtOrBefore(long version) {
        return checkpoints.floorEntry(version);
    }
}
