package dev.varve.spark;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.cluster.Types;
import dev.varve.internal.spark.plan.NewTable;
import dev.varve.internal.spark.plan.VarveTable;
import dev.varve.internal.spark.write.Jobs;
import dev.varve.internal.variant.NamedOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SQLContext;
import org.apache.spark.sql.SaveMode;
import org.apache.spark.sql.catalyst.util.CaseInsensitiveMap;
import org.apache.spark.sql.catalyst.util.DateTimeUtils;
import org.apache.spark.sql.connector.catalog.Column;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCapability;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.execution.datasources.DataSourceUtils;
import org.apache.spark.sql.internal.SQLConf;
import org.apache.spark.sql.sources.BaseRelation;
import org.apache.spark.sql.sources.CreatableRelationProvider;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.apache.spark.unsafe.types.UTF8String;
import scala.Option;
import scala.jdk.javaapi.CollectionConverters;

/**
 * {@code format("varve")}: the table in a folder.
 *
 * <pre>{@code
 * events.write().format("varve").partitionBy("day").mode("append").save("/data/events");
 * spark.read().format("varve").option("versionAsOf", 3).load("/data/events");
 * }</pre>
 *
 * <p>Reads take {@code versionAsOf} or {@code timestampAsOf}. The write that creates a table takes its properties as
 * options that start with {@code delta.} or {@code varve.}.
 */
public final class VarveSource implements TableProvider, DataSourceRegister, CreatableRelationProvider {
    @Override
    public String shortName() {
        return "varve";
    }

    @Override
    public boolean supportsExternalMetadata() {
        return true;
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return open(options).sparkSchema();
    }

    @Override
    public Transform[] inferPartitioning(CaseInsensitiveStringMap options) {
        return open(options).partitioning();
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        CaseInsensitiveStringMap options = new CaseInsensitiveStringMap(properties);
        Place place = place(options);
        return place.table().exists() ? open(options) : new Absent(place.toString(), Types.columns(schema));
    }

    /** Spark has no way to create a table at a path, but turns to {@link #createRelation} for one that takes no writes. */
    private record Absent(String name, Column[] columns) implements Table {
        @Override
        public Set<TableCapability> capabilities() {
            return Set.of();
        }
    }

    static Place place(CaseInsensitiveStringMap options) {
        if (!options.containsKey("path")) {
            throw new VarveException("PATH_NOT_FOUND", "Give one path, as in load(path) or save(path).");
        }
        return Place.of(options.get("path"));
    }

    private static VarveTable open(CaseInsensitiveStringMap options) {
        Place place = place(options);
        String time = options.get("timestampAsOf");
        if (time != null && options.containsKey("versionAsOf")) {
            throw new VarveException("INVALID_TIME_TRAVEL_SPEC", "Give versionAsOf or timestampAsOf, not both.");
        }
        if (time != null) {
            Option<Object> micros = DateTimeUtils.stringToTimestamp(
                    UTF8String.fromString(time), Datetimes.zone(SQLConf.get().sessionLocalTimeZone()));
            if (micros.isEmpty()) {
                throw NamedOptions.invalid("timestampAsOf", "is not a timestamp");
            }
            return new VarveTable(place, place.table().snapshotAtTime(Datetimes.instant((Long) micros.get())), false);
        }
        return options.containsKey("versionAsOf")
                ? new VarveTable(place, place.table().snapshotAtVersion(options.getLong("versionAsOf", 0)), false)
                : new VarveTable(place, place.table().snapshot(), true);
    }

    @Override
    public boolean supportsDataType(DataType type) {
        return Types.find(type) != null;
    }

    @Override
    public BaseRelation createRelation(
            SQLContext context,
            SaveMode mode,
            scala.collection.immutable.Map<String, String> parameters,
            Dataset<Row> rows) {
        Map<String, String> given = CollectionConverters.asJava(
                parameters instanceof CaseInsensitiveMap<String> folded ? folded.originalMap() : parameters);
        CaseInsensitiveStringMap options = new CaseInsensitiveStringMap(given);
        String encoded = options.get(DataSourceUtils.PARTITIONING_COLUMNS_KEY());
        List<String> partitions = encoded == null
                ? List.of()
                : CollectionConverters.asJava(DataSourceUtils.decodePartitioningColumns(encoded));
        Map<String, String> properties = new HashMap<>(given);
        properties.keySet().removeIf(key -> !key.startsWith("delta.") && !key.startsWith("varve."));
        Column[] columns = Types.columns(rows.schema().asNullable());
        Jobs.create(place(options), NewTable.define(columns, VarveTable.partitioning(partitions), properties), rows);
        return new BaseRelation() {
            @Override
            public SQLContext sqlContext() {
                return context;
            }

            @Override
            public StructType schema() {
                return rows.schema();
            }
        };
    }
}
