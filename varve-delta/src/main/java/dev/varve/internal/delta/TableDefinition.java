package dev.varve.internal.delta;

import dev.varve.internal.columnar.type.StructType;
import java.util.List;
import java.util.Map;

/** What CREATE TABLE says. */
public record TableDefinition(StructType schema, List<String> partitionColumns, Map<String, String> properties) {
    public TableDefinition(StructType schema) {
        this(schema, List.of(), Map.of());
    }
}
