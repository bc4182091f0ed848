package dev.varve.internal.parquet.chunk;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.parquet.encode.Packing;
import dev.varve.internal.parquet.encode.RunLengthEncoder;
import dev.varve.internal.variant.ByteBuilder;
import org.jspecify.annotations.Nullable;

/**
 * The definition and repetition levels of one node over one stripe, an entry for each value or placeholder.
 *
 * <p>A child's levels are its parent's, raised where the child is present. Nodes under the same list therefore share
 * one array, which each {@linkplain #adjust adjusts} on the way down and restores on the way up. Children that are
 * never present, or are wherever their parent is, also share the encoded result.
 */
final class Levels {
    private static final int MAX_LEVEL = 0xFF;
    private static final int PADDING = 8;

    /** What all nodes under one list, or under none, have in common. */
    private record Scope(
            int count,
            byte[] definitions,
            byte[] repetitions,
            int repetitionLevel,
            ByteBuilder encodedRepetitions,
            int[] entryOfSlot) {}

    private final Scope scope;
    private final int definitionLevel;
    private final int presentCount;
    private @Nullable Levels absentChild;
    private @Nullable Levels fullChild;
    private @Nullable ByteBuilder encodedDefinitions;

    private Levels(Scope scope, int definitionLevel, int presentCount) {
        if (definitionLevel > MAX_LEVEL) {
            throw new VarveException(
                    "UNSUPPORTED_DATA_TYPE_FOR_DATASOURCE",
                    "A column's type nests too deeply to be stored. Use VARIANT.");
        }
        this.scope = scope;
        this.definitionLevel = definitionLevel;
        this.presentCount = presentCount;
    }

    static Levels root(int rows) {
        return new Levels(
                new Scope(rows, new byte[rows + PADDING], new byte[rows], 0, new ByteBuilder(0), Rows.range(0, rows)),
                0,
                rows);
    }

    /** The levels of an optional child, which hold while this node is adjusted for it. */
    Levels optionalChild(int childCount) {
        if (childCount == 0) {
            if (absentChild == null) {
                absentChild = new Levels(scope, definitionLevel + 1, 0);
            }
            return absentChild;
        } else if (childCount == presentCount) {
            if (fullChild == null) {
                fullChild = new Levels(scope, definitionLevel + 1, childCount);
            }
            return fullChild;
        }
        return new Levels(scope, definitionLevel + 1, childCount);
    }

    void adjust(int[] slots, int count, int change) {
        byte[] definitions = scope.definitions;
        for (int i = 0; i < count; i++) {
            int entry = scope.entryOfSlot[slots[i]];
            definitions[entry] = (byte) (definitions[entry] + change);
        }
    }

    /** The levels of the elements of the lists at the given slots. */
    Levels repeatedChild(boolean optional, int[] slots, int[] ends, int listCount) {
        int elements = listCount == 0 ? 0 : ends[listCount - 1];
        int emptyLevel = definitionLevel + (optional ? 1 : 0);
        int repetitionLevel = scope.repetitionLevel + 1;
        byte[] definitions = new byte[scope.count + elements + PADDING];
        byte[] repetitions = new byte[definitions.length];
        int[] entryOfSlot = new int[elements];
        int from = 0;
        int to = 0;
        int element = 0;
        for (int list = 0; list < listCount; list++) {
            int copied = scope.entryOfSlot[slots[list]] + 1 - from;
            copy(from, definitions, repetitions, to, copied);
            from += copied;
            to += copied;
            definitions[to - 1] = (byte) emptyLevel;
            if (element < ends[list]) {
                definitions[to - 1]++;
                entryOfSlot[element++] = to - 1;
            }
            for (; element < ends[list]; to++) {
                definitions[to] = (byte) (emptyLevel + 1);
                repetitions[to] = (byte) repetitionLevel;
                entryOfSlot[element++] = to;
            }
        }
        copy(from, definitions, repetitions, to, scope.count - from);
        int count = to + scope.count - from;
        ByteBuilder encoded = encode(repetitions, count, repetitionLevel);
        return new Levels(
                new Scope(count, definitions, repetitions, repetitionLevel, encoded, entryOfSlot),
                emptyLevel + 1,
                elements);
    }

    private void copy(int from, byte[] definitions, byte[] repetitions, int to, int length) {
        System.arraycopy(scope.definitions, from, definitions, to, length);
        System.arraycopy(scope.repetitions, from, repetitions, to, length);
    }

    int count() {
        return scope.count;
    }

    /** Empty for a node that is under no list. */
    ByteBuilder encodedRepetitions() {
        return scope.encodedRepetitions;
    }

    /** The levels of a leaf that is present at the given slots; empty if neither it nor any ancestor is optional. */
    ByteBuilder encodedDefinitions(int[] slots, int count) {
        if (encodedDefinitions == null) {
            adjust(slots, count, 1);
            encodedDefinitions = encode(scope.definitions, scope.count, definitionLevel);
            adjust(slots, count, -1);
        }
        return encodedDefinitions;
    }

    private static ByteBuilder encode(byte[] levels, int count, int maxLevel) {
        ByteBuilder encoded = new ByteBuilder();
        if (maxLevel > 0) {
            RunLengthEncoder.encodeLevels(encoded, levels, count, Packing.bitWidth(maxLevel));
        }
        return encoded;
    }
}
