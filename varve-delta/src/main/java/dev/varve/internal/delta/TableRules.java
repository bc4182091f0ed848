package dev.varve.internal.delta;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.delta.kernel.Kernel;
import dev.varve.internal.delta.log.DeltaField;
import dev.varve.internal.delta.log.FileNames;
import dev.varve.internal.delta.log.Protocol;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.write.WriteOptions;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Which tables Varve may read and write, and what a definition or a change of one demands of the protocol. */
final class TableRules {
    private static final String SHREDDING = "delta.enableVariantShredding";
    private static final String DELETION_VECTORS = "delta.enableDeletionVectors";
    private static final String MAPPING_MODE = "delta.columnMapping.mode";
    private static final String MAX_COLUMN_ID = "delta.columnMapping.maxColumnId";
    private static final String CHANGE_DATA_FEED = "delta.enableChangeDataFeed";
    private static final String FEATURE_PREFIX = "delta.feature.";

    private static final Set<String> READER_FEATURES = Set.of(
            "columnMapping",
            "deletionVectors",
            "timestampNtz",
            "typeWidening",
            "typeWidening-preview",
            "v2Checkpoint",
            "vacuumProtocolCheck",
            "variantShredding",
            "variantShredding-preview",
            "variantType",
            "variantType-preview");

    /** Honoured besides the reader features; some only while the table makes no use of them. */
    private static final Set<String> WRITER_FEATURES = Set.of(
            "allowColumnDefaults",
            "appendOnly",
            "changeDataFeed",
            "checkConstraints",
            "clustering",
            "domainMetadata",
            "generatedColumns",
            "identityColumns",
            "inCommitTimestamp",
            "invariants");

    /** The features that a property switches on. */
    private static final Map<String, String> FEATURE_BY_PROPERTY = Map.of(
            SHREDDING,
            "variantShredding",
            "delta.appendOnly",
            "appendOnly",
            DELETION_VECTORS,
            "deletionVectors",
            "delta.enableTypeWidening",
            "typeWidening");

    /** Properties that would start a feature which Varve cannot set up, with the value that leaves it off. */
    private static final Map<String, String> FIXED_PROPERTIES = Map.ofEntries(
            Map.entry(MAPPING_MODE, "none"),
            Map.entry(MAX_COLUMN_ID, ""),
            Map.entry(CHANGE_DATA_FEED, "false"),
            Map.entry(History.IN_COMMIT_TIMESTAMPS, "false"),
            Map.entry(History.IN_COMMIT_TIMESTAMPS_SINCE, ""),
            Map.entry("delta.inCommitTimestampEnablementTimestamp", ""),
            Map.entry("delta.checkpointPolicy", "classic"),
            Map.entry("delta.enableRowTracking", "false"),
            Map.entry("delta.enableIcebergCompatV2", "false"),
            Map.entry("delta.enableIcebergCompatV3", "false"),
            Map.entry("delta.enableIcebergWriterCompatV1", "false"),
            Map.entry("delta.enableIcebergWriterCompatV3", "false"),
            Map.entry("delta.universalFormat.enabledFormats", ""));

    private TableRules() {}

    static void checkReadable(String location, Protocol protocol) {
        List<String> unknown = new ArrayList<>(protocol.readerFeatures());
        unknown.removeAll(READER_FEATURES);
        if (protocol.readerVersion() > 3) {
            unknown.add("reader version " + protocol.readerVersion());
        }
        if (!unknown.isEmpty()) {
            throw new VarveException(
                    "DELTA_UNSUPPORTED_FEATURES_FOR_READ",
                    "The table at " + location + " needs " + String.join(", ", unknown)
                            + ", which Varve cannot read. Use an engine that can.");
        }
    }

