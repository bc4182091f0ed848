package dev.varve.internal.sql.execute;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.key.GroupTable;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Evaluator;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Projection;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Chooses the outer rows for each {@link RowQueryRun}: not too many, and equal ones once. */
final class RowQueryEvaluator implements Evaluator {
    private final RowQuery query;
    private final Projection arguments;
    private final boolean isDeterministic;

    /** The first run is small, since a function such as {@code sequence} builds its arrays for all rows at once. */
    private long mostOwners = 64;

    RowQueryEvaluator(RowQuery query, List<Column> layout) {
        this.query = query;
        arguments = new Projection(query.children(), layout);
        isDeterministic = query.isDeterministic();
    }

    @Override
    public Vector evaluate(Batch batch) {
        return onceForEachKind(arguments.apply(batch), this::ofAll);
    }

    @Override
    public Vector evaluateLeading(Batch batch) {
        return ofLeading(arguments.apply(batch), outer -> onceForEachKind(outer, this::run));
    }

    private Vector ofAll(Batch outer) {
        VectorBuilder all = VectorBuilder.of(query.type(), 0);
        do {
            Vector arrays = ofLeading(outer.slice(all.size(), outer.size()), this::run);
            if (arrays.size() == outer.size()) {
                return arrays;
            }
            all.appendAll(arrays); // A copy lets go of the run's other rows.
        } while (all.size() < outer.size());
        return all.build();
    }

    private Vector ofLeading(Batch outer, Function<Batch, Vector> step) {
        while (true) {
            int size = (int) Math.min(mostOwners, outer.size());
            try {
                return step.apply(outer.slice(0, size));
            } catch (RowQueryRun.TooLarge _) {
                mostOwners = Math.ceilDiv(size, 8);
            }
        }
    }

    private Vector run(Batch outer) {
        RowQueryRun run = new RowQueryRun(query.parameters(), outer);
        Vector arrays = run.arrays(query.plan());
        mostOwners = run.ownersThatFit();
        return arrays;
    }

    private Vector onceForEachKind(Batch outer, Function<Batch, Vector> step) {
        int[] kinds = isDeterministic ? kinds(outer) : null;
        return kinds == null
                ? step.apply(outer)
                : step.apply(outer.select(examples(kinds))).take(kinds);
    }

    /** Numbers rows that are cheaply known to be equal alike, as they first appear. Null if that would save little. */
    private int @Nullable [] kinds(Batch outer) {
        Vector[] keys = new Vector[outer.columnCount()];
        List<DataType> types = new ArrayList<>(Expression.types(query.parameters()));
        for (int i = 0; i < keys.length; i++) {
            // As keys, other values would be slow to compare, or lose the sign of a zero.
            if (types.get(i).storage() != Storage.LONG && types.get(i).storage() != Storage.BYTES) {
                if (!(loaded(outer, i) instanceof DictionaryVector encoded)) {
                    return null;
                }
                keys[i] = LongVector.of(Arrays.stream(encoded.ids(), 0, outer.size())
                        .asLongStream()
                        .toArray());
                types.set(i, Primitive.INT);
            }
        }
        for (int i = 0; i < keys.length; i++) {
            Vector key = keys[i] != null ? keys[i] : loaded(outer, i);
            if (key == null) {
                return null;
            }
            keys[i] = key;
        }
        GroupTable table = new GroupTable(types);
        int[] kinds = table.groups(new Batch(outer.size(), keys));
        return 2 * table.size() < outer.size() ? Arrays.copyOf(kinds, outer.size()) : null;
    }

    private static @Nullable Vector loaded(Batch outer, int column) {
        try {
            return outer.column(column);
        } catch (VarveException perhapsOfARowThatNeverGetsThere) {
            return null;
        }
    }

    /** The first row of each kind. */
    private static int[] examples(int[] kinds) {
        int[] rows = new int[kinds.length];
        int count = 0;
        for (int row = 0; row < kinds.length; row++) {
            if (kinds[row] == count) {
                rows[count++] = row;
            }
        }
        return Rows.trim(rows, count);
    }
}
