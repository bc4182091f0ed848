package dev.varve.internal.sql.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.delta.DeltaTable;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.function.Suggestions;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/**
 * A warehouse folder, which is the whole catalog:
 *
 * <pre>
 * schema/table/         a Delta table
 * schema/name.view      a view's definition
 * schema/name.table     the path of a table that lives elsewhere
 * </pre>
 *
 * Names are stored in lower case. Nothing is created until something is written.
 */
public final class Catalog {
    public static final String DEFAULT_SCHEMA = "default";

    private static final String VIEW_SUFFIX = ".view";
    private static final String LINK_SUFFIX = ".table";
    private static final int MOST_TABLES_REMEMBERED = 1000;

    /** Shared by all sessions, since each table remembers its latest snapshot. */
    private static final Map<String, DeltaTable> TABLES = new ConcurrentHashMap<>();

    private final Storage storage;
    private final String root;

    /** A table or view's place in the warehouse. */
    public record Key(String schema, String name) {
        public List<String> parts() {
            return List.of(schema, name);
        }

        @Override
        public String toString() {
            return Field.quote(schema) + "." + Field.quote(name);
        }
    }

    public Catalog(Storage storage, Path root) {
        this.storage = storage;
        this.root = root.toAbsolutePath().normalize().toString();
    }

    public Storage storage() {
        return storage;
    }

    public String root() {
        return root;
    }

    /** Where a name of one, two or three parts points. The first of three can only be Spark's own catalog. */
    public static Key key(Name name, String currentSchema) {
        List<String> parts = name.parts();
        if (parts.size() > 3 || (parts.size() == 3 && !parts.get(0).equalsIgnoreCase("spark_catalog"))) {
            throw new VarveException(
                    "REQUIRES_SINGLE_PART_NAMESPACE", name + " has too many parts. Write schema.table.");
        }
        return new Key(parts.size() == 1 ? currentSchema : stored(parts.get(parts.size() - 2)), stored(name.last()));
    }

    /** A name as it is stored. It becomes a folder's name, so it may hold nothing that a path gives meaning to. */
    public static String stored(String name) {
        if (!isStorable(name)) {
            throw new VarveException(
                    "INVALID_SCHEMA_OR_RELATION_NAME",
                    "`" + name + "` cannot name a table or schema. Use letters, digits and underscores.");
        }
        return name.toLowerCase(Locale.ROOT);
    }

    public static boolean isStorable(String name) {
        boolean plain = !name.isEmpty() && name.length() <= 200;
        for (int i = 0; plain && i < name.length(); i++) {
            plain = name.charAt(i) == '_' || Character.isLetterOrDigit(name.charAt(i));
        }
        return plain;
    }

    /** The table in any folder. */
    public DeltaTable tableAt(String path) {
        if (storage != Storage.LOCAL) {
            return DeltaTable.at(storage, absolute(path));
        }
        if (TABLES.size() > MOST_TABLES_REMEMBERED) {
            TABLES.clear();
        }
        return TABLES.computeIfAbsent(absolute(path), location -> DeltaTable.at(storage, location));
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

    /** The table of this name, which need not exist. */
    public DeltaTable table(Key key) {
        String link = read(path(key) + LINK_SUFFIX);
        return tableAt(link == null ? path(key) : link.strip());
    }

    public boolean isLinked(Key key) {
        return stat(path(key) + LINK_SUFFIX) != null;
    }

    /** Names a table that lives outside the warehouse. */
    public void link(Key key, String location) {
        write(key, LINK_SUFFIX, location + "\n");
    }

    public void unlink(Key key) {
        delete(path(key) + LINK_SUFFIX);
    }

    public @Nullable ViewDefinition view(Key key) {
        String json = read(path(key) + VIEW_SUFFIX);
        return json == null ? null : ViewDefinition.fromJson(json, path(key) + VIEW_SUFFIX);
    }

    public void putView(Key key, ViewDefinition view) {
        write(key, VIEW_SUFFIX, view.toJson() + "\n");
    }

    public void dropView(Key key) {
        delete(path(key) + VIEW_SUFFIX);
    }

    public boolean hasSchema(String schema) {
        FileInfo folder = stat(root + "/" + schema);
        return schema.equals(DEFAULT_SCHEMA) || (folder != null && folder.isFolder());
    }

    public void requireSchema(String schema) {
        if (!hasSchema(schema)) {
            throw new VarveException(
                    "SCHEMA_NOT_FOUND",
                    "There is no schema `" + schema + "`." + Suggestions.sentence(schema, schemas()));
        }
    }

    public void createSchema(String schema) {
        io(root + "/" + schema, () -> {
            storage.createFolder(root + "/" + schema);
            return null;
        });
    }

    /** The schema's folder must hold nothing. */
    public void dropSchema(String schema) {
        delete(root + "/" + schema);
    }

    public List<String> schemas() {
        Set<String> schemas = new TreeSet<>(List.of(DEFAULT_SCHEMA));
        list(root).stream().filter(name -> isStorable(name) && hasSchema(name)).forEach(schemas::add);
        return List.copyOf(schemas);
    }

    public List<String> tables(String schema) {
        Set<String> tables = new TreeSet<>(withSuffix(schema, LINK_SUFFIX));
        withSuffix(schema, "").stream()
                .filter(name -> table(new Key(schema, name)).exists())
                .forEach(tables::add);
        return List.copyOf(tables);
    }

    public List<String> views(String schema) {
        return withSuffix(schema, VIEW_SUFFIX);
    }

    /** Everything in a schema's folder, whether or not Varve put it there. */
    public List<String> contents(String schema) {
        return list(root + "/" + schema);
    }

    private List<String> withSuffix(String schema, String suffix) {
        return contents(schema).stream()
                .filter(name -> name.endsWith(suffix))
                .map(name -> name.substring(0, name.length() - suffix.length()))
                .filter(Catalog::isStorable)
                .sorted()
                .toList();
    }

    public VarveException notFound(Key key) {
        List<String> names = new ArrayList<>(tables(key.schema));
        names.addAll(views(key.schema));
        return new VarveException(
                "TABLE_OR_VIEW_NOT_FOUND",
                "There is no table or view " + key + " in " + root + "." + Suggestions.sentence(key.name, names));
    }

    private String path(Key key) {
        return root + "/" + key.schema + "/" + key.name;
    }

    private List<String> list(String folder) {
        return requireNonNull(io(folder, () -> storage.list(folder)));
    }

    private @Nullable FileInfo stat(String path) {
        return io(path, () -> storage.stat(path));
    }

    private @Nullable String read(String path) {
        FileInfo file = stat(path);
        return file == null ? null : io(path, () -> new String(storage.readAll(file), UTF_8));
    }

    private void write(Key key, String suffix, String text) {
        createSchema(key.schema);
        String temporary = root + "/" + key.schema + "/." + UUID.randomUUID() + ".tmp";
        io(path(key) + suffix, () -> {
            try {
                try (OutputStream out = storage.create(temporary)) {
                    out.write(text.getBytes(UTF_8));
                }
                storage.replace(temporary, path(key) + suffix);
                storage.syncFolder(root + "/" + key.schema);
                return null;
            } finally {
                storage.discard(temporary);
            }
        });
    }

    private void delete(String path) {
        io(path, () -> {
            storage.delete(path);
            return null;
        });
    }

    private interface Access<T> {
        @Nullable
        T run() throws IOException;
    }

    private static <T> @Nullable T io(String path, Access<T> access) {
        try {
            return access.run();
        } catch (IOException e) {
            throw StorageErrors.cannotUse(path, e);
        }
    }
}
