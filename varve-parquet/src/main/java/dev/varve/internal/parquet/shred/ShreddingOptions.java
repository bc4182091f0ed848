package dev.varve.internal.parquet.shred;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.variant.VariantPath;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * How users steer shredding. The options apply to every variant column, and an index in a path means every element.
 *
 * @param maxColumns the most object fields that inference gives columns of their own, in each variant column
 * @param smallFileColumns the same for a file that may stay small, where each column's overhead shows and any path is
 *     quick to read
 * @param pinned paths that are shredded as the given type, whatever the data; VARIANT gives an untyped column
 * @param excluded paths that are not shredded, nor is anything below them
 */
public record ShreddingOptions(
        boolean enabled,
        int maxColumns,
        int smallFileColumns,
        Map<VariantPath, DataType> pinned,
        Set<VariantPath> excluded) {
    public static final ShreddingOptions DEFAULT = new ShreddingOptions(true, 400, 128, Map.of(), Set.of());
    public static final ShreddingOptions OFF = new ShreddingOptions(false, 0, 0, Map.of(), Set.of());

    /** The most steps in a shredded path. */
    static final int MAX_DEPTH = 16;

    private static final String PREFIX = "varve.shredding.";
    private static final int MAX_COLUMNS = 10_000;

    /**
     * Reads the {@code varve.shredding.*} table properties.
     *
     * @throws VarveException INVALID_TABLE_PROPERTY
     */
    public static ShreddingOptions fromProperties(Map<String, String> properties) {
        boolean enabled = true;
        int maxColumns = DEFAULT.maxColumns;
        int smallFileColumns = DEFAULT.smallFileColumns;
        Map<VariantPath, DataType> pinned = new LinkedHashMap<>();
        Set<VariantPath> excluded = new HashSet<>();
        for (Map.Entry<String, String> entry : properties.entrySet()) {
            String key = entry.getKey().toLowerCase(Locale.ROOT);
            if (key.startsWith(PREFIX)) {
                Property property = new Property(entry.getKey(), entry.getValue());
                switch (key.substring(PREFIX.length())) {
                    case "enabled" -> enabled = property.asBoolean();
                    case "maxcolumns" -> {
                        maxColumns = property.asCount(MAX_COLUMNS);
                        smallFileColumns = maxColumns;
                    }
                    case "pin" -> pinned.putAll(property.asTypedPaths());
                    case "exclude" -> excluded.addAll(property.asPaths());
                    default -> throw property.invalid("the properties are enabled, maxColumns, pin and exclude");
                }
            }
        }
        return new ShreddingOptions(enabled, maxColumns, smallFileColumns, pinned, excluded);
    }

    public ShreddingOptions forSmallFile() {
        return new ShreddingOptions(enabled, smallFileColumns, smallFileColumns, pinned, excluded);
    }
}
