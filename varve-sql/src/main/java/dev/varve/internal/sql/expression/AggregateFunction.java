package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;
import java.util.function.Supplier;

/**
 * An aggregate for given argument types.
 *
 * @param stateType the type of the partial states that workers exchange and spill
 * @param dependsOnOrder whether the order of the rows shows in the result
 */
public record AggregateFunction(
        String name, DataType type, DataType stateType, Supplier<Accumulator> accumulators, boolean dependsOnOrder) {
    /** The first of two steps: its results are this function's states. */
    public AggregateFunction partial() {
        return new AggregateFunction(
                "partial_" + name, stateType, stateType, () -> new Step(accumulators.get(), true), dependsOnOrder);
    }

    /** The second step: its one argument is the result of the first. */
    public AggregateFunction combining() {
        return new AggregateFunction(
                "final_" + name, type, stateType, () -> new Step(accumulators.get(), false), dependsOnOrder);
    }

    private record Step(Accumulator whole, boolean isFirst) implements Accumulator {
        @Override
        public void reserve(int groupCount) {
            whole.reserve(groupCount);
        }

        @Override
        public void add(int[] groups, Batch arguments) {
            if (isFirst) {
                whole.add(groups, arguments);
            } else {
                whole.merge(groups, arguments.column(0));
            }
        }

        @Override
        public void merge(int[] groups, Vector states) {
            whole.merge(groups, states);
        }

        @Override
        public Vector states(int groupCount) {
            return whole.states(groupCount);
        }

        @Override
        public Vector results(int groupCount) {
            return isFirst ? whole.states(groupCount) : whole.results(groupCount);
        }

        @Override
        public long retainedBytes() {
            return whole.retainedBytes();
        }
    }
}
