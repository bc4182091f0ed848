package dev.varve.internal.sql.explore;

import dev.varve.variant.VariantPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A path of a profiled column.
 *
 * @param text as SQL, with {@code [*]} for every element and {@code *} for every folded key
 * @param path with index 0 for every element; null below folded keys
 * @param chances how many rows could have had it or, below an array or map, how many elements or entries
 * @param repeats whether it lies below an array or map
 */
record FoundPath(
        String text,
        @Nullable VariantPath path,
        @Nullable FoundPath parent,
        PathProfile profile,
        long chances,
        boolean repeats) {
    /** The column itself and then each path, parents first. */
    static List<FoundPath> list(String column, PathProfile root, long rows) {
        List<FoundPath> paths = new ArrayList<>();
        new FoundPath(column, VariantPath.ROOT, null, root, rows, false).addTo(paths);
        return paths;
    }

    private void addTo(List<FoundPath> paths) {
        paths.add(this);
        boolean isRoot = parent == null;
        for (Map.Entry<String, PathProfile> field : profile.fields().entrySet()) {
            VariantPath child = path == null ? null : path.key(field.getKey());
            new FoundPath(text + PathText.key(field.getKey(), isRoot), child, this, field.getValue(), chances, repeats)
                    .addTo(paths);
        }
        addRepeated(PathText.anyKey(isRoot), null, profile.otherKeys(), paths);
        addRepeated(
                PathText.element(PathText.ANY_ELEMENT, isRoot),
                path == null ? null : path.index(0),
                profile.elements(),
                paths);
    }

    private void addRepeated(
            String step, @Nullable VariantPath child, @Nullable PathProfile found, List<FoundPath> paths) {
        if (found != null) {
            new FoundPath(text + step, child, this, found, found.values.count(), true).addTo(paths);
        }
    }

    ValueSummary values() {
        return profile.values;
    }
}