    static void checkWritable(String location, Protocol protocol, TableMetadata table) {
        Set<String> unknown = protocol.features();
        unknown.removeAll(READER_FEATURES);
        unknown.removeAll(WRITER_FEATURES);
        if (protocol.writerVersion() > 7) {
            unknown.add("writer version " + protocol.writerVersion());
        }
        Map<String, String> featureByFieldMetadata = Map.of(
                "delta.invariants", "invariants",
                "delta.generationExpression", "generatedColumns",
                "delta.identity.", "identityColumns",
                "CURRENT_DEFAULT", "allowColumnDefaults");
        for (Map.Entry<String, String> use : featureByFieldMetadata.entrySet()) {
            if (table.root().hasMetadata(use.getKey())) {
                unknown.add(use.getValue());
            }
        }
        for (String key : table.properties().keySet()) {
            if (key.startsWith("delta.constraints.")) {
                unknown.add("checkConstraints");
            }
        }
        if (!unknown.isEmpty()) {
            throw cannotWrite(location, String.join(", ", unknown));
        }
    }

    static void checkRemovable(String location, TableMetadata table) {
        if (table.isEnabled("delta.appendOnly")) {
            throw new VarveException(
                    "DELTA_CANNOT_MODIFY_APPEND_ONLY",
                    "The table at " + location + " only takes appends. Set delta.appendOnly to false first.");
        }
        if (table.isEnabled(CHANGE_DATA_FEED)) {
            throw cannotWrite(location, "changeDataFeed for changed and deleted rows");
        }
    }

    private static VarveException cannotWrite(String location, String features) {
        return new VarveException(
                "DELTA_UNSUPPORTED_FEATURES_FOR_WRITE",
                "The table at " + location + " needs " + features
                        + ", which Varve cannot write. It can still be read; change it with an engine that can.");
    }

    static boolean shreds(Protocol protocol, TableMetadata table) {
        return table.isEnabled(SHREDDING) && supports(protocol.features(), "variantShredding");
    }

    static boolean writesDeletionVectors(Protocol protocol, TableMetadata table) {
        return table.isEnabled(DELETION_VECTORS) && supports(protocol.features(), "deletionVectors");
    }

    private static boolean supports(Set<String> features, String feature) {
        return features.contains(feature) || features.contains(feature + "-preview");
    }

    /** The least protocol, no lower than the current one, that the metadata needs. */
    static Protocol upgrade(@Nullable Protocol current, TableMetadata table) {
        Protocol from = current == null ? new Protocol(1, 2, List.of(), List.of()) : current;
        List<String> needed = new ArrayList<>();
        if (contains(table.schema(), Primitive.VARIANT) || table.isEnabled(SHREDDING)) {
            needed.add("variantType");
        }
        if (contains(table.schema(), Primitive.TIMESTAMP_NTZ)) {
            needed.add("timestampNtz");
        }
        for (Map.Entry<String, String> property : FEATURE_BY_PROPERTY.entrySet()) {
            if (table.isEnabled(property.getKey())) {
                needed.add(property.getValue());
            }
        }
        SortedSet<String> features = from.features();
        for (String feature : needed) {
            if (!supports(features, feature)) {
                features.add(feature);
            }
        }
        if (features.size() == from.features().size()) {
            return from;
        }
        List<String> forReaders = new ArrayList<>(features);
        forReaders.retainAll(READER_FEATURES);
        return new Protocol(forReaders.isEmpty() ? 1 : 3, 7, forReaders, List.copyOf(features));
    }

    private static boolean contains(DataType type, Primitive wanted) {
        for (DataType child : type.children()) {
            if (contains(child, wanted)) {
                return true;
            }
        }
        return type == wanted;
    }

    /** The metadata of a new table, or of one that replaces {@code replaced} and keeps its identity. */
    static TableMetadata define(TableDefinition definition, @Nullable TableMetadata replaced) {
        Map<String, String> inherited = new TreeMap<>();
        if (replaced != null) {
            inherited.putAll(replaced.properties());
            inherited.keySet().retainAll(FIXED_PROPERTIES.keySet());
        }
        if (contains(definition.schema(), Primitive.VARIANT) && (replaced == null || replaced.isEnabled(SHREDDING))) {
            inherited.put(SHREDDING, "true");
        }
        TableMetadata table = new TableMetadata(
                replaced == null ? FileNames.uniqueId() : replaced.id(),
                null,
                definition.comment(),
                DeltaField.root(List.of()),
                SchemaRules.partitionColumns(definition),
                inherited,
                System.currentTimeMillis());
        return setProperties(
                append(table, List.of(), definition.schema().fields(), definition.columnComments()),
                definition.properties());
    }

