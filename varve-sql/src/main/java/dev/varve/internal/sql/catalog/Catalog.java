package dev.varve.internal.sql.catalog;

import dev.varve.error.VarveException;
import dev.varve.internal.delta.DeltaTable;
import dev.varve.internal.delta.TableKey;
import dev.varve.internal.delta.WarehouseFolder;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.function.Suggestions;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A warehouse folder as SQL sees it: by the names that a statement writes, and with its views. */
public final class Catalog extends WarehouseFolder {
    public static final String NESTED_SCHEMA = "NESTED_DATABASE_UNSUPPORTED_BY_V1_SESSION_CATALOG";

    public Catalog(Storage storage, Path root) {
        super(storage, root.toAbsolutePath().normalize().toString());
    }

    /** Where a name of one, two or three parts points. The first of three can only be Spark's own catalog. */
    public static TableKey key(Name name, String currentSchema) {
        List<String> parts = name.parts();
        if (parts.size() > 3 || (parts.size() == 3 && !isOwn(parts.getFirst()))) {
            throw new VarveException(
                    "REQUIRES_SINGLE_PART_NAMESPACE", name + " has too many parts. Write schema.table.");
        }
        return new TableKey(
                parts.size() == 1 ? currentSchema : stored(parts.get(parts.size() - 2)), stored(name.last()));
    }

    /** The schema that a name gives, perhaps after Spark's own catalog. Spark's condition for any other varies by statement. */
    public static String schema(Name name, String condition) {
        List<String> parts = name.parts();
        if (parts.size() > 2 || (parts.size() == 2 && !isOwn(parts.getFirst()))) {
            throw name.position()
                    .error(
                            condition,
                            "Schemas do not nest, and the only catalog is spark_catalog, so there is no " + name + ".");
        }
        return stored(name.last());
    }

    public static boolean isOwn(String catalog) {
        return catalog.equalsIgnoreCase("spark_catalog");
    }

    @Override
    public DeltaTable tableAt(String path) {
        return super.tableAt(absolute(path));
    }

    /** A path or {@code file:} address, from the working folder. */
    public static String absolute(String path) {
        if (path.contains("://") && !path.startsWith("file:")) {
            throw new VarveException(
                    "UNSUPPORTED_FEATURE.REMOTE_STORAGE",
                    "Varve reads only mounted file systems, not " + path + ". Copy or mount it.");
        }
        try {
            return Path.of(path.startsWith("file:") ? path.substring("file:".length()) : path)
                    .toAbsolutePath()
                    .normalize()
                    .toString();
        } catch (InvalidPathException invalid) {
            throw new VarveException("PATH_NOT_FOUND", "'" + path + "' is not a path: " + invalid.getReason() + ".");
        }
    }

    public @Nullable ViewDefinition view(TableKey key) {
        String json = read(path(key) + VIEW_SUFFIX);
        return json == null ? null : ViewDefinition.fromJson(json, path(key) + VIEW_SUFFIX);
    }

    public void putView(TableKey key, ViewDefinition view) {
        write(key, VIEW_SUFFIX, view.toJson() + "\n");
    }

    public void requireSchema(String schema) {
        if (!hasSchema(schema)) {
            throw new VarveException(
                    "SCHEMA_NOT_FOUND",
                    "There is no schema `" + schema + "`." + Suggestions.sentence(schema, schemas()));
        }
    }

    public VarveException notFound(TableKey key) {
        List<String> names = new ArrayList<>(tables(key.schema()));
        names.addAll(views(key.schema()));
        return new VarveException(
                "TABLE_OR_VIEW_NOT_FOUND",
                "There is no table or view " + key + " in " + root() + "." + Suggestions.sentence(key.name(), names));
    }
}
