package dev.varve.jdbc;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.delta.TableKey;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.client.RowCursor;
import dev.varve.internal.sql.function.Functions;
import dev.varve.internal.sql.plan.Lists;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Types;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The schemas, tables and columns of a warehouse, in the layouts that JDBC prescribes. */
final class WarehouseMetaData extends EngineMetaData {
    private static final String TABLE = "TABLE_CAT TABLE_SCHEM TABLE_NAME ";
    private static final String KEYS = "PKTABLE_CAT PKTABLE_SCHEM PKTABLE_NAME PKCOLUMN_NAME FKTABLE_CAT FKTABLE_SCHEM "
            + "FKTABLE_NAME FKCOLUMN_NAME #KEY_SEQ #UPDATE_RULE #DELETE_RULE FK_NAME PK_NAME #DEFERRABILITY";
    private static final String ROW_IDENTIFIERS =
            "#SCOPE COLUMN_NAME #DATA_TYPE TYPE_NAME #COLUMN_SIZE #BUFFER_LENGTH #DECIMAL_DIGITS #PSEUDO_COLUMN";

    private final VarveConnection connection;
    private final Catalog catalog;
    private final String url;

    private record Entry(String type, String schema, String name) {}

    WarehouseMetaData(VarveConnection connection, String url) {
        this.connection = connection;
        this.catalog = connection.session().catalog();
        this.url = url;
    }

    /** @param layout the columns' names, with {@code #} before that of an integer and {@code ?} before a boolean's */
    private static ResultSet rows(String layout, List<List<@Nullable Object>> rows) {
        List<Field> fields = new ArrayList<>();
        for (String column : layout.split(" ", -1)) {
            DataType type = column.startsWith("#") ? INT : column.startsWith("?") ? BOOLEAN : STRING;
            fields.add(new Field(type == STRING ? column : column.substring(1), type));
        }
        List<List<@Nullable Object>> padded =
                Lists.map(rows, row -> Arrays.asList(Arrays.copyOf(row.toArray(), fields.size())));
        return new VarveResultSet(null, new RowCursor(new StructType(fields), padded), 0);
    }

    private static ResultSet none(String layout) {
        return rows(layout, List.of());
    }

    /** The columns after the last value are NULL. */
    private static List<@Nullable Object> row(@Nullable Object... values) {
        return Arrays.asList(values);
    }

    private static Predicate<String> like(@Nullable String pattern) {
        if (pattern == null) {
            return name -> true;
        }
        StringBuilder regex = new StringBuilder();
        for (int i = 0; i < pattern.length(); i++) {
            char c = pattern.charAt(i);
            char literal = c == '\\' && i + 1 < pattern.length() ? pattern.charAt(++i) : c;
            regex.append(c == '%' ? ".*" : c == '_' ? "." : Pattern.quote(String.valueOf(literal)));
        }
        return Pattern.compile(regex.toString(), Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE | Pattern.DOTALL)
                .asMatchPredicate();
    }

    private List<String> schemas(@Nullable String pattern) throws SQLException {
        connection.checkOpen();
        return Errors.call(catalog::schemas).stream().filter(like(pattern)).toList();
    }

    private List<Entry> entries(@Nullable String schemaPattern, @Nullable String namePattern) throws SQLException {
        List<Entry> entries = new ArrayList<>();
        for (String schema : schemas(schemaPattern)) {
            Errors.call(() -> catalog.tables(schema)).forEach(name -> entries.add(new Entry("TABLE", schema, name)));
            Errors.call(() -> catalog.views(schema)).forEach(name -> entries.add(new Entry("VIEW", schema, name)));
        }
        Predicate<String> matches = like(namePattern);
        entries.removeIf(entry -> !matches.test(entry.name));
        entries.sort(Comparator.comparing(Entry::schema).thenComparing(Entry::name));
        return entries;
    }

    @Override
    public ResultSet getSchemas(@Nullable String catalogName, @Nullable String pattern) throws SQLException {
        return rows("TABLE_SCHEM TABLE_CATALOG", Lists.map(schemas(pattern), schema -> row(schema)));
    }

