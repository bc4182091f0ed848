package dev.varve.internal.spark.plan;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.delta.TableDefinition;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.cluster.Types;
import dev.varve.internal.spark.write.Jobs;
import dev.varve.internal.spark.write.TableWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;

/** A table that is being created or replaced. Its definition and its first rows become one commit. */
public record NewTable(Place place, Transaction transaction, String operation) implements StagedTable, SupportsWrite {
    private static final Set<String> SPARKS_PROPERTIES = Set.of(
            TableCatalog.PROP_LOCATION,
            TableCatalog.PROP_IS_MANAGED_LOCATION,
            TableCatalog.PROP_EXTERNAL,
            TableCatalog.PROP_COMMENT,
            TableCatalog.PROP_PROVIDER,
            TableCatalog.PROP_OWNER,
            "table_type",
            "path");

    /** Refuses what Varve would otherwise have to drop silently. */
    public static TableDefinition define(Column[] columns, Transform[] partitions, Map<String, String> properties) {
        String provider = properties.getOrDefault(TableCatalog.PROP_PROVIDER, "varve");
        if (!provider.equalsIgnoreCase("varve") && !provider.equalsIgnoreCase("delta")) {
            throw unsupported("USING " + provider);
        }
        List<Field> fields = new ArrayList<>();
        Map<String, String> comments = new HashMap<>();
        for (Column column : columns) {
            fields.add(new Field(column.name(), Types.of(column.dataType()), column.nullable()));
            if (column.comment() != null) {
                comments.put(column.name(), column.comment());
            }
        }
        List<String> partitionColumns = new ArrayList<>();
        for (Transform partition : partitions) {
            if (!partition.name().equals("identity") || partition.references()[0].fieldNames().length > 1) {
                throw unsupported("PARTITIONED BY " + partition.describe());
            }
            partitionColumns.add(partition.references()[0].fieldNames()[0]);
        }
        Map<String, String> own = new TreeMap<>(properties);
        own.keySet().removeIf(key -> SPARKS_PROPERTIES.contains(key) || key.startsWith(TableCatalog.OPTION_PREFIX));
        return new TableDefinition(
                new StructType(fields), partitionColumns, own, properties.get(TableCatalog.PROP_COMMENT), comments);
    }

    public static VarveException unsupported(String what) {
        return new VarveException("UNSUPPORTED_FEATURE.TABLE_OPERATION", "Varve's tables do not support " + what + ".");
    }

    @Override
    public String name() {
        return place.toString();
    }

    @Override
    public Column[] columns() {
        return VarveTable.columns(transaction.metadata());
    }

    @Override
    public Set<TableCapability> capabilities() {
        return Set.of(TableCapability.BATCH_WRITE, TableCapability.TRUNCATE);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        return new TableWrite(place, null, transaction);
    }

    @Override
    public void commitStagedChanges() {
        Jobs.commit(transaction, operation, Map.of());
    }

    @Override
    public void abortStagedChanges() {
        transaction.close();
    }
}
