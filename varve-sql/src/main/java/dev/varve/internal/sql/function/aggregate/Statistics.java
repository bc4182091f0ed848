package dev.varve.internal.sql.function.aggregate;

import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.sql.function.aggregate.Moments.COUNT;
import static dev.varve.internal.sql.function.aggregate.Moments.CUBES_X;
import static dev.varve.internal.sql.function.aggregate.Moments.FOURTHS_X;
import static dev.varve.internal.sql.function.aggregate.Moments.MEAN_X;
import static dev.varve.internal.sql.function.aggregate.Moments.MEAN_Y;
import static dev.varve.internal.sql.function.aggregate.Moments.PRODUCTS;
import static dev.varve.internal.sql.function.aggregate.Moments.SQUARES_X;
import static dev.varve.internal.sql.function.aggregate.Moments.SQUARES_Y;

import dev.varve.internal.columnar.build.DoubleBuilder;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Kernels;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The statistical aggregates, each a formula over {@link Moments}. */
public final class Statistics extends Family {
    /** Null where the statistic is undefined. There is at least one row. */
    private interface Formula {
        @Nullable
        Double of(double[] moments);
    }

    public Statistics() {
        super(AGGREGATES);
        variance("var_pop(value)", "The variance of a population.", m -> m[SQUARES_X] / m[COUNT]);
        variance("variance|var_samp(value)", "The variance of a sample.", m -> ratio(m[SQUARES_X], m[COUNT] - 1));
        variance(
                "stddev_pop(value)",
                "The standard deviation of a population.",
                m -> Math.sqrt(m[SQUARES_X] / m[COUNT]));
        variance(
                "stddev|std|stddev_samp(value)",
                "The standard deviation of a sample.",
                m -> m[COUNT] < 2 ? null : Math.sqrt(m[SQUARES_X] / (m[COUNT] - 1)));
        statistic(
                "skewness(value)",
                "The skewness.",
                m -> ratio(Math.sqrt(m[COUNT]) * m[CUBES_X], Math.sqrt(m[SQUARES_X] * m[SQUARES_X] * m[SQUARES_X])));
        statistic(
                "kurtosis(value)",
                "The excess kurtosis.",
                m -> m[SQUARES_X] == 0 ? null : m[COUNT] * m[FOURTHS_X] / (m[SQUARES_X] * m[SQUARES_X]) - 3);
        statistic("covar_pop(y, x)", "The covariance of a population.", m -> m[PRODUCTS] / m[COUNT]);
        statistic("covar_samp(y, x)", "The covariance of a sample.", m -> ratio(m[PRODUCTS], m[COUNT] - 1));
        statistic(
                "corr(y, x)",
                "Pearson's correlation.",
                m -> ratio(m[PRODUCTS], Math.sqrt(m[SQUARES_X] * m[SQUARES_Y])));
        statistic("regr_slope(y, x)", "The slope of the least-squares line.", m -> ratio(m[PRODUCTS], m[SQUARES_X]));
        statistic(
                "regr_intercept(y, x)",
                "The intercept of the least-squares line.",
                m -> m[SQUARES_X] == 0 ? null : m[MEAN_Y] - m[PRODUCTS] / m[SQUARES_X] * m[MEAN_X]);
        statistic("regr_r2(y, x)", "The coefficient of determination.", Statistics::determination);
        statistic("regr_avgx(y, x)", "The mean of x where neither is NULL.", m -> m[MEAN_X]);
        statistic("regr_avgy(y, x)", "The mean of y where neither is NULL.", m -> m[MEAN_Y]);
        statistic("regr_sxx(y, x)", "The sum of the squared deviations of x.", m -> m[SQUARES_X]);
        statistic("regr_syy(y, x)", "The sum of the squared deviations of y.", m -> m[SQUARES_Y]);
        statistic("regr_sxy(y, x)", "The sum of the products of the deviations.", m -> m[PRODUCTS]);
        define(
                "regr_count(y, x)",
                "The number of rows in which neither is NULL.",
                call -> call.as(DOUBLE).aggregate(BasicAggregates.COUNT, call.argument(0), call.argument(1)));
    }

    private void variance(String usage, String summary, Formula formula) {
        define(usage, summary, Moments.OF_VARIANCE, formula);
    }

    private void statistic(String usage, String summary, Formula formula) {
        define(usage, summary, Moments.ALL, formula);
    }

    private void define(String usage, String summary, AggregateFunction function, Formula formula) {
        define(usage, summary, call -> {
            Expression moments =
                    call.aggregate(function, call.as(DOUBLE).arguments().toArray(new Expression[0]));
            return new Call(call.name(), List.of(moments), DOUBLE, arguments -> {
                IntFunction<double[]> reader = Moments.reader(arguments.get(0));
                return Kernels.eachRow(arguments, new DoubleBuilder(arguments.size()), (row, out) -> {
                    double[] values = reader.apply(row);
                    Values.append(out, values[COUNT] == 0 ? null : formula.of(values), DOUBLE);
                });
            });
        });
    }

    private static @Nullable Double ratio(double numerator, double denominator) {
        return denominator == 0 ? null : numerator / denominator;
    }

    private static @Nullable Double determination(double[] moments) {
        if (moments[SQUARES_X] == 0) {
            return null;
        }
        double correlation = moments[PRODUCTS] / Math.sqrt(moments[SQUARES_X] * moments[SQUARES_Y]);
        return moments[SQUARES_Y] == 0 ? 1 : correlation * correlation;
    }
}
