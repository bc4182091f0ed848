package dev.varve.internal.sql.explore;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** How the paths of two versions of a table differ. */
final class Drift {
    static final StructType SCHEMA = StructType.of(
            new Field("path", STRING),
            new Field("change", STRING),
            new Field("types_before", STRING),
            new Field("types_after", STRING),
            new Field("count_before", BIGINT),
            new Field("count_after", BIGINT));

    private Drift() {}

    static List<List<@Nullable Object>> between(List<FoundPath> earlier, List<FoundPath> later) {
        Map<String, FoundPath> before = byText(earlier);
        Map<String, FoundPath> after = byText(later);
        Set<String> paths = new TreeSet<>(before.keySet());
        paths.addAll(after.keySet());
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (String path : paths) {
            FoundPath old = before.get(path);
            FoundPath now = after.get(path);
            String change = old == null
                    ? (isSurelyAbsent(requireNonNull(now), before) ? "new" : null)
                    : now == null ? (isSurelyAbsent(old, after) ? "vanished" : null) : change(old, now);
            if (change != null) {
                rows.add(Arrays.asList(
                        path,
                        change,
                        old == null ? null : old.values().describeTypes(),
                        now == null ? null : now.values().describeTypes(),
                        old == null ? 0 : old.values().count(),
                        now == null ? 0 : now.values().count()));
            }
        }
        return rows;
    }

    private static Map<String, FoundPath> byText(List<FoundPath> paths) {
        Map<String, FoundPath> byText = new HashMap<>();
        paths.forEach(path -> byText.put(path.text(), path));
        return byText;
    }

    /** A path that the other version does not list may still be among its folded keys. */
    private static boolean isSurelyAbsent(FoundPath path, Map<String, FoundPath> other) {
        for (FoundPath parent = path.parent(); parent != null; parent = parent.parent()) {
            FoundPath there = other.get(parent.text());
            if (there != null) {
                return there.profile().otherKeys() == null;
            }
        }
        return true;
    }

    /** Appending cannot remove a path, so one that every row had and no added row has is reported as stopped. */
    private static @Nullable String change(FoundPath old, FoundPath now) {
        if (!Set.copyOf(old.values().types()).equals(Set.copyOf(now.values().types()))) {
            return "types changed";
        }
        long count = old.values().count();
        return count == old.chances() && count == now.values().count() && now.chances() > count ? "stopped" : null;
    }
}
