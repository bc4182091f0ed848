package dev.varve.internal.parquet.read.variant;

import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.Item;
import dev.varve.internal.parquet.read.column.LeafValues;
import dev.varve.internal.parquet.read.column.Sized;
import dev.varve.internal.parquet.read.column.Window;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.page.Gather;
import dev.varve.internal.parquet.read.page.Presence;
import dev.varve.internal.variant.Values;
import dev.varve.internal.variant.VariantErrors;
import dev.varve.internal.variant.VariantValidator;
import dev.varve.internal.variant.VariantWriter;
import dev.varve.variant.Variant;

/** What a node's {@code value} column holds in a window: one valid variant for each filled slot. */
record Remainder(Presence presence, BinaryVariantVector variants) {
    private static final BytesVector NO_BYTES = new BytesVector(0, new byte[0], Rows.NONE, Rows.NONE, null);
    private static final BinaryVariantVector NO_VARIANTS = new BinaryVariantVector(NO_BYTES, NO_BYTES);

    private static final BytesVector NO_KEYS = BytesVector.of(Variant.NULL.metadataBytes());

    static Remainder of(Window window, VariantNode node) {
        SchemaNode leaf = node.value;
        if (leaf == null || window.isEmpty(leaf)) {
            return new Remainder(Presence.none(window.slotCount(node.group)), NO_VARIANTS);
        }
        return window.get(new Item(Item.Kind.REMAINDER, leaf), () -> load(window, node, window.read(leaf)));
    }

    /** Validating here, once, is what lets everything downstream trust the bytes. */
    private static Sized<Remainder> load(Window window, VariantNode node, LeafValues leaf) {
        if (leaf.presence().count() == 0) {
            return new Sized<>(
                    new Remainder(leaf.presence(), NO_VARIANTS), leaf.presence().retainedBytes());
        }
        BytesVector values = leaf.values().asBytes();
        // Scalars have no keys, so a path of mixed scalar types never reads the metadata column.
        Vector encoded = hasContainers(values)
                ? metadata(window, node.metadata)
                        .take(window.outerSlots(leaf.presence().slots(), node.group, node.metadata))
                : DictionaryVector.constant(NO_KEYS, values.size());
        BytesVector metadata = encoded.asBytes();
        boolean isSorted = true;
        for (int i = 0; i < values.size(); i++) {
            if (metadata.isNull(i)) {
                throw VariantErrors.malformed("a value has no metadata");
            }
            isSorted &= VariantValidator.validateInAnyOrder(
                    metadata.data(), metadata.start(i), values.data(), values.start(i), values.length(i));
        }
        if (!isSorted) {
            BinaryVariantVector sorted = sorted(metadata, values);
            return new Sized<>(
                    new Remainder(leaf.presence(), sorted), leaf.presence().retainedBytes() + sorted.retainedBytes());
        }
        long bytes = leaf.presence().retainedBytes() + 18L * values.size() + Sized.bytesOf(leaf.values());
        return new Sized<>(
                new Remainder(leaf.presence(), new BinaryVariantVector(metadata, values)),
                encoded instanceof DictionaryVector ? bytes : bytes + metadata.data().length);
    }

    /** Spark sorts an object's keys as UTF-16, and DuckDB may not sort them at all. A repeated key fails here. */
    private static BinaryVariantVector sorted(BytesVector metadata, BytesVector values) {
        VariantVectorBuilder sorted = new VariantVectorBuilder(values.size());
        VariantWriter writer = new VariantWriter();
        for (int i = 0; i < values.size(); i++) {
            writer.reset();
            writer.appendVariant(metadata.data(), metadata.start(i), values.data(), values.start(i));
            sorted.append(writer);
        }
        return sorted.build();
    }

    private static Vector metadata(Window window, SchemaNode leaf) {
        return window.get(new Item(Item.Kind.METADATA, leaf), () -> {
            LeafValues read = window.read(leaf);
            Vector valid = window.convert(leaf, read.values(), Remainder::validateMetadata);
            return Sized.of(Gather.scatter(valid, read.presence(), Primitive.BINARY));
        });
    }

    private static Vector validateMetadata(Vector vector) {
        BytesVector metadata = vector.asBytes();
        for (int i = 0; i < metadata.size(); i++) {
            if (!metadata.isNull(i)) {
                VariantValidator.validateMetadata(metadata.data(), metadata.start(i), metadata.length(i));
            }
        }
        return vector;
    }

    /** Of a filled slot. */
    boolean holdsNull(int slot) {
        return Values.isNull(variants.values().data(), variants.values().start(presence.rank(slot)));
    }

    boolean holdsContainer(int slot) {
        BytesVector values = variants.values();
        return presence.has(slot)
                && Values.type(values.data(), values.start(presence.rank(slot))).isContainer();
    }

    boolean hasContainers() {
        return hasContainers(variants.values());
    }

    private static boolean hasContainers(BytesVector values) {
        for (int i = 0; i < values.size(); i++) {
            if (values.length(i) > 0
                    && Values.type(values.data(), values.start(i)).isContainer()) {
                return true;
            }
        }
        return false;
    }
}