    @Override
    public ResultSet getTables(String catalogName, String schemas, String names, String @Nullable [] types)
            throws SQLException {
        List<Entry> entries = entries(schemas, names);
        entries.removeIf(entry -> types != null && !Arrays.asList(types).contains(entry.type));
        entries.sort(Comparator.comparing(Entry::type));
        return rows(
                TABLE + "TABLE_TYPE REMARKS TYPE_CAT TYPE_SCHEM TYPE_NAME SELF_REFERENCING_COL_NAME REF_GENERATION",
                Lists.map(entries, entry -> row(null, entry.schema, entry.name, entry.type)));
    }

    @Override
    public ResultSet getColumns(String catalogName, String schemas, String tables, String names) throws SQLException {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        Predicate<String> matches = like(names);
        for (Entry entry : entries(schemas, tables)) {
            int position = 0;
            for (Field field : columnsOf(entry)) {
                position++;
                JdbcType type = JdbcType.of(field.type());
                if (matches.test(field.name())) {
                    rows.add(row(
                            null,
                            entry.schema,
                            entry.name,
                            field.name(),
                            type.code(),
                            field.type().sql(),
                            type.precision(),
                            null,
                            type.scale(),
                            10,
                            field.nullable() ? columnNullable : columnNoNulls,
                            null,
                            null,
                            null,
                            null,
                            null,
                            position,
                            field.nullable() ? "YES" : "NO",
                            null,
                            null,
                            null,
                            null,
                            "NO",
                            "NO"));
                }
            }
        }
        return rows(
                TABLE + "COLUMN_NAME #DATA_TYPE TYPE_NAME #COLUMN_SIZE #BUFFER_LENGTH #DECIMAL_DIGITS #NUM_PREC_RADIX "
                        + "#NULLABLE REMARKS COLUMN_DEF #SQL_DATA_TYPE #SQL_DATETIME_SUB #CHAR_OCTET_LENGTH #ORDINAL_POSITION "
                        + "IS_NULLABLE SCOPE_CATALOG SCOPE_SCHEMA SCOPE_TABLE #SOURCE_DATA_TYPE IS_AUTOINCREMENT IS_GENERATEDCOLUMN",
                rows);
    }

    /** One broken view or unreadable table must not hide the others, so it is only a warning. */
    private List<Field> columnsOf(Entry entry) {
        try {
            return entry.type.equals("TABLE")
                    ? catalog.table(new TableKey(entry.schema, entry.name))
                            .snapshot()
                            .schema()
                            .fields()
                    : connection
                            .session()
                            .columnsOf(
                                    Query.Select.all(new Relation.Table(Name.of(entry.schema, entry.name), null)),
                                    List.of())
                            .fields();
        } catch (VarveException e) {
            connection.warn("The columns of " + entry.schema + "." + entry.name + " are unknown: " + e.getMessage());
            return List.of();
        }
    }

    @Override
    public ResultSet getTypeInfo() {
        List<DataType> types = new ArrayList<>(List.of(Primitive.values()));
        types.set(types.indexOf(VOID), new DecimalType(DecimalType.MAX_PRECISION, DecimalType.MAX_PRECISION));
        types.sort(Comparator.comparingInt(type -> JdbcType.of(type).code()));
        return rows(
                "TYPE_NAME #DATA_TYPE #PRECISION LITERAL_PREFIX LITERAL_SUFFIX CREATE_PARAMS #NULLABLE ?CASE_SENSITIVE #SEARCHABLE "
                        + "?UNSIGNED_ATTRIBUTE ?FIXED_PREC_SCALE ?AUTO_INCREMENT LOCAL_TYPE_NAME #MINIMUM_SCALE #MAXIMUM_SCALE "
                        + "#SQL_DATA_TYPE #SQL_DATETIME_SUB #NUM_PREC_RADIX",
                Lists.map(types, WarehouseMetaData::typeRow));
    }

    private static List<@Nullable Object> typeRow(DataType type) {
        JdbcType jdbc = JdbcType.of(type);
        boolean isDecimal = jdbc.code() == Types.DECIMAL;
        String quote = type == STRING ? "'" : null;
        return row(
                isDecimal ? "DECIMAL" : type.sql(),
                jdbc.code(),
                jdbc.precision(),
                quote,
                quote,
                isDecimal ? "precision,scale" : null,
                typeNullable,
                type == STRING,
                type.isOrderable() ? typeSearchable : typePredNone,
                false,
                false,
                false,
                null,
                0,
                jdbc.scale(),
                null,
                null,
                10);
    }

