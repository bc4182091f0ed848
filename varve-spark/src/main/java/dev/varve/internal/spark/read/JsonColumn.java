package dev.varve.internal.spark.read;

import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.Metadata;
import org.apache.spark.sql.types.MetadataBuilder;
import org.apache.spark.sql.types.StructField;
import org.jspecify.annotations.Nullable;

/**
 * A column that a table does not store: the JSON text of one of its variant columns. It reaches the scan as a field
 * whose metadata says so.
 */
public record JsonColumn(String source, String zone) {
    private static final String SOURCE = "varve.json.source";
    private static final String ZONE = "varve.json.zone";

    /** Null for an ordinary field. */
    static @Nullable JsonColumn of(StructField field) {
        Metadata metadata = field.metadata();
        return metadata.contains(SOURCE) ? new JsonColumn(metadata.getString(SOURCE), metadata.getString(ZONE)) : null;
    }

    public StructField field() {
        Metadata metadata = new MetadataBuilder()
                .putString(SOURCE, source)
                .putString(ZONE, zone)
                .build();
        return new StructField("to_json(" + source + ", " + zone + ")", DataTypes.StringType, true, metadata);
    }
}
