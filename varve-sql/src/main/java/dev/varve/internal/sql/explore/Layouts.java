package dev.varve.internal.sql.explore;

import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.read.DataFile;
import dev.varve.internal.parquet.read.column.ParquetFile;
import dev.varve.internal.parquet.read.column.ScanCache;
import dev.varve.internal.parquet.read.column.ScanContext;
import dev.varve.internal.parquet.read.column.ScanMetrics;
import dev.varve.internal.parquet.read.variant.VariantNode;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.source.ParquetSource;
import dev.varve.internal.sql.source.TableSource;
import dev.varve.variant.VariantPath;
import java.util.Optional;
import java.util.stream.Stream;

/** How files shred one VARIANT column. */
final class Layouts {
    private Layouts() {}

    /** One for each file, read from its footer when the stream reaches it. None if the source has no such files. */
    static Stream<Optional<VariantNode>> of(Source source, int column, Storage storage) {
        if (source instanceof TableSource table) {
            return table.snapshot().files().stream()
                    .map(file -> layout(
                            storage,
                            table.snapshot().dataFile(file),
                            storedName(table.snapshot().metadata(), column)));
        }
        if (source instanceof ParquetSource parquet) {
            return parquet.files().files().stream()
                    .map(file ->
                            layout(storage, file, source.schema().field(column).name()));
        }
        return Stream.empty();
    }

    private static String storedName(TableMetadata table, int column) {
        return table.storedName(table.root().children().get(column));
    }

    private static Optional<VariantNode> layout(Storage storage, DataFile data, String column) {
        ParquetFile file = new ParquetFile(new ScanContext(storage, ScanCache.SHARED, new ScanMetrics()), data.info());
        return Optional.ofNullable(file.footer().root().child(column))
                .filter(VariantNode::isVariant)
                .map(VariantNode::root);
    }

    /** Whether the path has a typed column, or columns, of its own. */
    static boolean shreds(Optional<VariantNode> layout, VariantPath path) {
        return follow(layout, path).map(VariantNode::typed).isPresent();
    }

    static Optional<VariantNode> follow(Optional<VariantNode> layout, VariantPath path) {
        Optional<VariantNode> node = layout;
        for (VariantPath.Step step : path.steps()) {
            node = node.map(parent -> parent.child(step));
        }
        return node;
    }
}
