package dev.varve.internal.sql.function;

import dev.varve.internal.columnar.vector.Rows;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;

/** The names nearest to one that was not found. */
public final class Suggestions {
    private static final int MOST = 3;

    private Suggestions() {}

    /** A sentence, with a space before it, that offers the nearest candidates; empty if there are none. */
    public static String sentence(String wanted, Collection<String> candidates) {
        List<String> nearest = nearest(wanted, candidates);
        return nearest.isEmpty() ? "" : " Did you mean `" + String.join("`, `", nearest) + "`?";
    }

    public static List<String> nearest(String wanted, Collection<String> candidates) {
        Map<String, Integer> distances = new TreeMap<>();
        String lower = wanted.toLowerCase(Locale.ROOT);
        candidates.forEach(name -> distances.put(name, distance(lower, name.toLowerCase(Locale.ROOT))));
        return distances.keySet().stream()
                .sorted(Comparator.comparing(distances::get))
                .limit(MOST)
                .toList();
    }

    /** The fewest insertions, deletions and replacements that turn one text into the other. */
    public static int distance(String fromText, String toText) {
        int[] from = fromText.codePoints().toArray();
        int[] to = toText.codePoints().toArray();
        int[] costs = Rows.range(0, to.length + 1);
        for (int i = 0; i < from.length; i++) {
            int diagonal = costs[0]++;
            for (int j = 1; j < costs.length; j++) {
                int replaced = diagonal + (from[i] == to[j - 1] ? 0 : 1);
                diagonal = costs[j];
                costs[j] = Math.min(replaced, Math.min(costs[j], costs[j - 1]) + 1);
            }
        }
        return costs[to.length];
    }
}
