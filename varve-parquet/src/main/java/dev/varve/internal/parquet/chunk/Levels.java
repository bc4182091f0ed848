package dev.varve.internal.parquet.chunk;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.vector.Batch;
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
            ByteBuilder encoded,
            Span encodedRepetitions,
            int[] entryOfSlot) {}

    /** Where some levels are in the stripe's encoded ones. */
    private record Span(int start, int length) {}

    private static final int[] ROWS = Rows.range(0, Batch.TARGET_ROWS);

    private final Scope scope;
    private final int definitionLevel;
    private final int presentCount;
    private @Nullable Levels absentChild;
    private @Nullable Levels fullChild;
    private @Nullable Span encodedDefinitions;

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

    /** A stripe has no more rows than a batch. Its levels are encoded into {@code scratch}. */
    static Levels root(int rows, ByteBuilder scratch) {
        return new Levels(
                new Scope(rows, new byte[rows + PADDING], new byte[rows], 0, scratch, new Span(0, 0), ROWS), 0, rows);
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
        Span encoded = encode(repetitions, count, repetitionLevel);
        return new Levels(
                new Scope(count, definitions, repetitions, repetitionLevel, scope.encoded, encoded, entryOfSlot),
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

    /** Appends nothing for a node that is under no list. */
    void appendRepetitions(ByteBuilder out) {
        out.append(scope.encoded.array(), scope.encodedRepetitions.start, scope.encodedRepetitions.length);
    }

    /** Appends the levels of a leaf that is present at the given slots; none if nothing on its path is optional. */
    void appendDefinitions(int[] slots, int count, ByteBuilder out) {
        if (encodedDefinitions == null) {
            adjust(slots, count, 1);
            encodedDefinitions = encode(scope.definitions, scope.count, definitionLevel);
            adjust(slots, count, -1);
        }
        out.append(scope.encoded.array(), encodedDefinitions.start, encodedDefinitions.length);
    }

    private Span encode(byte[] levels, int count, int maxLevel) {
        int start = scope.encoded.length();
        if (maxLevel > 0) {
            RunLengthEncoder.encodeLevels(scope.encoded, levels, count, Packing.bitWidth(maxLevel));
        }
        return new Span(start, scope.encoded.length() - start);
    }
}
