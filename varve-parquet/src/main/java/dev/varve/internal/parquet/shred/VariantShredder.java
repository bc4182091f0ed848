package dev.varve.internal.parquet.shred;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.chunk.BytesLeaf;
import dev.varve.internal.parquet.chunk.Group;
import dev.varve.internal.parquet.chunk.Node;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.KeyDictionary;
import dev.varve.internal.variant.ShapeMemo;
import dev.varve.internal.variant.json.JsonException;
import dev.varve.variant.VariantPath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Writes one variant column, from encoded variants or straight from JSON text. */
public final class VariantShredder {
    private final KeyDictionary keys = new KeyDictionary();
    private final List<ShreddedPath> scalarPaths = new ArrayList<>();
    private final BytesLeaf metadata = BytesLeaf.variantMetadata();
    private final PathShredder root;
    private final Group group;
    private @Nullable VariantRows rows;

    private final ShapeMemo metadataIds = new ShapeMemo();
    private final ByteBuilder scratch = new ByteBuilder();
    private int chunkNumber;

    public VariantShredder(String name, boolean optional, Shredding shredding) {
        root = PathShredder.of(shredding, VariantPath.ROOT, keys, scalarPaths);
        List<Node> columns = new ArrayList<>(List.of(metadata));
        columns.addAll(root.columns());
        group = Group.variant(name, optional, columns);
    }

    public Node node() {
        return group;
    }

    public List<ShreddedPath> scalarPaths() {
        return scalarPaths;
    }

    /** Sets the vector that {@link #write} takes rows from. */
    public void bind(Vector variants) {
        rows = new VariantRows(variants);
    }

    /** Writes a row that is not NULL, and returns its size in bytes. */
    public int write(int row, int slot) {
        VariantRows source = requireNonNull(rows);
        group.mark(slot);
        keys.reset();
        try {
            root.write(source.open(row), slot);
            source.finishRow();
        } catch (JsonException | IndexOutOfBoundsException e) {
            throw source.explain(e, row);
        }
        metadata.addId(slot, metadataId());
        return source.length(row);
    }

    private int metadataId() {
        if (chunkNumber != metadata.chunkNumber()) {
            chunkNumber = metadata.chunkNumber();
            metadataIds.forget();
        }
        int id = metadataIds.find(keys);
        return id != ShapeMemo.UNKNOWN ? id : addMetadata();
    }

    private int addMetadata() {
        scratch.clear();
        keys.writeTo(scratch);
        int id = metadata.intern(scratch);
        metadataIds.put(id);
        return id;
    }
}
