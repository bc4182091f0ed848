package dev.varve.internal.parquet.read.column;

import static dev.varve.internal.parquet.read.format.FormatException.check;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.format.FormatException;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.page.ColumnSlice;
import dev.varve.internal.parquet.read.page.LeafTypes;
import dev.varve.internal.parquet.read.page.ListRanges;
import dev.varve.internal.parquet.read.page.Presence;
import java.util.List;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** The rows of a row group that make one batch. Slots are as {@link ColumnSlice} defines them. */
public final class Window {
    /** How many of a group's leaves are compared in search of one that is cheap to read. */
    private static final int CANDIDATE_LEAVES = 8;

    private final RowGroupReader reader;
    private final int index;

    public Window(RowGroupReader reader, int index) {
        this.reader = reader;
        this.index = index;
    }

    public RowGroupReader reader() {
        return reader;
    }

    public int rowCount() {
        return reader.group().windowSize(index);
    }

    /** An item of this window, from the cache or else loaded. */
    public <T> T get(Item item, Supplier<Sized<T>> load) {
        return reader.get(item, index, load);
    }

    /** Whether the footer proves that a leaf, if there is one, is null throughout the row group. */
    public boolean isEmpty(@Nullable SchemaNode leaf) {
        return leaf == null || reader.group().chunk(leaf).hasNoValues();
    }

    public int slotCount(SchemaNode node) {
        return slotsWithin(node.repeatedAncestor());
    }

    private int slotsWithin(@Nullable SchemaNode repeated) {
        return repeated == null ? rowCount() : ranges(repeated).elementCount();
    }

    /** Decodes a leaf for a loader that caches something made from it. */
    public LeafValues read(SchemaNode leaf) {
        if (isEmpty(leaf)) {
            return new LeafValues(Presence.none(slotCount(leaf)), VectorBuilder.nulls(LeafTypes.typeOf(leaf), 0));
        }
        ColumnSlice slice = reader.slice(leaf, index);
        Presence presence = presenceIn(slice, leaf);
        check(presence.count() == slice.values().size(), "a column's levels and values do not agree");
        return new LeafValues(presence, slice.values());
    }

    public LeafValues values(SchemaNode leaf) {
        return get(new Item(Item.Kind.LEAF, leaf), () -> {
            LeafValues read = read(leaf);
            return new Sized<>(read, read.presence().retainedBytes() + Sized.bytesOf(read.values()));
        });
    }

    /** The slots in which a node is not null. */
    public Presence presence(SchemaNode node) {
        return get(new Item(Item.Kind.PRESENCE, node), () -> {
            Presence presence;
            if (node.isLeaf() && isEmpty(node)) {
                presence = Presence.none(slotCount(node));
            } else if (isNeverNull(node)) {
                presence = Presence.all(slotCount(node));
            } else {
                presence = presenceIn(reader.slice(cheapestLeaf(node), index), node);
            }
            return new Sized<>(presence, presence.retainedBytes());
        });
    }

    /** The same as NULL flags. */
    public boolean @Nullable [] nulls(SchemaNode node) {
        Presence presence = presence(node);
        return presence.isFull()
                ? null
                : get(
                        new Item(Item.Kind.NULLS, node),
                        () -> new Sized<>(requireNonNull(presence.nulls()), presence.size()));
    }

    private Presence presenceIn(ColumnSlice slice, SchemaNode node) {
        Presence presence = slice.presence(node);
        check(presence.size() == slotCount(node), "the columns of a list differ in length");
        return presence;
    }

    private boolean isNeverNull(SchemaNode node) {
        SchemaNode list = node.repeatedAncestor();
        if (node.definitionLevel() == (list == null ? 0 : list.definitionLevel())) {
            return true;
        }
        for (SchemaNode leaf : candidates(node)) {
            if (leaf.repetitionLevel() == 0
                    && reader.group().chunk(leaf).statistics().nullCount() == 0) {
                return true;
            }
        }
        return false;
    }

    public ListRanges ranges(SchemaNode repeated) {
        return get(new Item(Item.Kind.RANGES, repeated), () -> {
            ListRanges ranges = reader.slice(cheapestLeaf(repeated), index).ranges(repeated);
            int lists = ranges.starts().length;
            check(lists == slotsWithin(repeated.outerRepeatedAncestor()), "the columns of a list differ in length");
            return new Sized<>(ranges, 8L * lists);
        });
    }

    /** Maps slots of a node to the slots that hold them in a node further out. */
    public int[] outerSlots(int[] slots, SchemaNode inner, SchemaNode outer) {
        int[] mapped = slots;
        for (SchemaNode list = inner.repeatedAncestor();
                list != null && list.repetitionLevel() > outer.repetitionLevel();
                list = list.outerRepeatedAncestor()) {
            mapped = Rows.take(ranges(list).owners(), mapped);
        }
        return mapped;
    }

    /** Converts a leaf's values. A dictionary is converted in their place, once for the whole row group. */
    public Vector convert(SchemaNode leaf, Vector values, UnaryOperator<Vector> conversion, Object... details) {
        if (values.size() == 0 || !(values instanceof DictionaryVector encoded)) {
            return conversion.apply(values);
        }
        return encoded.withDictionary(reader.get(
                new Item(Item.Kind.CAST_DICTIONARY, leaf, details),
                () -> convertDictionary(encoded.dictionary(), conversion)));
    }

    @SuppressWarnings("ReferenceEquality") // An unchanged dictionary takes no more room.
    private static Sized<Vector> convertDictionary(Vector entries, UnaryOperator<Vector> conversion) {
        Vector converted = conversion.apply(entries).flat();
        return new Sized<>(converted, converted == entries ? 0 : converted.retainedBytes());
    }

    private List<SchemaNode> candidates(SchemaNode node) {
        int end = Math.min(node.endLeaf(), node.firstLeaf() + CANDIDATE_LEAVES);
        return reader.file().footer().leaves().subList(node.firstLeaf(), end);
    }

    private SchemaNode cheapestLeaf(SchemaNode node) {
        SchemaNode cheapest = null;
        for (SchemaNode leaf : candidates(node)) {
            if (cheapest == null
                    || reader.group().chunk(leaf).length()
                            < reader.group().chunk(cheapest).length()) {
                cheapest = leaf;
            }
        }
        if (cheapest == null) {
            throw new FormatException("the group " + node.path() + " has no columns");
        }
        return cheapest;
    }
}
