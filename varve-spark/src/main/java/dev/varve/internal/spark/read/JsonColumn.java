package dev.varve.internal.spark.read;

/**
 * A column that a table does not store: the JSON text of one of its variant columns. Its name says which, because
 * metadata would follow the text into what users write.
 */
public record JsonColumn(String source, String zone) {
    private static final String PREFIX = "to_json(";
    private static final String SEPARATOR = ", ";

    static JsonColumn named(String name) {
        int split = name.lastIndexOf(SEPARATOR);
        return new JsonColumn(
                name.substring(PREFIX.length(), split), name.substring(split + SEPARATOR.length(), name.length() - 1));
    }

    public String name() {
        return PREFIX + source + SEPARATOR + zone + ")";
    }
}
