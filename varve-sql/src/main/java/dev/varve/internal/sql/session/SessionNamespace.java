package dev.varve.internal.sql.session;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.delta.DeltaTable;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.TableKey;
import dev.varve.internal.parquet.read.ParquetFiles;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.bind.Namespace;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.catalog.ViewDefinition;
import dev.varve.internal.sql.explore.DescribeVariant;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.load.FileFunctions;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.source.ParquetSource;
import dev.varve.internal.sql.source.RangeSource;
import dev.varve.internal.sql.source.RecordSource;
import dev.varve.internal.sql.source.TableSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The tables, views, files and table functions that one statement sees. It sees one version of each table. */
public final class SessionNamespace implements Namespace {
    private final Run run;
    private final Session session;
    private final Catalog catalog;
    private final Map<String, Snapshot> snapshots = new HashMap<>();
    private final Set<String> read = new HashSet<>();

    private final Set<List<String>> viewsRead = new HashSet<>();

    SessionNamespace(Run run) {
        this.run = run;
        session = run.session();
        catalog = session.catalog();
    }

    @Override
    public Entry resolve(Name name, String currentSchema, @Nullable AsOf asOf) {
        Entry other = viewOrFiles(name, currentSchema);
        if (other != null && asOf != null) {
            throw new VarveException(
                    "UNSUPPORTED_FEATURE.TIME_TRAVEL", name + " is not a Delta table, so it has no versions.");
        }
        if (other != null) {
            if (other instanceof View) {
                viewsRead.add(other.qualifier());
            }
            return other;
        }
        DeltaTable table = locate(name, currentSchema);
        Snapshot snapshot = snapshot(table, name, currentSchema);
        if (asOf == null) {
            read.add(table.location());
        } else {
            snapshot = asOf.byVersion()
                    ? table.snapshotAtVersion(asOf.point())
                    : table.snapshotAtTime(Datetimes.instant(asOf.point()));
        }
        List<String> qualifier = isPath(name, "delta")
                ? name.parts()
                : Catalog.key(name, currentSchema).parts();
        return new Table(qualifier, new TableSource(String.join(".", qualifier), snapshot));
    }

    private @Nullable Entry viewOrFiles(Name name, String currentSchema) {
        ViewDefinition temporary = name.parts().size() == 1
                ? session.temporaryViews().get(name.last().toLowerCase(Locale.ROOT))
                : null;
        if (temporary != null) {
            return temporary.resolve(List.of(name.last().toLowerCase(Locale.ROOT)));
        }
        if (isPath(name, "parquet")) {
            return new Table(
                    name.parts(),
                    new ParquetSource(
                            name.last(), ParquetFiles.find(catalog.storage(), Catalog.absolute(name.last()))));
        }
        if (isPath(name, "text")) {
            return new Table(
                    name.parts(),
                    run.reading(
                            RecordSource.of(catalog.storage(), List.of(name.last()), null, session.startReading())));
        }
        if (isPath(name, "delta")) {
            return null;
        }
        if (!Catalog.isStorable(name.last())) {
            if (isPath(name, "json") || isPath(name, "xml")) {
                throw new VarveException(
                        "UNSUPPORTED_DATASOURCE_FOR_DIRECT_QUERY",
                        "Read such files with read_json('path') or read_xml('path', 'rowTag').");
            }
            throw catalog.notFound(new TableKey(currentSchema, name.last()));
        }
        TableKey key = Catalog.key(name, currentSchema);
        ViewDefinition view = catalog.view(key);
        return view == null ? null : view.resolve(key.parts());
    }

    /** Whether the name is {@code format.`path`}, rather than a table in a schema that is called like the format. */
    public boolean isPath(Name name, String format) {
        return name.parts().size() == 2
                && name.parts().getFirst().equalsIgnoreCase(format)
                && !(Catalog.isStorable(name.last()) && catalog.hasSchema(format));
    }

    /** The Delta table that a name points to, which need not exist. */
    public DeltaTable locate(Name name, String currentSchema) {
        return isPath(name, "delta") ? catalog.tableAt(name.last()) : catalog.table(Catalog.key(name, currentSchema));
    }

    /** The version of a table that this statement reads and writes. Throws for a view or a missing table. */
    public Snapshot target(Name name) {
        if (viewOrFiles(name, session.schema()) != null) {
            throw name.position()
                    .error(
                            "EXPECT_TABLE_NOT_VIEW.NO_ALTERNATIVE",
                            name + " is not a Delta table, and this statement needs one.");
        }
        return name.position().around(() -> snapshot(locate(name, session.schema()), name, session.schema()));
    }

    /** Makes this the version of its table that the statement reads and writes. */
    void pin(Snapshot snapshot) {
        snapshots.put(snapshot.location(), snapshot);
    }

    /** The version of a table that this statement has read, or else the latest; null if there is no table. */
    public @Nullable Snapshot versionSeen(DeltaTable table) {
        return snapshots.containsKey(table.location()) ? snapshots.get(table.location()) : table.find();
    }

    /** The qualifiers of the views that this statement reads; that of a temporary one has one part. */
    public Set<List<String>> viewsRead() {
        return viewsRead;
    }

    /** Whether a query of this statement reads the named table's current version. */
    public boolean reads(Name name) {
        return read.contains(locate(name, session.schema()).location());
    }

    private Snapshot snapshot(DeltaTable table, Name name, String currentSchema) {
        Snapshot snapshot = snapshots.get(table.location());
        if (snapshot == null) {
            snapshot = isPath(name, "delta") ? table.snapshot() : table.find();
            if (snapshot == null) {
                throw catalog.notFound(Catalog.key(name, currentSchema));
            }
            snapshots.put(table.location(), snapshot);
        }
        return snapshot;
    }

    @Override
    public boolean hasTableFunction(String name) {
        return name.equals("range") || name.equals(DescribeVariant.FUNCTION) || FileFunctions.has(name);
    }

    @Override
    public Source tableFunction(String name, List<Constant> arguments, Map<String, Constant> namedArguments) {
        if (name.equals(DescribeVariant.FUNCTION)) {
            return DescribeVariant.call(arguments, namedArguments, run);
        }
        return FileFunctions.has(name)
                ? run.reading(FileFunctions.call(name, arguments, namedArguments, session))
                : RangeSource.of(namedArguments.isEmpty() ? arguments : List.of());
    }
}
