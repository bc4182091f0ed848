package dev.varve.internal.sql.bind;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.INT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.expression.WindowCall;
import dev.varve.internal.sql.expression.WindowCall.Bound.Kind;
import dev.varve.internal.sql.expression.WindowFunction;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.TypeRules;
import dev.varve.internal.sql.function.window.FramedAggregate;
import dev.varve.internal.sql.plan.Lists;
import java.util.List;

/** Resolves an OVER clause. */
final class WindowBinder {
    private final ExpressionBinder binder;
    private final Node.WindowSpecification window;

    WindowBinder(ExpressionBinder binder, Node.WindowSpecification written) {
        this.binder = binder;
        Node.WindowSpecification resolved = written;
        for (int hops = 0; resolved.name() != null; hops++) {
            String name = resolved.name();
            resolved = binder.windows.get(name);
            if (resolved == null || hops > binder.windows.size()) {
                throw new VarveException("MISSING_WINDOW_SPECIFICATION", "No WINDOW clause defines `" + name + "`.");
            }
        }
        window = resolved;
    }

    Expression bind(String name, WindowFunction function, DataType type, List<Expression> operands, boolean usesFrame) {
        List<Expression> partitionBy = Lists.map(window.partitionBy(), binder::bind);
        for (Expression key : partitionBy) {
            if (!key.type().isOrderable()) {
                throw new VarveException("EXPRESSION_TYPE_IS_NOT_ORDERABLE", TypeRules.notOrderable(key));
            }
        }
        List<SortKey> orderBy =
                Lists.map(window.orderBy(), key -> SelectBinder.sortKey(key, binder.bind(key.operand())));
        if (orderBy.isEmpty() && !(function instanceof FramedAggregate)) {
            throw new VarveException(
                    "WINDOW_FUNCTION_FRAME_NOT_ORDERED", "`" + name + "` needs an ORDER BY inside OVER (...).");
        }
        Node.Frame written = usesFrame ? window.frame() : null;
        WindowCall.Frame frame = written == null
                ? new WindowCall.Frame(WindowCall.Bound.PARTITION, WindowCall.Bound.PEERS)
                : frame(written, orderBy);
        return new WindowCall(name, function, type, operands, partitionBy, orderBy, frame);
    }

    private WindowCall.Frame frame(Node.Frame written, List<SortKey> orderBy) {
        WindowCall.Bound start = bound(written.start(), written.countsRows(), orderBy);
        WindowCall.Bound end = bound(written.end(), written.countsRows(), orderBy);
        boolean endless = (start.kind() == Kind.PARTITION && written.start().direction() > 0)
                || (end.kind() == Kind.PARTITION && written.end().direction() < 0);
        if (endless || (start.kind() == Kind.ROWS && end.kind() == Kind.ROWS && start.rows() > end.rows())) {
            throw invalid("SPECIFIED_WINDOW_FRAME_WRONG_COMPARISON", "The frame starts after it ends.");
        }
        return new WindowCall.Frame(start, end);
    }

    private WindowCall.Bound bound(Node.Bound bound, boolean countsRows, List<SortKey> orderBy) {
        Node written = bound.distance();
        if (written == null && bound.direction() != 0) {
            return WindowCall.Bound.PARTITION;
        }
        Constant distance = written == null ? Constant.ofInt(0) : binder.constant(written);
        if (distance == null || distance.isNull() || (countsRows && distance.type() != INT)) {
            throw invalid(
                    "SPECIFIED_WINDOW_FRAME_WITHOUT_FOLDABLE",
                    "A frame's distance must be a constant, and for ROWS an INT.");
        }
        if (countsRows) {
            return new WindowCall.Bound(
                    Kind.ROWS, bound.direction() * distance.vector().asLongs().get(0), Constant.NULL);
        }
        if (orderBy.isEmpty() || (written != null && orderBy.size() > 1)) {
            throw invalid(
                    orderBy.isEmpty() ? "RANGE_FRAME_WITHOUT_ORDER" : "RANGE_FRAME_MULTI_ORDER",
                    "A RANGE frame needs one ORDER BY key.");
        }
        if (written == null) {
            return WindowCall.Bound.PEERS;
        }
        Expression key = orderBy.getFirst().expression();
        boolean fits = key.type().isNumeric()
                ? distance.type().isNumeric()
                : (key.type() == DATE && distance.type() == INT)
                        || ((key.type().isDatetime() || key.type() instanceof IntervalType)
                                && distance.type() instanceof IntervalType);
        if (!fits) {
            throw invalid(
                    "RANGE_FRAME_INVALID_TYPE",
                    "A distance of " + distance.type().sql() + " does not suit a key of "
                            + key.type().sql() + ".");
        }
        Environment environment = binder.environment;
        boolean adds = (bound.direction() > 0) != orderBy.getFirst().descending();
        // Integers are widened, and decimals left wide, so that a bound past the key's own range is no overflow.
        Expression step = key.type().isIntegral() ? environment.cast(distance, BIGINT) : distance;
        Expression value = environment.call(adds ? "+" : "-", key, step);
        if (key.type() instanceof DecimalType decimal) {
            int precision = decimal.isShort() ? DecimalType.MAX_SHORT_PRECISION : DecimalType.MAX_PRECISION;
            value = environment.cast(value, new DecimalType(precision, decimal.scale()));
        } else if (!key.type().isIntegral()) {
            value = environment.cast(value, key.type());
        }
        return new WindowCall.Bound(Kind.VALUE, 0, value);
    }

    private static VarveException invalid(String kind, String problem) {
        return new VarveException("DATATYPE_MISMATCH." + kind, problem);
    }
}
