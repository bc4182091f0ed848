package dev.varve.internal.columnar.vector;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Values;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * Rows that come from several vectors, none of which has been read for it. A copy would have to put every variant
 * together from its columns, although a query may go on to ask for only one path.
 */
public record Mixture(List<Vector> parts, int[] partOfRow, int[] rowInPart) {
    /** Every row of the parts, one part after the other. */
    static Mixture chain(List<Vector> parts) {
        int size = 0;
        for (Vector part : parts) {
            size = Math.addExact(size, part.size());
        }
        Mixture chain = new Mixture(parts, new int[size], new int[size]);
        for (int part = 0, at = 0; part < parts.size(); part++) {
            for (int row = 0, rows = parts.get(part).size(); row < rows; row++, at++) {
                chain.partOfRow[at] = part;
                chain.rowInPart[at] = row;
            }
        }
        return chain;
    }

    /** The parts, one after the other. Variants in them, at any depth, stay where they are; the rest is copied. */
    public static Vector concatenate(DataType type, List<Vector> parts) {
        if (parts.isEmpty() || !type.contains(part -> part == Primitive.VARIANT)) {
            return VectorBuilder.concatenate(type, parts);
        }
        List<Vector> flats = parts.stream().map(Vector::flat).toList();
        return switch (type.storage()) {
            case STRUCT -> structs(type.children(), flats);
            case ARRAY -> arrays(Values.elementOf(type), flats);
            default -> new MixedVariantVector(chain(flats));
        };
    }

    /** The same, put off until rows are read, and then done for only those. */
    public static Vector concatenateLazily(DataType type, List<Vector> parts) {
        if (parts.size() == 1) {
            return parts.getFirst();
        }
        Mixture chain = chain(parts);
        return new LazyVector(
                chain.size(),
                rows -> rows == null
                        ? concatenate(type, parts)
                        : chain.take(rows).map(type, part -> part));
    }

    private static Vector structs(List<DataType> types, List<Vector> parts) {
        Vector[] fields = new Vector[types.size()];
        Arrays.setAll(
                fields,
                i -> concatenateLazily(
                        types.get(i),
                        parts.stream().map(part -> part.asStructs().field(i)).toList()));
        return new StructVector(fields[0].size(), fields, nulls(parts, fields[0].size()));
    }

    private static Vector arrays(DataType element, List<Vector> parts) {
        int size = parts.stream().mapToInt(Vector::size).sum();
        int[] starts = new int[size];
        int[] lengths = new int[size];
        List<Vector> elements = new ArrayList<>();
        int at = 0;
        int start = 0;
        for (Vector part : parts) {
            ArrayVector arrays = part.asArrays().compact();
            elements.add(arrays.elements());
            for (int row = 0; row < arrays.size(); row++, at++) {
                starts[at] = start;
                lengths[at] = arrays.length(row);
                start = Math.addExact(start, lengths[at]);
            }
        }
        return new ArrayVector(size, starts, lengths, concatenateLazily(element, elements), nulls(parts, size));
    }

    private static boolean @Nullable [] nulls(List<Vector> parts, int size) {
        boolean[] all = null;
        int at = 0;
        for (Vector part : parts) {
            boolean[] own = part.nulls();
            if (own != null) {
                all = all == null ? new boolean[size] : all;
                System.arraycopy(own, 0, all, at, part.size());
            }
            at += part.size();
        }
        return all;
    }

    int size() {
        return partOfRow.length;
    }

    Mixture take(int[] rows) {
        return new Mixture(parts, Rows.take(partOfRow, rows), Rows.take(rowInPart, rows));
    }

    /** A value of this type for each row, which {@code step} computes for the rows of one part at a time. */
    Vector map(DataType type, UnaryOperator<Vector> step) {
        return map(step, pieces -> concatenate(type, pieces));
    }

    /** The same, with a way to put the parts' results end to end. */
    Vector map(UnaryOperator<Vector> step, Function<List<Vector>, Vector> concatenation) {
        Buckets byPart = Buckets.of(partOfRow, size(), parts.size());
        List<Vector> pieces = new ArrayList<>();
        for (int part = 0; part < parts.size(); part++) {
            if (byPart.end(part) > byPart.start(part)) {
                pieces.add(step.apply(parts.get(part)
                        .take(Rows.take(rowInPart, byPart.rowsOf(part)))
                        .load()));
            }
        }
        return pieces.size() == 1
                ? pieces.getFirst()
                : concatenation.apply(pieces).take(Rows.invert(byPart.rows()));
    }
}
