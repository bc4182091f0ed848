package dev.varve.internal.spark.plan;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.cluster.Types;
import dev.varve.internal.spark.read.TableScanBuilder;
import dev.varve.internal.spark.write.TableWrite;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.SupportsRead;
import org.apache.spark.sql.connector.catalog.SupportsWrite;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.expressions.Expressions;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.connector.read.ScanBuilder;
import org.apache.spark.sql.connector.write.LogicalWriteInfo;
import org.apache.spark.sql.connector.write.WriteBuilder;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/** One version of a table. */
public final class VarveTable implements SupportsRead, SupportsWrite {
    private final Place place;
    private final Snapshot snapshot;
    private final boolean isLatest;

    public VarveTable(Place place, Snapshot snapshot, boolean isLatest) {
        this.place = place;
        this.snapshot = snapshot;
        this.isLatest = isLatest;
    }

    @Override
    public String name() {
        return place.toString();
    }

    @Override
    public String id() {
        return snapshot.metadata().id();
    }

    @Override
    public String version() {
        return Long.toString(snapshot.version());
    }

    @Override
    public Column[] columns() {
        return columns(snapshot.metadata());
    }

    public org.apache.spark.sql.types.StructType sparkSchema() {
        return Types.toSpark(snapshot.metadata().root());
    }

    static Column[] columns(TableMetadata table) {
        return Types.columns(Types.toSpark(table.root()));
    }

    @Override
    public Transform[] partitioning() {
        return partitioning(snapshot.partitionColumns());
    }

    public static Transform[] partitioning(List<String> columns) {
        return columns.stream()
                .map(name -> Expressions.identity(Field.quote(name)))
                .toArray(Transform[]::new);
    }

    @Override
    public Map<String, String> properties() {
        Map<String, String> properties = new TreeMap<>(snapshot.properties());
        properties.put(TableCatalog.PROP_PROVIDER, "varve");
        properties.put(TableCatalog.PROP_LOCATION, place.toString());
        return properties;
    }

    @Override
    public Set<TableCapability> capabilities() {
        return isLatest
                ? Set.of(
                        TableCapability.BATCH_READ,
                        TableCapability.BATCH_WRITE,
                        TableCapability.TRUNCATE,
                        TableCapability.OVERWRITE_BY_FILTER,
                        TableCapability.OVERWRITE_DYNAMIC)
                : Set.of(TableCapability.BATCH_READ);
    }

    @Override
    public ScanBuilder newScanBuilder(CaseInsensitiveStringMap options) {
        return new TableScanBuilder(place, snapshot);
    }

    @Override
    public WriteBuilder newWriteBuilder(LogicalWriteInfo info) {
        if (!isLatest) {
            throw new VarveException(
                    "UNSUPPORTED_FEATURE.TIME_TRAVEL", "An earlier version of " + place + " cannot be written.");
        }
        // Ignoring an option that narrows an overwrite would delete rows that the user meant to keep.
        if (info.options().containsKey("replaceWhere") || info.options().containsKey("partitionOverwriteMode")) {
            throw new VarveException(
                    "UNSUPPORTED_FEATURE.TABLE_OPERATION",
                    "Varve has no options replaceWhere and partitionOverwriteMode."
                            + " Use INSERT OVERWRITE, or writeTo(table).overwrite(condition) or overwritePartitions().");
        }
        TableWrite write = new TableWrite(place, snapshot, snapshot.begin());
        // Spark applies this setting to SQL itself, but turns save(path) into a truncation whatever it says.
        boolean isDynamic = SQLConf.get()
                .getConfString("spark.sql.sources.partitionOverwriteMode")
                .equalsIgnoreCase("dynamic");
        return isDynamic && info.options().containsKey("path") ? write.keepingUnwrittenPartitions() : write;
    }

    /** Spark finds a cached plan by its tables. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof VarveTable table
                && name().equals(table.name())
                && id().equals(table.id())
                && version().equals(table.version());
    }

    @Override
    public int hashCode() {
        return name().hashCode();
    }

    static boolean isReadBy(LogicalPlan plan) {
        return plan.exists(
                node -> node instanceof DataSourceV2Relation relation && relation.table() instanceof VarveTable);
    }
}
