package dev.varve.internal.sql.source;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.parquet.read.skip.ScanPredicate.UNKNOWN;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.parquet.read.ScanOptions;
import dev.varve.internal.parquet.read.ScanRequest;
import dev.varve.internal.parquet.read.column.ScanMetrics;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.internal.parquet.read.skip.ScanPredicate.Operator;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.expression.GetField;
import dev.varve.internal.sql.function.core.LikePattern;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.runtime.Settings;
import dev.varve.variant.VariantPath;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Translates a scan's filters into the predicate that files, row groups and pages are skipped by. */
public final class ScanPredicates {

    private final Plan.Scan scan;

    private ScanPredicates(Plan.Scan scan) {
        this.scan = scan;
    }

    /** Null if no filter can be used. */
    public static @Nullable ScanPredicate of(Plan.Scan scan) {
        List<ScanPredicate> terms = Lists.map(scan.filters(), new ScanPredicates(scan)::translate);
        terms.removeIf(UNKNOWN::equals);
        return terms.isEmpty() ? null : new ScanPredicate.And(terms);
    }

    static List<Expression> usable(Plan.Scan scan) {
        return scan.filters().stream()
                .filter(filter -> !UNKNOWN.equals(new ScanPredicates(scan).translate(filter)))
                .toList();
    }

    /** The request for a scan, whose metrics EXPLAIN ANALYZE will print. */
    static ScanRequest request(
            Plan.Scan scan, int[] columns, boolean rowIdentity, int leastMorsels, Execution execution) {
        Settings settings = execution.settings();
        ScanMetrics metrics = new ScanMetrics();
        if (execution.isMeasured()) {
            execution.counters(scan).details = () -> ScanReport.lines(metrics);
        }
        ScanOptions options = new ScanOptions(settings.isOn(Settings.CACHE), settings.isOn(Settings.SKIPPING));
        return new ScanRequest(columns, of(scan), rowIdentity, leastMorsels, options, metrics);
    }

    private ScanPredicate translate(Expression condition) {
        if (!(condition instanceof Call call) || call.children().isEmpty()) {
            Operand flag = operand(condition);
            return flag == null ? UNKNOWN : new ScanPredicate.Comparison(flag, Operator.EQUAL, true);
        }
        return switch (call.name()) {
            case "and" -> new ScanPredicate.And(Lists.map(call.children(), this::translate));
            case "or" -> new ScanPredicate.Or(Lists.map(call.children(), this::translate));
            case "not" -> not(translate(call.argument(0)));
            default -> {
                Operand operand = operand(call.argument(0));
                List<Object> literals = new ArrayList<>();
                for (Expression other :
                        call.children().subList(1, call.children().size())) {
                    Object value = other instanceof Constant constant && isExact(constant) ? constant.value() : null;
                    if (value == null) {
                        yield UNKNOWN;
                    }
                    literals.add(value);
                }
                yield operand == null ? UNKNOWN : test(call.name(), operand, literals);
            }
        };
    }

    /** Boxing would change a STRING that is not UTF-8. */
    private static boolean isExact(Constant constant) {
        return !constant.type().isNested()
                && !(constant.type() == STRING && constant.value() instanceof String text && text.indexOf(0xFFFD) >= 0);
    }

    private static ScanPredicate test(String name, Operand operand, List<Object> literals) {
        return name.equals("like") && literals.size() == 1
                ? like(operand, (String) literals.get(0))
                : ScanPredicate.test(name, operand, literals);
    }

    /** Unless the pattern is only a prefix, the rest of it stays unknown, so that NOT skips nothing by the prefix. */
    private static ScanPredicate like(Operand operand, String pattern) {
        String prefix;
        try {
            prefix = new LikePattern(pattern, '\\').prefix();
        } catch (VarveException forARowThatGetsThere) {
            return UNKNOWN;
        }
        ScanPredicate starts = new ScanPredicate.StartsWith(operand, prefix);
        return prefix.isEmpty()
                ? UNKNOWN
                : pattern.equals(prefix + "%") ? starts : new ScanPredicate.And(List.of(starts, UNKNOWN));
    }

    private static ScanPredicate not(ScanPredicate term) {
        return UNKNOWN.equals(term) ? UNKNOWN : new ScanPredicate.Not(term);
    }

    private @Nullable Operand operand(Expression expression) {
        Expression at = expression;
        // A wider integer has the same values, so a column's statistics serve it as they are.
        if (at instanceof Cast cast
                && cast.type().isIntegral()
                && CastRules.keepsValues(cast.operand().type(), cast.type())) {
            at = cast.operand();
        }
        DataType type = at.type();
        VariantPath path = VariantPath.ROOT;
        if (at instanceof Extract extract) {
            path = extract.path();
            at = extract.source();
        }
        List<Integer> fields = new ArrayList<>();
        for (; at instanceof GetField field; at = field.struct()) {
            fields.addFirst(field.index());
        }
        int position = at instanceof Column column ? scan.output().indexOf(column) : -1;
        return position < 0 || scan.positions()[position] >= scan.source().visibleColumns()
                ? null
                : new Operand(scan.positions()[position], fields, path, type);
    }
}
