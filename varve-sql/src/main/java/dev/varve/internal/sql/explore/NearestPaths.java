package dev.varve.internal.sql.explore;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.sql.function.Suggestions;
import dev.varve.variant.VariantPath;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Guesses which real paths a mistyped one meant. */
final class NearestPaths {
    private static final int MOST = 3;
    /** What it costs, in typed characters, for the last key to sit under other parents. */
    private static final int MOVED = 1;

    private NearestPaths() {}

    /** Those that are equally near, or else nearly so. */
    static List<VariantPath> to(VariantPath wanted, List<FoundPath> real) {
        Map<VariantPath, Integer> distances = new LinkedHashMap<>();
        for (FoundPath found : real) {
            VariantPath path = found.path();
            if (path != null && !path.isRoot()) {
                int whole = Suggestions.distance(letters(wanted), letters(path));
                distances.put(
                        path,
                        Math.min(whole, MOVED + 2 * Suggestions.distance(letters(last(wanted)), letters(last(path)))));
            }
        }
        int least = distances.values().stream().min(Integer::compare).orElse(0);
        return distances.keySet().stream()
                .filter(path -> requireNonNull(distances.get(path)) <= least + least / 2)
                .sorted(Comparator.comparing((VariantPath path) -> distances.get(path))
                        .thenComparingInt(VariantPath::size))
                .limit(MOST)
                .toList();
    }

    private static VariantPath last(VariantPath path) {
        return path.subpath(path.size() - 1, path.size());
    }

    /** Case, punctuation, subscripts and where one key ends are what people get wrong, so none of them counts. */
    private static String letters(VariantPath path) {
        StringBuilder letters = new StringBuilder();
        for (VariantPath.Step step : path.steps()) {
            if (step instanceof VariantPath.Key key) {
                key.name()
                        .codePoints()
                        .filter(Character::isLetterOrDigit)
                        .limit(100)
                        .map(Character::toLowerCase)
                        .forEach(letters::appendCodePoint);
            }
        }
        return letters.toString();
    }
}
