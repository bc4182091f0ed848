package dev.varve.internal.sql.change;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.execute.Executor;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.runtime.OrderedReader;
import dev.varve.internal.sql.session.Run;
import dev.varve.variant.VariantType;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Sorts rows along a Z curve, so that rows near each other are alike in every key. A key counts by its rank among a
 * sample of its values, which gives each key the same weight whatever its type and spread.
 */
final class ZOrder {
    private static final int SAMPLE_ROWS = 16_384;

    private final Plan input;
    private final Run run;
    private final double sampledShare;

    ZOrder(Plan input, List<AddFile> files, Run run) {
        this.input = input;
        this.run = run;
        // A file without statistics counts as having a row for each byte.
        long rows = files.stream()
                .mapToLong(file -> file.rowCount() < 0 ? file.size() : file.rowCount())
                .sum();
        sampledShare = (double) SAMPLE_ROWS / (double) Math.max(1, rows);
    }

    Plan sort(List<Expression> written) {
        List<Expression> keys = Lists.map(written, key -> key.type() == VARIANT ? typed(key) : key);
        Expression order = keys.size() == 1 ? keys.getFirst() : curve(keys);
        return new Plan.Sort(input, List.of(new SortKey(order, false, true)), Long.MAX_VALUE);
    }

    /** A path without a cast is ordered as what most of its values are, which is how it is shredded. */
    private Expression typed(Expression path) {
        BinaryVariantVector sample = sample(path).asVariants().binary();
        Map<DataType, Integer> votes = new HashMap<>(Map.of(STRING, 0));
        for (int row = 0; row < sample.size(); row++) {
            VariantType type = sample.isNull(row)
                    ? VariantType.NULL
                    : requireNonNull(sample.get(row)).type();
            switch (type) {
                case NULL, OBJECT, ARRAY -> {}
                case LONG -> votes.merge(BIGINT, 1, Integer::sum);
                case DECIMAL, DOUBLE, FLOAT -> votes.merge(DOUBLE, 1, Integer::sum);
                default -> votes.merge(STRING, 1, Integer::sum);
            }
        }
        if (votes.containsKey(DOUBLE)) {
            votes.merge(DOUBLE, votes.getOrDefault(BIGINT, 0), Integer::sum);
        }
        DataType type =
                Collections.max(votes.entrySet(), Map.Entry.comparingByValue()).getKey();
        return Cast.of(path, type, run.environment().castOptions().lenient());
    }

    private Expression curve(List<Expression> keys) {
        int bits = Math.clamp((Long.SIZE - 1) / keys.size(), 1, 16);
        List<SortColumn> samples = Lists.map(keys, key -> {
            Vector sample = sample(key);
            int[] order = RowSorter.order(new SortColumn[] {ascending(sample, key)}, sample.size());
            return ascending(sample.take(order), key);
        });
        return new Call("zorder", keys, BIGINT, arguments -> {
            long[] points = new long[arguments.size()];
            for (int key = 0; key < keys.size(); key++) {
                SortColumn values = ascending(arguments.get(key), keys.get(key));
                for (int row = 0; row < points.length; row++) {
                    long rank = rank(values, row, samples.get(key), bits);
                    for (int bit = 0; bit < bits; bit++) {
                        points[row] |= (rank >> bit & 1) << (bit * keys.size() + keys.size() - 1 - key);
                    }
                }
            }
            return LongVector.of(points);
        });
    }

    /** The share of the sorted sample that is below a value, as a fraction of {@code bits} bits. */
    private static long rank(SortColumn values, int row, SortColumn sample, int bits) {
        int size = sample.keys().size();
        int low = 0;
        for (int high = size; low < high; ) {
            int middle = (low + high) >>> 1;
            if (sample.compare(middle, values, row) < 0) {
                low = middle + 1;
            } else {
                high = middle;
            }
        }
        return ((long) low << bits) / (size + 1);
    }

    private static SortColumn ascending(Vector values, Expression key) {
        return new SortColumn(Keys.of(values, key.type()), false, true);
    }

    private Vector sample(Expression key) {
        Environment environment = run.environment();
        Plan some = new Plan.Filter(
                input, environment.call("<", environment.call("rand"), Constant.of(sampledShare, DOUBLE)));
        VectorBuilder values = VectorBuilder.of(key.type(), SAMPLE_ROWS);
        try (OrderedReader rows = new Executor(run.execution())
                .read(Bound.of(some, List.of("key"), List.of(key)).optimized(environment))) {
            for (Batch batch; (batch = rows.next()) != null; ) {
                values.appendAll(batch.column(0));
            }
        }
        return values.build();
    }
}
