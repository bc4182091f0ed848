package dev.varve.internal.spark.plan;

import java.util.ArrayList;
import java.util.List;
import org.apache.spark.sql.catalyst.expressions.Alias;
import org.apache.spark.sql.catalyst.expressions.And;
import org.apache.spark.sql.catalyst.expressions.Attribute;
import org.apache.spark.sql.catalyst.expressions.Cast;
import org.apache.spark.sql.catalyst.expressions.Coalesce;
import org.apache.spark.sql.catalyst.expressions.ConditionalExpression;
import org.apache.spark.sql.catalyst.expressions.EvalMode;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.If;
import org.apache.spark.sql.catalyst.expressions.IsNull;
import org.apache.spark.sql.catalyst.expressions.LambdaFunction;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.NamedExpression;
import org.apache.spark.sql.catalyst.expressions.Or;
import org.apache.spark.sql.catalyst.expressions.TryEval;
import org.apache.spark.sql.catalyst.expressions.aggregate.AggregateExpression;
import org.apache.spark.sql.catalyst.expressions.variant.UnwrapVariantCastError;
import org.apache.spark.sql.catalyst.expressions.variant.VariantExplode;
import org.apache.spark.sql.catalyst.expressions.variant.VariantGet;
import org.apache.spark.sql.catalyst.expressions.variant.VariantPathParser;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.Generate;
import org.apache.spark.sql.catalyst.plans.logical.Join;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.types.AtomicType;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.VariantType;
import scala.Option;

/**
 * Restates variant paths over Varve's tables in the forms that Spark pushes into a scan. It sees {@code v:a::int} as a
 * cast of a variant, and would read all of {@code v} for it. Each form gives the same value, and fails for the same rows.
 */
public final class PathRule extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan original) {
        if (!VarveTable.isReadBy(original)) {
            return original;
        }
        LogicalPlan plan = original.mapChildren(this::apply);
        if (plan instanceof Generate generate
                && generate.generator() instanceof VariantExplode explode
                && isPath(explode.child())) {
            return hoist(generate, explode);
        }
        boolean overJoin = plan.exists(Join.class::isInstance);
        boolean staysInPlace = !overJoin && (plan instanceof Project || plan instanceof Filter);
        return plan.mapExpressions(
                expression -> staysInPlace ? rewrite(expression, false, false) : rewrite(expression, true, overJoin));
    }

    /**
     * @param mayMove whether Spark may move an extraction out of the operator, towards the scan
     * @param seesMoreRows whether it would then be evaluated for rows that do not reach it here
     */
    private static Expression rewrite(Expression expression, boolean mayMove, boolean seesMoreRows) {
        if (expression instanceof Cast cast && isPath(cast.child()) && !(cast.dataType() instanceof VariantType)) {
            boolean strict = !cast.evalMode().equals(EvalMode.TRY());
            return typed(
                    extraction(joined((VariantGet) cast.child()), cast.dataType(), strict, cast.timeZoneId()),
                    seesMoreRows);
        }
        if (expression instanceof VariantGet get && isConstant(get) && !isPath(get)) {
            return typed(joined(get), seesMoreRows);
        }
        if (isPath(expression)) {
            return accompanied(joined((VariantGet) expression));
        }
        boolean guards = expression instanceof ConditionalExpression
                || expression instanceof And
                || expression instanceof Or
                || expression instanceof TryEval
                || expression instanceof LambdaFunction
                || (expression instanceof AggregateExpression aggregate
                        && aggregate.filter().isDefined());
        return expression.mapChildren(child -> rewrite(child, mayMove, seesMoreRows || (mayMove && guards)));
    }

    /** An extraction in a form that cannot fail for a row which the query would never cast. */
    private static Expression typed(VariantGet get, boolean seesMoreRows) {
        if (!get.failOnError() || !seesMoreRows || get.dataType().equals(DataTypes.StringType)) {
            return get;
        }
        return get.dataType() instanceof AtomicType
                ? Deferred.of(get)
                : new Cast(
                        accompanied(extraction(get, DataTypes.VariantType, true, get.timeZoneId())),
                        get.dataType(),
                        get.timeZoneId());
    }

    /** Whether it is a constant path into a variant, without a cast. */
    private static boolean isPath(Expression expression) {
        return expression instanceof VariantGet get && get.dataType() instanceof VariantType && isConstant(get);
    }

    private static boolean isConstant(VariantGet get) {
        return get.path() instanceof Literal path
                && path.value() != null
                && VariantPathParser.parse(path.value().toString()).isDefined()
                && get.child().deterministic();
    }

    /** A path into a path, as one. */
    private static VariantGet joined(VariantGet outer) {
        if (!isPath(outer.child())) {
            return outer;
        }
        VariantGet inner = joined((VariantGet) outer.child());
        String path = ((Literal) inner.path()).value()
                + ((Literal) outer.path()).value().toString().substring(1);
        return new VariantGet(
                inner.child(),
                Literal.create(path, DataTypes.StringType),
                outer.dataType(),
                outer.failOnError(),
                outer.timeZoneId());
    }

    private static VariantGet extraction(VariantGet path, DataType type, boolean strict, Option<String> zone) {
        return new VariantGet(path.child(), path.path(), type, strict, zone.isDefined() ? zone : path.timeZoneId());
    }

    /** Spark pushes a variant only beside some other extraction. This one is NULL whenever it is consulted. */
    private static Expression accompanied(VariantGet path) {
        Expression other = extraction(path, DataTypes.BooleanType, false, path.timeZoneId());
        return new Coalesce(Seqs.of(List.of(path, new Cast(other, DataTypes.VariantType, path.timeZoneId()))));
    }

    /** Spark looks for extractions only in the projections and filters above a scan. */
    private static LogicalPlan hoist(Generate generate, VariantExplode explode) {
        Alias exploded = new Alias(
                rewrite(explode.child(), false, false),
                "exploded",
                NamedExpression.newExprId(),
                Seqs.of(List.of()),
                Option.empty(),
                Seqs.of(List.of()));
        List<NamedExpression> columns = new ArrayList<>(Seqs.list(generate.requiredChildOutput()));
        columns.add(exploded);
        Attribute input = exploded.toAttribute();
        return new Generate(
                new VariantExplode(input),
                Seqs.of(List.<Object>of(columns.size() - 1)),
                generate.outer(),
                generate.qualifier(),
                generate.generatorOutput(),
                new Project(Seqs.of(columns), generate.child()));
    }

    /** Apart, since it needs a class that only Spark 4.3 has. */
    private static final class Deferred {
        /** Two extractions that cannot fail, wherever they go, and a check that stays where the cast was. */
        static Expression of(VariantGet get) {
            Expression value = extraction(get, get.dataType(), false, get.timeZoneId());
            Expression text = extraction(get, DataTypes.StringType, false, get.timeZoneId());
            return new UnwrapVariantCastError(
                    new If(new IsNull(value), text, Literal.create(null, DataTypes.StringType)), value);
        }
    }
}
