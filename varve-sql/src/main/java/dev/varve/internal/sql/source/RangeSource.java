package dev.varve.internal.sql.source;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.runtime.Execution;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;

/** {@code range([start,] end[, step])}: a column {@code id} of integers. */
public record RangeSource(long start, long step, long estimatedRows) implements Source {
    private static final long MORSEL_ROWS = 16L * Batch.TARGET_ROWS;

    public static Source of(List<Constant> arguments) {
        List<Long> numbers = new ArrayList<>();
        for (Constant argument : arguments) {
            if (argument.type().isIntegral() && argument.value() instanceof Long number) {
                numbers.add(number);
            }
        }
        long step = numbers.size() > 2 ? numbers.get(2) : 1;
        if (numbers.isEmpty() || numbers.size() != arguments.size() || numbers.size() > 4 || step == 0) {
            throw new VarveException(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    "Call it as range([start,] end[, step]), with integers and a step other than 0.");
        }
        long start = numbers.size() > 1 ? numbers.get(0) : 0;
        BigDecimal count = BigDecimal.valueOf(numbers.get(numbers.size() > 1 ? 1 : 0))
                .subtract(BigDecimal.valueOf(start))
                .divide(BigDecimal.valueOf(step), 0, RoundingMode.CEILING);
        return new RangeSource(
                start,
                step,
                count.max(BigDecimal.ZERO)
                        .min(BigDecimal.valueOf(Long.MAX_VALUE / 2))
                        .longValue());
    }

    @Override
    public StructType schema() {
        return StructType.of(new Field("id", BIGINT));
    }

    @Override
    public String describe() {
        return "range";
    }

    @Override
    public Morsels open(Plan.Scan scan, Execution execution) {
        AtomicLong taken = new AtomicLong();
        return () -> {
            long[] next = {taken.getAndAdd(MORSEL_ROWS)};
            long end = Math.min(estimatedRows, next[0] + MORSEL_ROWS);
            return next[0] >= end
                    ? null
                    : () -> {
                        long[] ids = new long[(int) Math.min(Batch.TARGET_ROWS, end - next[0])];
                        for (int i = 0; i < ids.length; i++) {
                            ids[i] = start + (next[0] + i) * step;
                        }
                        next[0] += ids.length;
                        return ids.length == 0
                                ? null
                                : new Batch(ids.length, LongVector.of(ids)).project(scan.positions());
                    };
        };
    }
}
