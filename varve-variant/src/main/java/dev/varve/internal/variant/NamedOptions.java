package dev.varve.internal.variant;

import dev.varve.error.VarveException;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Options given as text, by names in any letter case. */
public final class NamedOptions {
    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);

    public NamedOptions(Map<String, String> options) {
        values.putAll(options);
    }

    public @Nullable String text(String name) {
        return values.get(name);
    }

    public String text(String name, String fallback) {
        return values.getOrDefault(name, fallback);
    }

    public boolean flag(String name, boolean fallback) {
        String value = text(name, String.valueOf(fallback));
        if (!value.equalsIgnoreCase("true") && !value.equalsIgnoreCase("false")) {
            throw invalid(name, "is true or false, not " + VariantErrors.quote(value));
        }
        return Boolean.parseBoolean(value);
    }

    public static VarveException invalid(String name, String problem) {
        return new VarveException("INVALID_OPTIONS", "The option " + VariantErrors.quote(name) + " " + problem + ".");
    }

    /** @param known in lower case */
    public static void requireKnown(Map<String, String> options, Set<String> known) {
        for (String name : options.keySet()) {
            if (!known.contains(name.toLowerCase(Locale.ROOT))) {
                throw invalid(
                        name,
                        known.isEmpty()
                                ? "does not apply here"
                                : "is not one of " + String.join(", ", new TreeSet<>(known)));
            }
        }
    }
}
