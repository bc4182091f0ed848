package dev.varve.internal.sql.execute;

import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LazyVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Evaluator;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Generator;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.plan.Plan;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Gives a row for each element of a generator's arrays. Both the elements and the repeated columns stay lazy. */
final class Generation implements Morsel {
    /** Larger than usual, so that a batch of short arrays is seldom cut and its elements are read in one piece. */
    private static final int MOST_ROWS = 4 * Batch.TARGET_ROWS;

    private final Generator generator;
    private final List<DataType> types;
    private final Evaluator evaluator;
    private final Morsel output;

    Generation(Plan.Generate plan, List<Column> layout, Morsel input) {
        generator = plan.generator();
        types = Expression.types(plan.columns());
        evaluator = generator.array().compile(layout);
        output = Streams.flatMap(input, this::generate);
    }

    @Override
    public @Nullable Batch next() {
        return output.next();
    }

    private Morsel generate(Batch batch) {
        int[] done = {0};
        return Morsel.inOrder(() -> {
            if (done[0] == batch.size()) {
                return null;
            }
            Batch rest = batch.slice(done[0], batch.size());
            ArrayVector arrays = evaluator.evaluateLeading(rest).asArrays();
            done[0] += arrays.size();
            return generate(rest.slice(0, arrays.size()), arrays);
        });
    }

    private Morsel generate(Batch batch, ArrayVector arrays) {
        int fewest = generator.outer() ? 1 : 0;
        long total = 0;
        for (int row = 0; row < batch.size(); row++) {
            total += Math.max(fewest, arrays.length(row));
        }
        long[] left = {total};
        int[] cursor = {0, 0};
        return () -> {
            int size = (int) Math.min(left[0], MOST_ROWS);
            left[0] -= size;
            return size == 0 ? null : rows(batch, arrays, size, cursor);
        };
    }

    /** {@code cursor} is the next row and the next position in it. */
    private Batch rows(Batch batch, ArrayVector arrays, int size, int[] cursor) {
        int[] owners = new int[size];
        int[] elements = new int[size];
        int row = cursor[0];
        int position = cursor[1];
        for (int count = 0; count < size; ) {
            int length = arrays.length(row);
            if (length == 0 && generator.outer()) {
                owners[count] = row;
                elements[count++] = -1;
            }
            for (int start = arrays.start(row); position < length && count < size; position++, count++) {
                owners[count] = row;
                elements[count] = start + position;
            }
            if (position == length) {
                row++;
                position = 0;
            }
        }
        cursor[0] = row;
        cursor[1] = position;
        return batch.select(owners).beside(columns(arrays, owners, elements));
    }

    private Batch columns(ArrayVector arrays, int[] owners, int[] elements) {
        int size = elements.length;
        Vector[] columns = new Vector[types.size()];
        int first = generator.positions() ? 1 : 0;
        for (int i = first; i < columns.length; i++) {
            Vector values = arrays.elements();
            if (generator.spread()) {
                values = Nulls.mask(values.asStructs().field(i - first), values.nulls());
            }
            columns[i] = generator.outer() ? orNull(values, elements, types.get(i)) : LazyVector.take(values, elements);
        }
        if (generator.positions()) {
            columns[0] = new LazyVector(size, rows -> {
                LongBuilder positions = new LongBuilder(size);
                for (int i = 0; i < size; i++) {
                    if (elements[i] < 0) {
                        positions.appendNull();
                    } else {
                        positions.append(elements[i] - arrays.start(owners[i]));
                    }
                }
                return rows == null ? positions.build() : positions.build().take(rows);
            });
        }
        return new Batch(size, columns);
    }

    private static Vector orNull(Vector values, int[] elements, DataType type) {
        return new LazyVector(
                elements.length,
                rows -> Kernels.takeOrNull(values, rows == null ? elements : Rows.take(elements, rows), type));
    }
}