    static TableMetadata addColumn(TableMetadata table, List<String> parent, Field column, @Nullable String comment) {
        if (!column.nullable()) {
            throw new VarveException(
                    "DELTA_OPERATION_NOT_ALLOWED",
                    "The new column " + column.name() + " cannot be NOT NULL: existing rows have no value for it.");
        }
        return append(table, parent, List.of(column), comment == null ? Map.of() : Map.of(column.name(), comment));
    }

    private static TableMetadata append(
            TableMetadata table, List<String> parent, List<Field> added, Map<String, String> comments) {
        SchemaRules.checkFields(added, table.mapsColumns());
        Map<String, String> properties = new TreeMap<>(table.properties());
        AtomicInteger lastId = new AtomicInteger(Integer.parseInt(properties.getOrDefault(MAX_COLUMN_ID, "0")));
        List<DeltaField> columns = new ArrayList<>();
        for (Field field : added) {
            DeltaField column = table.mapsColumns() ? DeltaField.of(field).mapped(lastId) : DeltaField.of(field);
            columns.add(column.withComment(comments.get(field.name())));
        }
        if (table.mapsColumns()) {
            properties.put(MAX_COLUMN_ID, lastId.toString());
        }
        return table.with(table.root().adding(parent, columns), properties);
    }

    static TableMetadata setProperties(TableMetadata table, Map<String, String> changes) {
        Map<String, String> properties = new TreeMap<>(table.properties());
        for (Map.Entry<String, String> change : changes.entrySet()) {
            WriteOptions.requireKnown(change.getKey(), change.getValue());
            Map.Entry<String, String> valid = validate(change.getKey(), change.getValue());
            checkNotFixed(table, valid.getKey(), valid.getValue());
            properties.put(valid.getKey(), valid.getValue());
        }
        if (!changes.isEmpty()) {
            WriteOptions.fromProperties(properties);
        }
        return table.with(table.root(), properties);
    }

    static TableMetadata unsetProperties(TableMetadata table, Collection<String> keys) {
        Map<String, String> properties = new TreeMap<>(table.properties());
        for (String key : keys) {
            // Delta's own properties are stored in one spelling, however they were set.
            boolean isOwn = key.toLowerCase(Locale.ROOT).startsWith("delta.");
            for (String stored : table.properties().keySet()) {
                if (isOwn ? stored.equalsIgnoreCase(key) : stored.equals(key)) {
                    checkNotFixed(table, stored, FIXED_PROPERTIES.getOrDefault(stored, ""));
                    properties.remove(stored);
                }
            }
        }
        return table.with(table.root(), properties);
    }

    private static Map.Entry<String, String> validate(String key, String value) {
        String lowerCase = key.toLowerCase(Locale.ROOT);
        if (lowerCase.startsWith(FEATURE_PREFIX)
                || (lowerCase.startsWith("delta.min") && lowerCase.endsWith("version"))) {
            throw unsupportedProperty(key, "Varve chooses the protocol from the table's columns and properties");
        }
        if (lowerCase.equals("delta.isolationlevel")
                && (value.equals("Serializable") || value.equals("WriteSerializable"))) {
            return Map.entry("delta.isolationLevel", value);
        }
        return lowerCase.startsWith("delta.") ? Kernel.validateProperty(key, value) : Map.entry(key, value);
    }

    private static void checkNotFixed(TableMetadata table, String key, String value) {
        String off = FIXED_PROPERTIES.get(key);
        if (off != null && !table.properties().getOrDefault(key, off).equalsIgnoreCase(value)) {
            throw unsupportedProperty(key, "Varve cannot switch that feature; use an engine that can");
        }
    }

    private static VarveException unsupportedProperty(String key, String reason) {
        return new VarveException(
                "DELTA_UNSUPPORTED_FEATURES_FOR_WRITE", "The property " + key + " cannot be set: " + reason + ".");
    }
}
