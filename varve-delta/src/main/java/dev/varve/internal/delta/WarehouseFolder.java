package dev.varve.internal.delta;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import java.io.IOException;
import java.io.OutputStream;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.TreeSet;
import java.util.UUID;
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
public class WarehouseFolder {
    public static final String DEFAULT_SCHEMA = "default";

    protected static final String VIEW_SUFFIX = ".view";
    private static final String LINK_SUFFIX = ".table";

    private final Storage storage;
    private final String root;

    /** {@code root} is an absolute path. */
    public WarehouseFolder(Storage storage, String root) {
        this.storage = storage;
        this.root = root;
    }

    /** The table in any folder. */
    public DeltaTable tableAt(String path) {
        return DeltaTable.shared(storage, path);
    }

    public Storage storage() {
        return storage;
    }

    public String root() {
        return root;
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

    /** The table of this name, which need not exist. */
    public DeltaTable table(TableKey key) {
        String link = read(path(key) + LINK_SUFFIX);
        return tableAt(link == null ? path(key) : link.strip());
    }

    public boolean isLinked(TableKey key) {
        return stat(path(key) + LINK_SUFFIX) != null;
    }

    /** Names a table that lives outside the warehouse. */
    public void link(TableKey key, String location) {
        write(key, LINK_SUFFIX, location + "\n");
    }

    public void unlink(TableKey key) {
        delete(path(key) + LINK_SUFFIX);
    }

    public void dropView(TableKey key) {
        delete(path(key) + VIEW_SUFFIX);
    }

    public boolean hasSchema(String schema) {
        FileInfo folder = stat(root + "/" + schema);
        return schema.equals(DEFAULT_SCHEMA) || (folder != null && folder.isFolder());
    }

    public void createSchema(String schema) {
        io(root + "/" + schema, () -> {
            storage.createFolder(root + "/" + schema);
            return null;
        });
    }

    /** Deletes only a table that lives in the warehouse. */
    public void dropTable(TableKey key) {
        if (isLinked(key)) {
            unlink(key);
        } else {
            table(key).drop();
        }
    }

    /** @param cascade whether to drop its tables and views first; nothing else in its folder is ever deleted */
    public void dropSchema(String schema, boolean cascade) {
        if (schema.equals(DEFAULT_SCHEMA)) {
            throw new VarveException("UNSUPPORTED_FEATURE.DROP_DATABASE", "The default schema cannot be dropped.");
        }
        if (cascade) {
            views(schema).forEach(view -> dropView(new TableKey(schema, view)));
            tables(schema).forEach(table -> dropTable(new TableKey(schema, table)));
        }
        List<String> left = contents(schema);
        if (!left.isEmpty()) {
            throw new VarveException(
                    "SCHEMA_NOT_EMPTY",
                    "The schema `" + schema + "` still holds " + left.getFirst()
                            + (cascade
                                    ? ", which is no table or view. Move it away."
                                    : ". Add CASCADE to drop it too."));
        }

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
                .filter(name -> table(new TableKey(schema, name)).exists())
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
                .filter(WarehouseFolder::isStorable)
                .sorted()
                .toList();
    }

    protected String path(TableKey key) {
        return root + "/" + key.schema() + "/" + key.name();
    }

    private List<String> list(String folder) {
        return requireNonNull(io(folder, () -> storage.list(folder)));
    }

    private @Nullable FileInfo stat(String path) {
        return io(path, () -> storage.stat(path));
    }

    protected @Nullable String read(String path) {
        FileInfo file = stat(path);
        return file == null ? null : io(path, () -> new String(storage.readAll(file), UTF_8));
    }

    protected void write(TableKey key, String suffix, String text) {
        createSchema(key.schema());
        String temporary = root + "/" + key.schema() + "/." + UUID.randomUUID() + ".tmp";
        io(path(key) + suffix, () -> {
            try {
                try (OutputStream out = storage.create(temporary)) {
                    out.write(text.getBytes(UTF_8));
                }
                storage.replace(temporary, path(key) + suffix);
                storage.syncFolder(root + "/" + key.schema());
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
