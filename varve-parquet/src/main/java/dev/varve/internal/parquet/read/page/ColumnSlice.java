package dev.varve.internal.parquet.read.page;

import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Some whole rows of one leaf: an entry, with its two levels, for each value, null and empty list, and the values.
 *
 * <p>A schema node has a <i>slot</i> for each row or, inside a list, for each element. The levels of any leaf under a
 * node say which of the node's slots are filled.
 */
public final class ColumnSlice {
    private final SchemaNode leaf;
    private final int entryCount;
    private final byte[] repetitions;
    private final byte[] definitions;
    /** In place of {@code definitions}, for a leaf whose levels do not fit a byte. */
    private final int @Nullable [] deepDefinitions;

    private final Vector values;

    private ColumnSlice(Builder builder, Vector values) {
        this.leaf = builder.leaf;
        this.entryCount = builder.definitions.length();
        this.deepDefinitions = builder.deepDefinitions;
        this.repetitions = deepDefinitions != null && leaf.repetitionLevel() == 0
                ? new byte[entryCount]
                : builder.repetitions.array();
        this.definitions = builder.definitions.reserve(Long.SIZE);
        this.values = values;
    }

    /** The values that are present, with nothing for the nulls between them. */
    public Vector values() {
        return values;
    }

    /** The slots in which the leaf, or a group above it, is not null. */
    public Presence presence(SchemaNode node) {
        if (leaf.repetitionLevel() == 0 && deepDefinitions == null) {
            return values.size() == entryCount
                    ? Presence.all(entryCount)
                    : atLeast(node.definitionLevel(), definitions, entryCount);
        }
        SchemaNode list = node.repeatedAncestor();
        int slotLevel = list == null ? 0 : list.definitionLevel();
        int depth = node.repetitionLevel();
        int presentLevel = node.definitionLevel();
        byte[] filled = new byte[entryCount + Long.BYTES];
        int slots = 0;
        for (int entry = 0; entry < entryCount; entry++) {
            filled[slots] = (byte) isAtLeast(definition(entry), presentLevel);
            slots += isAtLeast(depth, repetitions[entry]) & isAtLeast(definition(entry), slotLevel);
        }
        return atLeast(1, filled, slots);
    }

    /** One or zero, without a branch, which lists of varying lengths would mispredict. */
    private static int isAtLeast(int level, int least) {
        return (least - 1 - level) >>> 31;
    }

    private int definition(int entry) {
        return deepDefinitions == null ? definitions[entry] : deepDefinitions[entry];
    }

    /** Compares eight levels at once: the addition carries into a byte's top bit exactly if it is high enough. */
    private static Presence atLeast(int level, byte[] levels, int count) {
        long[] bits = new long[Presence.words(count)];
        long bias = (0x80 - level) * Bytes.ONES;
        for (int entry = 0; entry < count; entry += Long.BYTES) {
            long high = (Bytes.getLong(levels, entry) + bias) & Bytes.HIGH_BITS;
            bits[entry >>> 6] |= (high * 0x0002040810204081L) >>> 56 << entry;
        }
        return new Presence(count, bits);
    }

    /** For each slot around a repeated node, the range of the node's own slots that it holds. */
    public ListRanges ranges(SchemaNode repeated) {
        SchemaNode outer = repeated.outerRepeatedAncestor();
        int outerLevel = outer == null ? 0 : outer.definitionLevel();
        int depth = repeated.repetitionLevel();
        int elementLevel = repeated.definitionLevel();
        int[] starts = new int[entryCount];
        int lists = 0;
        int elements = 0;
        for (int entry = 0; entry < entryCount; entry++) {
            starts[lists] = elements;
            lists += isAtLeast(depth - 1, repetitions[entry]) & isAtLeast(definition(entry), outerLevel);
            elements += isAtLeast(depth, repetitions[entry]) & isAtLeast(definition(entry), elementLevel);
        }
        int[] lengths = new int[lists];
        for (int list = 0; list < lists; list++) {
            lengths[list] = (list + 1 < lists ? starts[list + 1] : elements) - starts[list];
        }
        return new ListRanges(Rows.trim(starts, lists), lengths, elements);
    }

    /** Collects the parts that lie in different pages. */
    static final class Builder {
        private final SchemaNode leaf;
        private final ByteBuilder repetitions;
        private final ByteBuilder definitions;
        private final List<Vector> parts = new ArrayList<>(2);
        private int @Nullable [] deepDefinitions;

        Builder(SchemaNode leaf, int rows) {
            this.leaf = leaf;
            this.repetitions = new ByteBuilder(leaf.repetitionLevel() == 0 ? 0 : rows);
            this.definitions = new ByteBuilder(rows + 2 * Long.SIZE);
        }

        void addLevels(byte[] pageRepetitions, byte[] pageDefinitions, int from, int to) {
            if (leaf.repetitionLevel() > 0) {
                repetitions.append(pageRepetitions, from, to - from);
            }
            definitions.append(pageDefinitions, from, to - from);
        }

        /** The true definition levels of the entries that were added last. */
        void addDeepLevels(int[] levels, int from, int to) {
            int count = definitions.length();
            if (deepDefinitions == null || deepDefinitions.length < count) {
                deepDefinitions = Arrays.copyOf(deepDefinitions == null ? levels : deepDefinitions, 2 * count);
            }
            System.arraycopy(levels, from, deepDefinitions, count - (to - from), to - from);
        }

        void addValues(Vector part) {
            parts.add(part);
        }

        ColumnSlice build() {
            return new ColumnSlice(this, Gather.concatenate(parts, LeafTypes.typeOf(leaf)));
        }
    }
}
