package dev.varve.internal.parquet.write;

import dev.varve.internal.parquet.shred.Property;
import dev.varve.internal.parquet.shred.ShreddingOptions;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;

/**
 * How files are written.
 *
 * @param fieldIds Parquet field ids by path of names; the steps into arrays and maps are element, key and value
 * @param bloomFilters the top-level columns, by name, and the variant paths, as text, that get bloom filters
 * @param targetFileBytes the size at which a {@link RollingWriter} starts another file
 */
public record WriteOptions(
        ShreddingOptions shredding,
        Map<List<String>, Integer> fieldIds,
        Set<String> bloomFilters,
        long targetFileBytes) {
    public static final WriteOptions DEFAULT =
            new WriteOptions(ShreddingOptions.DEFAULT, Map.of(), Set.of(), 256L << 20);

    private static final String BLOOM_FILTERS = "varve.bloomFilters";

    /**
     * Reads a table's {@code varve.shredding.*} and {@code varve.bloomFilters} properties.
     *
     * @throws VarveException INVALID_TABLE_PROPERTY
     */
    public static WriteOptions fromProperties(Map<String, String> properties) {
        Set<String> bloomFilters = new HashSet<>();
        if (properties.containsKey(BLOOM_FILTERS)) {
            Property property = new Property(BLOOM_FILTERS, properties.get(BLOOM_FILTERS));
            for (String item : property.items()) {
                bloomFilters.add(item.startsWith("$") ? property.path(item).toString() : item);
            }
        }
        return new WriteOptions(
                ShreddingOptions.fromProperties(properties), Map.of(), bloomFilters, DEFAULT.targetFileBytes);
    }

    /** Refuses a mistyped {@code varve.*} property when it is set. One that a table already has may be a later release's. */
    public static void requireKnown(String key, String value) {
        String lower = key.toLowerCase(Locale.ROOT);
        if (lower.startsWith("varve.") && !lower.startsWith("varve.shredding.") && !key.equals(BLOOM_FILTERS)) {
            throw new Property(key, value).invalid("Varve's properties are varve.shredding.* and " + BLOOM_FILTERS);
        }
    }

    public WriteOptions withShredding(ShreddingOptions other) {
        return new WriteOptions(other, fieldIds, bloomFilters, targetFileBytes);
    }

    public WriteOptions withFieldIds(Map<List<String>, Integer> ids) {
        return new WriteOptions(shredding, ids, bloomFilters, targetFileBytes);
    }

    public WriteOptions withTargetFileBytes(long bytes) {
        return new WriteOptions(shredding, fieldIds, bloomFilters, bytes);
    }
}
