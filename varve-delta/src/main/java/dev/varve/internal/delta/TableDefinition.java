package dev.varve.internal.delta;

import dev.varve.internal.columnar.type.StructType;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What CREATE TABLE says. */
public record TableDefinition(
        StructType schema,
        List<String> partitionColumns,
        Map<String, String> properties,
        @Nullable String comment,
        Map<String, String> columnComments) {
    public TableDefinition(StructType schema, List<String> partitionColumns, Map<String, String> properties) {
        this(schema, partitionColumns, properties, null, Map.of());
    }

    public TableDefinition(StructType schema) {
        this(schema, List.of(), Map.of());
    }
}
