package dev.varve.spark;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.delta.TableDefinition;
import dev.varve.internal.delta.TableKey;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.delta.WarehouseFolder;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.cluster.Types;
import dev.varve.internal.spark.plan.LoadProcedure;
import dev.varve.internal.spark.plan.NewTable;
import dev.varve.internal.spark.plan.VarveTable;
import dev.varve.internal.spark.write.Jobs;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.spark.sql.catalyst.analysis.NamespaceAlreadyExistsException;
import org.apache.spark.sql.catalyst.analysis.NoSuchFunctionException;
import org.apache.spark.sql.catalyst.analysis.NoSuchNamespaceException;
import org.apache.spark.sql.catalyst.analysis.NoSuchTableException;
import org.apache.spark.sql.catalyst.analysis.TableAlreadyExistsException;
import org.apache.spark.sql.connector.catalog.FunctionCatalog;
import org.apache.spark.sql.connector.catalog.Identifier;
import org.apache.spark.sql.connector.catalog.NamespaceChange;
import org.apache.spark.sql.connector.catalog.ProcedureCatalog;
import org.apache.spark.sql.connector.catalog.StagedTable;
import org.apache.spark.sql.connector.catalog.StagingTableCatalog;
import org.apache.spark.sql.connector.catalog.SupportsNamespaces;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableCatalog;
import org.apache.spark.sql.connector.catalog.TableChange;
import org.apache.spark.sql.connector.catalog.TableInfo;
import org.apache.spark.sql.connector.catalog.functions.UnboundFunction;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;
import org.jspecify.annotations.Nullable;

/**
 * A warehouse folder as a catalog of Spark's. It is the same folder that {@code varve --db} and JDBC open.
 *
 * <pre>
 * spark.sql.catalog.varve            dev.varve.spark.VarveCatalog
 * spark.sql.catalog.varve.warehouse  hdfs:///data/warehouse
 * </pre>
 */
public final class VarveCatalog implements StagingTableCatalog, SupportsNamespaces, ProcedureCatalog, FunctionCatalog {
    private String name = "";
    private @Nullable Place root;

    @Override
    public void initialize(String catalogName, CaseInsensitiveStringMap options) {
        if (!options.containsKey("warehouse")) {
            throw new VarveException(
                    "INVALID_CONF_VALUE",
                    "Set spark.sql.catalog." + catalogName + ".warehouse to the warehouse's folder.");
        }
        name = catalogName;
        root = Place.of(options.get("warehouse"));
    }

    @Override
    public String name() {
        return name;
    }

    @Override
    public String[] defaultNamespace() {
        return new String[] {WarehouseFolder.DEFAULT_SCHEMA};
    }

    private Place root() {
        return requireNonNull(root);
    }

    private WarehouseFolder folder() {
        return new WarehouseFolder(root().storage(), root().path());
    }

    private WarehouseFolder writableFolder() {
        root().requireAtomicCommits();
        return folder();
    }

    /** Null if there is no such schema. */
    private @Nullable String findSchema(String[] namespace) {
        String schema = namespace.length == 0 ? WarehouseFolder.DEFAULT_SCHEMA : namespace[0].toLowerCase(Locale.ROOT);
        return namespace.length <= 1 && WarehouseFolder.isStorable(schema) && folder().hasSchema(schema)
                ? schema
                : null;
    }

    private String schema(String[] namespace) throws NoSuchNamespaceException {
        String schema = findSchema(namespace);
        if (schema == null) {
            throw new NoSuchNamespaceException(namespace);
        }
        return schema;
    }

    private @Nullable TableKey findKey(Identifier table) {
        String schema = findSchema(table.namespace());
        return schema == null || !WarehouseFolder.isStorable(table.name())
                ? null
                : new TableKey(schema, WarehouseFolder.stored(table.name()));
    }

    private Place place(TableKey key) {
        return root().at(folder().table(key).location());
    }

    private Place existing(Identifier table) throws NoSuchTableException {
        TableKey key = findKey(table);
        Place place = key == null ? null : place(key);
        if (place == null || !place.table().exists()) {
            throw new NoSuchTableException(table);
        }
        return place;
    }

    @Override
    public Identifier[] listTables(String[] namespace) throws NoSuchNamespaceException {
        return folder().tables(schema(namespace)).stream()
                .map(table -> Identifier.of(namespace, table))
                .toArray(Identifier[]::new);
    }

    @Override
    public Table loadTable(Identifier table) throws NoSuchTableException {
        Place place = existing(table);
        return new VarveTable(place, place.table().snapshot(), true);
    }

    @Override
    public Table loadTable(Identifier table, String version) throws NoSuchTableException {
        if (!version.matches("\\d{1,18}")) {
            throw new VarveException("DELTA_VERSION_NOT_FOUND", "A version is a number, not '" + version + "'.");
        }
        Place place = existing(table);
        return new VarveTable(place, place.table().snapshotAtVersion(Long.parseLong(version)), false);
    }

    @Override
    public Table loadTable(Identifier table, long micros) throws NoSuchTableException {
        Place place = existing(table);
        return new VarveTable(place, place.table().snapshotAtTime(Datetimes.instant(micros)), false);
    }