    @Override
    public ResultSet getFunctions(String catalogName, String schemas, String names) {
        return rows(
                "FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME REMARKS #FUNCTION_TYPE SPECIFIC_NAME",
                Functions.names().stream()
                        .filter(like(names))
                        .sorted()
                        .map(name -> row(null, null, name, null, functionResultUnknown, name))
                        .toList());
    }

    @Override
    public Connection getConnection() {
        return connection;
    }

    @Override
    public String getURL() {
        return url;
    }

    @Override
    public boolean isReadOnly() {
        return connection.isReadOnly();
    }

    @Override
    public ResultSet getSchemas() throws SQLException {
        return getSchemas(null, null);
    }

    @Override
    public ResultSet getTableTypes() {
        return rows("TABLE_TYPE", List.of(row("TABLE"), row("VIEW")));
    }

    @Override
    public ResultSet getCatalogs() {
        return none("TABLE_CAT");
    }

    @Override
    public ResultSet getPrimaryKeys(String catalogName, String schema, String table) {
        return none(TABLE + "COLUMN_NAME #KEY_SEQ PK_NAME");
    }

    @Override
    public ResultSet getImportedKeys(String catalogName, String schema, String table) {
        return none(KEYS);
    }

    @Override
    public ResultSet getExportedKeys(String catalogName, String schema, String table) {
        return none(KEYS);
    }

    @Override
    public ResultSet getCrossReference(
            String parentCatalog, String parentSchema, String parent, String catalogName, String schema, String table) {
        return none(KEYS);
    }

    @Override
    public ResultSet getIndexInfo(
            String catalogName, String schema, String table, boolean unique, boolean approximate) {
        return none(TABLE
                + "?NON_UNIQUE INDEX_QUALIFIER INDEX_NAME #TYPE #ORDINAL_POSITION COLUMN_NAME ASC_OR_DESC #CARDINALITY #PAGES "
                + "FILTER_CONDITION");
    }

    @Override
    public ResultSet getBestRowIdentifier(
            String catalogName, String schema, String table, int scope, boolean nullable) {
        return none(ROW_IDENTIFIERS);
    }

    @Override
    public ResultSet getVersionColumns(String catalogName, String schema, String table) {
        return none(ROW_IDENTIFIERS);
    }

    @Override
    public ResultSet getTablePrivileges(String catalogName, String schemas, String tables) {
        return none(TABLE + "GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    }

    @Override
    public ResultSet getColumnPrivileges(String catalogName, String schema, String table, String columns) {
        return none(TABLE + "COLUMN_NAME GRANTOR GRANTEE PRIVILEGE IS_GRANTABLE");
    }

    @Override
    public ResultSet getPseudoColumns(String catalogName, String schemas, String tables, String columns) {
        return none(TABLE + "COLUMN_NAME #DATA_TYPE #COLUMN_SIZE");
    }

    @Override
    public ResultSet getSuperTables(String catalogName, String schemas, String tables) {
        return none(TABLE + "SUPERTABLE_NAME");
    }

    @Override
    public ResultSet getProcedures(String catalogName, String schemas, String names) {
        return none("PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME");
    }

    @Override
    public ResultSet getProcedureColumns(String catalogName, String schemas, String names, String columns) {
        return none("PROCEDURE_CAT PROCEDURE_SCHEM PROCEDURE_NAME COLUMN_NAME");
    }

    @Override
    public ResultSet getFunctionColumns(String catalogName, String schemas, String names, String columns) {
        return none("FUNCTION_CAT FUNCTION_SCHEM FUNCTION_NAME COLUMN_NAME");
    }

    @Override
    public ResultSet getUDTs(String catalogName, String schemas, String names, int[] types) {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME CLASS_NAME #DATA_TYPE REMARKS #BASE_TYPE");
    }

    @Override
    public ResultSet getSuperTypes(String catalogName, String schemas, String names) {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME SUPERTYPE_CAT SUPERTYPE_SCHEM SUPERTYPE_NAME");
    }

    @Override
    public ResultSet getAttributes(String catalogName, String schemas, String types, String names) {
        return none("TYPE_CAT TYPE_SCHEM TYPE_NAME ATTR_NAME");
    }

    @Override
    public ResultSet getClientInfoProperties() {
        return none("NAME #MAX_LEN DEFAULT_VALUE DESCRIPTION");
    }
}
