package dev.varve.internal.sql.runtime;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.value.Datetimes;
import java.time.DateTimeException;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** A session's settings. Spark's other settings are accepted and remembered, but change nothing. */
public final class Settings {
    public static final String TIME_ZONE = "spark.sql.session.timeZone";
    public static final String MEMORY = "varve.memory";
    public static final String SPILL_FOLDER = "varve.spillFolder";
    public static final String SKIPPING = "varve.skipping";
    public static final String CACHE = "varve.cache";
    public static final String RECURSION_LEVELS = "spark.sql.cteRecursionLevelLimit";
    public static final String OVERWRITE_MODE = "spark.sql.sources.partitionOverwriteMode";
    public static final String RETENTION_CHECK = "spark.databricks.delta.retentionDurationCheck.enabled";

    /** Settings that would change answers, and the only value of each that Varve has. */
    private static final Map<String, String> FIXED =
            Map.of("spark.sql.ansi.enabled", "true", "spark.sql.caseSensitive", "false");

    private final Map<String, String> values = new ConcurrentHashMap<>();
    private volatile ZoneId zone = ZoneOffset.UTC;
    private volatile long memoryBudget = Runtime.getRuntime().maxMemory() / 4;

    public Settings() {
        values.putAll(FIXED);
        values.put(TIME_ZONE, "UTC");
        values.put(MEMORY, Long.toString(memoryBudget));
        values.put(SPILL_FOLDER, System.getProperty("java.io.tmpdir"));
        values.put(SKIPPING, "true");
        values.put(CACHE, "true");

        values.put(RECURSION_LEVELS, "100");
        values.put(OVERWRITE_MODE, "STATIC");
        values.put(RETENTION_CHECK, "true");
    }

    public void set(String key, String value) {
        try {
            switch (key) {
                case TIME_ZONE -> zone = Datetimes.zone(value);
                case MEMORY -> memoryBudget = bytes(value);
                case RECURSION_LEVELS -> Integer.parseInt(value);
                case OVERWRITE_MODE ->
                    require(
                            value.equalsIgnoreCase("static") || value.equalsIgnoreCase("dynamic"),
                            "It is static or dynamic.");
                case SKIPPING, CACHE, RETENTION_CHECK ->
                    require(value.equalsIgnoreCase("true") || value.equalsIgnoreCase("false"), "It is true or false.");
                default -> {
                    require(!key.startsWith("varve.") || values.containsKey(key), "Varve has no such setting.");
                    require(
                            FIXED.getOrDefault(key, value).equalsIgnoreCase(value),
                            "Varve runs only with " + FIXED.get(key) + ".");
                }
            }
        } catch (IllegalArgumentException | DateTimeException invalid) {
            throw new VarveException(
                    "INVALID_CONF_VALUE", key + " cannot be set to '" + value + "'. " + invalid.getMessage());
        }
        values.put(key, value);
    }

    private static void require(boolean holds, String otherwise) {
        if (!holds) {
            throw new IllegalArgumentException(otherwise);
        }
    }

    private static long bytes(String text) {
        Matcher size = Pattern.compile("(\\d{1,12}) ?([kmg]?)i?b?").matcher(text.toLowerCase(Locale.ROOT));
        require(size.matches(), "Write a size such as 512m or 4g.");
        return Long.parseLong(size.group(1)) << (size.group(2).isEmpty() ? 0 : 10 * ("kmg".indexOf(size.group(2)) + 1));
    }

    public @Nullable String get(String key) {
        return values.get(key);
    }

    /** The properties that new tables start with, set as in Delta: {@code spark.databricks.delta.properties.defaults.x}. */
    public Map<String, String> tableDefaults() {
        String prefix = "spark.databricks.delta.properties.defaults.";
        Map<String, String> defaults = new TreeMap<>();
        for (Map.Entry<String, String> setting : values.entrySet()) {
            if (setting.getKey().startsWith(prefix)) {
                defaults.put("delta." + setting.getKey().substring(prefix.length()), setting.getValue());
            }
        }
        return defaults;
    }

    public boolean isOn(String key) {
        return Boolean.parseBoolean(values.get(key));
    }

    public ZoneId zone() {
        return zone;
    }

    public long memoryBudget() {
        return memoryBudget;
    }
}
