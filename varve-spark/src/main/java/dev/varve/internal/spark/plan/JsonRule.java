package dev.varve.internal.spark.plan;

import dev.varve.internal.spark.read.JsonColumn;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.expressions.AttributeReference;
import org.apache.spark.sql.catalyst.expressions.Expression;
import org.apache.spark.sql.catalyst.expressions.Literal;
import org.apache.spark.sql.catalyst.expressions.json.StructsToJsonEvaluator;
import org.apache.spark.sql.catalyst.expressions.objects.Invoke;
import org.apache.spark.sql.catalyst.optimizer.ColumnPruning;
import org.apache.spark.sql.catalyst.plans.logical.Aggregate;
import org.apache.spark.sql.catalyst.plans.logical.Filter;
import org.apache.spark.sql.catalyst.plans.logical.LogicalPlan;
import org.apache.spark.sql.catalyst.plans.logical.Project;
import org.apache.spark.sql.catalyst.rules.Rule;
import org.apache.spark.sql.catalyst.types.DataTypeUtils;
import org.apache.spark.sql.execution.datasources.v2.DataSourceV2Relation;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.VariantType;
import org.jspecify.annotations.Nullable;
import scala.collection.immutable.Seq;

/** Has the scan print {@code to_json} of a variant column, straight from the shredded columns. */
public final class JsonRule extends Rule<LogicalPlan> {
    @Override
    public LogicalPlan apply(LogicalPlan original) {
        if (!VarveTable.isReadBy(original)) {
            return original;
        }
        LogicalPlan plan = original.mapChildren(this::apply);
        if (!(plan instanceof Project || plan instanceof Filter || plan instanceof Aggregate)) {
            return plan;
        }
        Input input = new Input(plan.children().head());
        LogicalPlan rewritten = plan.mapExpressions(input::rewrite);
        if (rewritten.fastEquals(plan)) {
            return plan;
        }
        Project same = new Project(
                Seqs.of(new ArrayList<>(Seqs.list(plan.output()))),
                rewritten.withNewChildren(Seqs.of(List.of(input.plan))));
        return ColumnPruning.apply(plan instanceof Filter ? same : same.child());
    }

    /** An operator's input, which gains a column for each text that the operator wants. */
    private static final class Input {
        private LogicalPlan plan;
        private @Nullable AttributeReference text;

        Input(LogicalPlan plan) {
            this.plan = plan;
        }

        Expression rewrite(Expression expression) {
            if (expression instanceof Invoke call
                    && call.targetObject() instanceof Literal target
                    && target.value() instanceof StructsToJsonEvaluator printer
                    && printer.inputSchema() instanceof VariantType
                    && printer.options().isEmpty()
                    && call.arguments().head() instanceof AttributeReference variant) {
                text = null;
                plan = addText(plan, variant, printer.timeZoneId().get());
                return text == null ? expression : text;
            }
            return expression.mapChildren(this::rewrite);
        }

        /** Sets {@link #text} if the variant comes unchanged from a Varve table. */
        private LogicalPlan addText(LogicalPlan node, AttributeReference variant, String zone) {
            if (!node.outputSet().contains(variant)) {
                return node;
            }
            return switch (node) {
                case Filter filter -> new Filter(filter.condition(), addText(filter.child(), variant, zone));
                case Project project -> {
                    LogicalPlan child = addText(project.child(), variant, zone);
                    yield text == null ? node : new Project(with(project.projectList(), text), child);
                }
                case DataSourceV2Relation relation
                when relation.table() instanceof VarveTable -> addText(relation, variant, zone);
                default -> node;
            };
        }

        private LogicalPlan addText(DataSourceV2Relation relation, AttributeReference variant, String zone) {
            List<AttributeReference> columns = Seqs.list(relation.output());
            // The query may spell the column's name in another letter case.
            String source = columns.stream()
                    .filter(variant::semanticEquals)
                    .findFirst()
                    .orElseThrow()
                    .name();
            String name = new JsonColumn(source, zone).name();
            if (Stream.of(relation.table().columns())
                    .anyMatch(stored -> stored.name().equalsIgnoreCase(name))) {
                return relation;
            }
            AttributeReference column = columns.stream()
                    .filter(known -> known.name().equals(name))
                    .findFirst()
                    .orElseGet(() ->
                            DataTypeUtils.toAttribute(DataTypes.createStructField(name, DataTypes.StringType, true)));
            text = column;
            return relation.copy(
                    relation.table(),
                    with(relation.output(), column),
                    relation.catalog(),
                    relation.identifier(),
                    relation.options(),
                    relation.timeTravelSpec());
        }

        private static <T> Seq<T> with(Seq<T> items, T item) {
            List<T> all = new ArrayList<>(Seqs.list(items));
            all.add(item);
            return items.contains(item) ? items : Seqs.of(all);
        }
    }
}
