package dev.varve.internal.delta.log;

import dev.varve.internal.columnar.type.StructType;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A table's identity, schema, partitioning and properties. */
public record TableMetadata(
        String id,
        @Nullable String name,
        @Nullable String description,
        DeltaField root,
        List<String> partitionColumns,
        Map<String, String> properties,
        long createdMillis) {

    static TableMetadata read(Variant action) {
        return new TableMetadata(
                Json.required(action, "id").getString(),
                Json.string(action, "name"),
                Json.string(action, "description"),
                DeltaField.parseSchema(Json.required(action, "schemaString").getString()),
                Json.strings(action, "partitionColumns"),
                Json.map(action, "configuration"),
                Json.number(action, "createdTime", 0));
    }

    void write(VariantBuilder out) {
        out.key("id").appendString(id);
        if (name != null) {
            out.key("name").appendString(name);
        }
        if (description != null) {
            out.key("description").appendString(description);
        }
        out.key("format").beginObject().key("provider").appendString("parquet");
        out.key("options").beginObject().endObject().endObject();
        out.key("schemaString").appendString(root.schemaJson());
        Json.putStrings(out, "partitionColumns", partitionColumns);
        Json.putMap(out, "configuration", properties);
        out.key("createdTime").appendLong(createdMillis);
    }

    public StructType schema() {
        return (StructType) root.type();
    }

    public boolean isEnabled(String property) {
        return Boolean.parseBoolean(properties.get(property));
    }

    /** Column mapping: {@code none}, {@code name} or {@code id}. */
    public String mappingMode() {
        return properties.getOrDefault("delta.columnMapping.mode", "none").toLowerCase(Locale.ROOT);
    }

    public boolean mapsColumns() {
        return !mappingMode().equals("none");
    }

    /** The name of a field in data files, statistics and partition values. */
    public String storedName(DeltaField field) {
        return mapsColumns() ? field.physicalName() : field.name();
    }

    public boolean isPartitionColumn(int column) {
        for (String partitionColumn : partitionColumns) {
            if (partitionColumn.equalsIgnoreCase(root.children().get(column).name())) {
                return true;
            }
        }
        return false;
    }

    public TableMetadata with(DeltaField newRoot, Map<String, String> newProperties) {
        return new TableMetadata(id, name, description, newRoot, partitionColumns, newProperties, createdMillis);
    }
}
