package dev.varve.internal.sql.execute;

import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.plan.Accesses;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.runtime.Counters;
import dev.varve.internal.sql.runtime.Execution;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A plan as EXPLAIN prints it. */
public final class PlanText {
    private final @Nullable Execution execution;
    private final Set<Expression> accesses = new LinkedHashSet<>();
    private final Set<SharedRows> printed = new HashSet<>();
    private final StringBuilder text = new StringBuilder();

    private PlanText(@Nullable Execution execution) {
        this.execution = execution;
    }

    /** With a finished, measured execution, the text also says what each operator did. */
    public static String of(Plan plan, @Nullable Execution execution) {
        PlanText printer = new PlanText(execution);
        printer.accesses.addAll(Accesses.of(plan));
        printer.print(plan, "", "");
        return printer.text.toString();
    }

    private void print(Plan plan, String lead, String indent) {
        if (plan instanceof Plan.Project project
                && !lead.isEmpty()
                && project.definitions().equals(project.output())) {
            print(project.input(), lead, indent);
            return;
        }
        List<String> details = plan instanceof Plan.Scan scan ? scanDetails(scan) : new ArrayList<>();
        text.append(lead).append(title(plan));
        if (execution != null) {
            Counters counters = execution.counters(plan);
            long spilled = counters.spilledBytes.sum();
            text.append(String.format(
                    Locale.ROOT, "  (rows %,d, %.1f ms", counters.rows.sum(), counters.nanos.sum() / 1e6));
            text.append(spilled == 0 ? ")" : String.format(Locale.ROOT, ", spilled %,d bytes)", spilled));
            details.addAll(counters.details.get());
        }
        text.append('\n');
        details.forEach(line -> text.append(indent).append("   ").append(line).append('\n'));
        if (plan instanceof Plan.Scan scan && scan.source() instanceof SharedRows shared && printed.add(shared)) {
            print(shared.plan(), indent + "+- ", indent + "   ");
        }
        for (int i = 0; i < plan.inputs().size(); i++) {
            boolean last = i == plan.inputs().size() - 1;
            print(plan.inputs().get(i), indent + (last ? "+- " : ":- "), indent + (last ? "   " : ":  "));
        }
    }

    private List<String> scanDetails(Plan.Scan scan) {
        List<String> lines = new ArrayList<>(List.of("columns: " + scan.output()));
        List<Expression> paths = accesses.stream()
                .filter(access -> !(access instanceof Column) && scan.output().contains(Plans.root(access)))
                .toList();
        if (!paths.isEmpty()) {
            lines.add("paths: " + paths);
        }
        List<Expression> pushed = scan.source().usableFilters(scan);
        if (!pushed.isEmpty()) {
            lines.add("pushed filters: " + pushed);
        }
        return lines;
    }

    private static String title(Plan plan) {
        String name = plan.getClass().getSimpleName();
        return switch (plan) {
            case Plan.Scan scan -> name + " " + scan.source().describe();
            case Plan.Project project -> name + " " + named(project.definitions(), project.output());
            case Plan.Aggregate aggregate -> {
                List<String> all = named(aggregate.expressions(), aggregate.output());
                int keyCount = aggregate.keys().size();
                yield name + " " + all.subList(keyCount, all.size())
                        + (keyCount == 0 ? "" : " by " + all.subList(0, keyCount));
            }
            case Plan.Join join ->
                method(join) + " " + join.kind() + " on " + join.condition()
                        + (join.extremes() == null ? "" : " " + join.extremes());
            case Plan.Sort sort ->
                name + " " + sort.keys() + (sort.limit() == Long.MAX_VALUE ? "" : " top " + sort.limit());
            case Plan.Window window
            when window.limit() < Long.MAX_VALUE -> name + " " + window.calls() + " top " + window.limit();
            case Plan.Limit limit ->
                name + " " + (limit.to() == Long.MAX_VALUE ? "ALL" : Long.toString(limit.to() - limit.from()))
                        + (limit.from() == 0 ? "" : " offset " + limit.from());
            case Plan.Expand expand ->
                name + " " + expand.output() + " to " + expand.rows().size() + " rows";
            case Plan.Union _ -> name;
            default -> plan.expressions().isEmpty() ? name : name + " " + plan.expressions();
        };
    }

    private static List<String> named(List<Expression> definitions, List<Column> columns) {
        List<String> texts = new ArrayList<>();
        for (Expression definition : definitions) {
            Column column = columns.get(texts.size());
            String written = definition.toString();
            texts.add(definition == column || written.equals(column.name()) ? written : written + " AS " + column);
        }
        return texts;
    }

    private static String method(Plan.Join join) {
        JoinKeys keys = JoinKeys.of(join);
        if (!keys.left().isEmpty()) {
            return "HashJoin";
        }
        return keys.narrows() || !JoinKeys.alternatives(join).isEmpty() ? "IndexJoin" : "NestedLoopJoin";
    }
}