    @Override
    public Table createTable(Identifier table, TableInfo info)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        StagedTable staged = stageCreate(table, info);
        staged.commitStagedChanges();
        return staged;
    }

    @Override
    public StagedTable stageCreate(Identifier table, TableInfo info)
            throws TableAlreadyExistsException, NoSuchNamespaceException {
        if (tableExists(table)) {
            throw new TableAlreadyExistsException(table);
        }
        return stage(table, info, false);
    }

    @Override
    public StagedTable stageReplace(Identifier table, TableInfo info)
            throws NoSuchNamespaceException, NoSuchTableException {
        existing(table);
        return stage(table, info, true);
    }

    @Override
    public StagedTable stageCreateOrReplace(Identifier table, TableInfo info) throws NoSuchNamespaceException {
        return stage(table, info, true);
    }

    private StagedTable stage(Identifier table, TableInfo info, boolean replaces) throws NoSuchNamespaceException {
        Place place = creatable(table);
        if (info.properties().containsKey(TableCatalog.PROP_LOCATION)) {
            throw NewTable.unsupported("LOCATION in Spark; use format(\"varve\") with the path");
        }
        TableDefinition definition = NewTable.define(info.columns(), info.partitions(), info.properties());
        return replaces
                ? new NewTable(place, place.table().createOrReplace(definition), "CREATE OR REPLACE TABLE")
                : new NewTable(place, place.table().create(definition), "CREATE TABLE");
    }

    private Place creatable(Identifier table) throws NoSuchNamespaceException {
        TableKey key = new TableKey(schema(table.namespace()), WarehouseFolder.stored(table.name()));
        if (writableFolder().views(key.schema()).contains(key.name())) {
            throw new VarveException(
                    "TABLE_OR_VIEW_ALREADY_EXISTS", key + " is a view of Varve's. Choose another name.");
        }
        return place(key);
    }

    @Override
    public Table alterTable(Identifier table, TableChange... changes) throws NoSuchTableException {
        Place place = existing(table);
        place.requireAtomicCommits();
        try (Transaction transaction = place.table().snapshot().begin()) {
            String operation = "SET TBLPROPERTIES";
            for (TableChange change : changes) {
                switch (change) {
                    case TableChange.AddColumn add
                    when add.position() == null -> {
                        List<String> path = List.of(add.fieldNames());
                        int last = path.size() - 1;
                        transaction.addColumn(
                                path.subList(0, last),
                                new Field(path.get(last), Types.of(add.dataType()), add.isNullable()),
                                add.comment());
                        operation = "ADD COLUMNS";
                    }
                    case TableChange.SetProperty set -> transaction.setProperties(Map.of(set.property(), set.value()));
                    case TableChange.RemoveProperty unset -> {
                        transaction.unsetProperties(List.of(unset.property()));
                        operation = "UNSET TBLPROPERTIES";
                    }
                    default ->
                        throw NewTable.unsupported("changes other than adding a last column and setting properties");
                }
            }
            Jobs.commit(transaction, operation, Map.of());
        }
        return loadTable(table);
    }

    @Override
    public boolean dropTable(Identifier table) {
        TableKey key = findKey(table);
        if (key == null || !tableExists(table)) {
            return false;
        }
        writableFolder().dropTable(key);
        return true;
    }

    @Override
    public void renameTable(Identifier from, Identifier to) {
        throw NewTable.unsupported("renaming");
    }

    @Override
    public String[][] listNamespaces() {
        return folder().schemas().stream().map(schema -> new String[] {schema}).toArray(String[][]::new);
    }

    @Override
    public String[][] listNamespaces(String[] parent) throws NoSuchNamespaceException {
        schema(parent);
        return parent.length == 0 ? listNamespaces() : new String[0][];
    }

    @Override
    public Map<String, String> loadNamespaceMetadata(String[] namespace) throws NoSuchNamespaceException {
        return Map.of(SupportsNamespaces.PROP_LOCATION, root() + "/" + schema(namespace));
    }

    @Override
    public void createNamespace(String[] namespace, Map<String, String> metadata)
            throws NamespaceAlreadyExistsException {
        if (findSchema(namespace) != null) {
            throw new NamespaceAlreadyExistsException(namespace);
        }
        if (metadata.containsKey(SupportsNamespaces.PROP_LOCATION)) {
            throw NewTable.unsupported("a LOCATION for a schema");
        }
        writableFolder().createSchema(WarehouseFolder.stored(String.join(".", namespace)));
    }

    @Override
    public void alterNamespace(String[] namespace, NamespaceChange... changes) {
        throw NewTable.unsupported("properties of schemas");
    }

    @Override
    public boolean dropNamespace(String[] namespace, boolean cascade) throws NoSuchNamespaceException {
        writableFolder().dropSchema(schema(namespace), cascade);
        return true;
    }

    @Override
    public UnboundProcedure loadProcedure(Identifier procedure) {
        if (!procedure.name().equalsIgnoreCase(LoadProcedure.NAME)) {
            throw new VarveException(
                    "ROUTINE_NOT_FOUND",
                    "Varve's one procedure is " + LoadProcedure.NAME + ", not " + procedure.name() + ".");
        }
        return new LoadProcedure(this::loadTarget);
    }

    /** A table's name, perhaps after its schema's, or else a path. */
    private Place loadTarget(String table) {
        if (table.contains("/")) {
            return Place.of(table);
        }
        String[] parts = table.split("\\.", -1);
        try {
            return creatable(Identifier.of(Arrays.copyOf(parts, parts.length - 1), parts[parts.length - 1]));
        } catch (NoSuchNamespaceException e) {
            throw new VarveException(
                    "SCHEMA_NOT_FOUND",
                    "The catalog " + name + " has no schema for " + table
                            + ". Write schema.table, or create the schema.",
                    e);
        }
    }

    @Override
    public Identifier[] listProcedures(String[] namespace) {
        return new Identifier[] {Identifier.of(namespace, LoadProcedure.NAME)};
    }

    /** There are none, but saying so makes Spark report a misspelt function as that. */
    @Override
    public Identifier[] listFunctions(String[] namespace) {
        return new Identifier[0];
    }

    @Override
    public UnboundFunction loadFunction(Identifier function) throws NoSuchFunctionException {
        throw new NoSuchFunctionException(function);
    }
}
