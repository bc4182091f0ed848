package dev.varve.internal.delta.log;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The files of one version. It starts as a note of what changed since an earlier version and is worked out only if
 * someone asks, so that an append costs the same however many files the table has.
 */
public final class FileSet {
    private record Contents(List<AddFile> files, List<RemoveFile> tombstones) {}

    /** Either is known, or follows from the actions applied to the parent. */
    private record Source(
            @Nullable Contents contents, @Nullable FileSet parent, Supplier<Actions> actions) {}

    private final long approximateCount;
    private volatile Source source;

    FileSet(@Nullable FileSet parent, Supplier<Actions> actions, long approximateCount) {
        this.source = new Source(null, parent, actions);
        this.approximateCount = approximateCount;
    }

    /** Oldest first. */
    public List<AddFile> files() {
        return contents().files;
    }

    public List<RemoveFile> tombstones() {
        return contents().tombstones;
    }

    public long approximateCount() {
        return approximateCount;
    }

    private synchronized Contents contents() {
        if (source.contents != null) {
            return source.contents;
        }
        Deque<Supplier<Actions>> steps = new ArrayDeque<>();
        Map<String, AddFile> files = new LinkedHashMap<>();
        Map<String, RemoveFile> tombstones = new HashMap<>();
        for (FileSet set = this; set != null; ) {
            Source step = set.source;
            if (step.contents != null) {
                step.contents.files.forEach(file -> files.put(file.key(), file));
                step.contents.tombstones.forEach(tombstone -> tombstones.put(tombstone.key(), tombstone));
                break;
            }
            steps.push(step.actions);
            set = step.parent;
        }
        for (Supplier<Actions> step : steps) {
            Actions actions = step.get();
            for (RemoveFile remove : actions.removes()) {
                files.remove(remove.key());
                tombstones.put(remove.key(), remove);
            }
            for (AddFile add : actions.adds()) {
                files.put(add.key(), add);
                tombstones.remove(add.key());
            }
        }
        Contents contents = new Contents(List.copyOf(files.values()), List.copyOf(tombstones.values()));
        source = new Source(contents, null, Actions::new);
        return contents;
    }
}
