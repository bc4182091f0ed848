package dev.varve.internal.sql.plan;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Generator;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.function.core.Logic;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** An operator. It finds its inputs' columns by identity, so rewrites are free to reorder and add them. */
public sealed interface Plan {
    List<Column> output();

    List<Plan> inputs();

    /** This operator over other inputs, with each of its own expressions mapped. */
    Plan map(List<Plan> inputs, UnaryOperator<Expression> step);

    default Plan with(List<Plan> inputs) {
        return map(inputs, UnaryOperator.identity());
    }

    default Plan mapInputs(UnaryOperator<Plan> step) {
        return with(Lists.map(inputs(), step));
    }

    default List<Expression> expressions() {
        List<Expression> expressions = new ArrayList<>();
        map(inputs(), expression -> {
            expressions.add(expression);
            return expression;
        });
        return expressions;
    }

    /** An operator with one input, whose columns it passes on unless it says otherwise. */
    sealed interface Unary extends Plan {
        Plan input();

        @Override
        default List<Plan> inputs() {
            return List.of(input());
        }

        @Override
        default List<Column> output() {
            return input().output();
        }
    }

    /** {@code positions} says where each output column is in the source's schema. */
    record Scan(Source source, List<Column> output, int[] positions, List<Expression> filters) implements Plan {
        /** A scan of every column. */
        public static Scan of(Source source) {
            List<Column> columns = Lists.map(
                    source.schema().fields(),
                    field -> new Column(field.name(), field.type().nullable()));
            return new Scan(source, columns, Rows.range(0, columns.size()), List.of());
        }

        @Override
        public List<Plan> inputs() {
            return List.of();
        }

        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return this;
        }
    }

    record Filter(Plan input, Expression condition) implements Unary {
        /** The input itself if there are no conditions. */
        public static Plan of(Plan input, List<Expression> conditions) {
            return conditions.isEmpty() ? input : new Filter(input, Logic.all(conditions));
        }

        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return new Filter(inputs.get(0), step.apply(condition));
        }
    }

    /** A column that is passed on is its own definition. */
    record Project(Plan input, List<Column> output, List<Expression> definitions) implements Unary {
        public static Project keeping(Plan input, List<Column> columns) {
            return new Project(input, columns, List.copyOf(columns));
        }

        /** The input's columns and some more. */
        public static Project adding(Plan input, List<Column> columns, List<Expression> definitions) {
            return new Project(input, Lists.concat(input.output(), columns), Lists.concat(input.output(), definitions));
        }

        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return new Project(inputs.get(0), output, Lists.map(definitions, step));
        }
    }

    /** One output row for each input row and each list of definitions. Over {@link OneRow}, that is VALUES. */
    record Expand(Plan input, List<Column> output, List<List<Expression>> rows) implements Unary {
        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return new Expand(inputs.get(0), output, Lists.map(rows, row -> Lists.map(row, step)));
        }
    }

    /** UNION ALL, with one list of definitions for each input. */
    record Union(List<Plan> inputs, List<Column> output, List<List<Expression>> rows) implements Plan {
        @Override
        public Plan map(List<Plan> others, UnaryOperator<Expression> step) {
            return new Union(others, output, Lists.map(rows, row -> Lists.map(row, step)));
        }
    }

    /** The output is the keys, then the calls. A key that is a column may be its own output. */
    record Aggregate(Plan input, List<Column> output, List<Expression> keys, List<AggregateCall> calls)
            implements Unary {
        public static Aggregate distinct(Plan input, List<Column> columns) {
            List<Column> unique = List.copyOf(new LinkedHashSet<>(columns));
            return new Aggregate(input, unique, List.copyOf(unique), List.of());
        }

        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return new Aggregate(inputs.get(0), output, Lists.map(keys, step), Lists.map(calls, call ->
                    (AggregateCall) step.apply(call)));
        }
    }

    /**
     * Adds a column for each call. All the calls sort the rows alike. Only the first {@code limit} rows of each partition
     * are needed, and their peers.
     */
    record Window(Plan input, List<Column> columns, List<WindowCall> calls, long limit) implements Unary {
        public Window(Plan input, List<Column> columns, List<WindowCall> calls) {
            this(input, columns, calls, Long.MAX_VALUE);
        }

        @Override
        public List<Column> output() {
            return Lists.concat(input.output(), columns);
        }

        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return new Window(inputs.get(0), columns, Lists.map(calls, call -> (WindowCall) step.apply(call)), limit);
        }
    }

    record Generate(Plan input, List<Column> columns, Generator generator) implements Unary {
        @Override
        public List<Column> output() {
            return Lists.concat(input.output(), columns);
        }

        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return new Generate(inputs.get(0), columns, (Generator) step.apply(generator));
        }
    }

    /** Rows that tie stay in input order. Only the first {@code limit} rows are needed. */
    record Sort(Plan input, List<SortKey> keys, long limit) implements Unary {
        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return new Sort(inputs.get(0), Lists.map(keys, key -> key.with(step.apply(key.expression()))), limit);
        }
    }

    /** The rows from {@code from} up to but not including {@code to}. */
    record Limit(Plan input, long from, long to) implements Unary {
        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return new Limit(inputs.get(0), from, to);
        }
    }

    /**
     * The right side is the one held in a hash table. {@code mark} is used by a MARK join alone. With {@code extremes},
     * it may leave out each left row's other matches.
     */
    record Join(
            JoinKind kind,
            Plan left,
            Plan right,
            Expression condition,
            Column mark,
            @Nullable Extremes extremes) implements Plan {
        public Join(JoinKind kind, Plan left, Plan right, Expression condition, Column mark) {
            this(kind, left, right, condition, mark, null);
        }

        public Join(JoinKind kind, Plan left, Plan right, Expression condition) {
            this(kind, left, right, condition, new Column("exists", BOOLEAN));
        }

        @Override
        public List<Column> output() {
            return Lists.concat(
                    left.output(),
                    kind.givesRight() ? right.output() : kind == JoinKind.MARK ? List.of(mark) : List.of());
        }

        @Override
        public List<Plan> inputs() {
            return List.of(left, right);
        }

        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return new Join(kind, inputs.get(0), inputs.get(1), step.apply(condition), mark, extremes);
        }
    }

    /**
     * WITH RECURSIVE: the first input, then the second again and again until it gives no row. The second reads what
     * was added last from {@code latest}. Both have exactly the columns of the output, in order.
     */
    record Recursion(List<Plan> inputs, List<Column> output, AtomicReference<List<Batch>> latest) implements Plan {
        @Override
        public Plan map(List<Plan> others, UnaryOperator<Expression> step) {
            return new Recursion(others, output, latest);
        }
    }

    /** What a query without FROM reads. */
    record OneRow() implements Plan {
        @Override
        public List<Column> output() {
            return List.of();
        }

        @Override
        public List<Plan> inputs() {
            return List.of();
        }

        @Override
        public Plan map(List<Plan> inputs, UnaryOperator<Expression> step) {
            return this;
        }
    }
}
