package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Call.Manner;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Kernel;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** AND, OR, NOT and the conditionals. A later argument is evaluated only for the rows that the earlier ones leave open. */
public final class Logic extends Family {
    private static final Kernel NOT = Kernels.longs(value -> value ^ 1);

    public Logic() {
        super("Comparisons and logic");
        define("and|or(condition...)", "Three-valued AND and OR.", call -> {
            requireConditions(call);
            return Constant.fold(connect(call.name(), call.arguments()));
        });
        define(
                "not(condition)",
                "The opposite; NULL for NULL.",
                call -> call.coerce(0, BOOLEAN).returns(BOOLEAN, NOT));
        define("case(condition, result[, more...])", "CASE WHEN ... THEN ... ELSE ... END.", Logic::choose);
        define("if(condition, whenTrue, otherwise)", "One of two values.", Logic::choose);
        define("coalesce(value...)", "The first value that is not NULL.", Logic::coalesce);
        define("nvl|ifnull(value, fallback)", "The value, or the fallback if it is NULL.", Logic::coalesce);
        define(
                "nvl2(test, ifPresent, ifNull)",
                "One of two values, by whether the test is NULL.",
                call -> call.call("if", call.call("isnotnull", call.argument(0)), call.argument(1), call.argument(2)));
        define(
                "nullif(value, other)",
                "NULL if the two are equal, otherwise the value.",
                call -> call.call(
                        "if", call.call("=", call.argument(0), call.argument(1)), Constant.NULL, call.argument(0)));
    }

    /** The conjunction of BOOLEAN expressions; TRUE if there are none. */
    public static Expression all(List<Expression> conditions) {
        return conditions.isEmpty() ? Constant.TRUE : connect("and", conditions);
    }

    /** The operands of an AND, at any depth, without those that are TRUE. */
    public static List<Expression> conjuncts(Expression condition) {
        List<Expression> parts = new ArrayList<>();
        if (Call.is(condition, "and")) {
            for (Expression operand : condition.children()) {
                parts.addAll(conjuncts(operand));
            }
        } else if (!condition.equals(Constant.TRUE)) {
            parts.add(condition);
        }
        return parts;
    }

    /** The operands of an OR, at any depth. */
    public static List<Expression> disjuncts(Expression condition) {
        return Call.is(condition, "or")
                ? condition.children().stream()
                        .flatMap(operand -> disjuncts(operand).stream())
                        .toList()
                : List.of(condition);
    }

    /** Whether a condition is false or NULL. */
    public static Expression isNotTrue(Expression condition) {
        return new Call("not", List.of(Comparisons.allSame(List.of(condition), List.of(Constant.TRUE))), BOOLEAN, NOT);
    }

    private static void requireConditions(Invocation call) {
        for (int i = 0; i < call.count(); i++) {
            if (call.type(i) != BOOLEAN && call.type(i) != VOID && call.type(i) != STRING) {
                throw call.mismatch(
                        "BINARY_OP_DIFF_TYPES",
                        call.argument(i) + " is " + call.type(i).sql() + ", not BOOLEAN. Compare it, or cast it.");
            }
            call.cast(i, BOOLEAN);
        }
    }

    private static Expression connect(String name, List<Expression> conditions) {
        long deciding = name.equals("or") ? 1 : 0;
        return conditions.size() == 1
                ? conditions.getFirst()
                : new Call(name, conditions, BOOLEAN, arguments -> connect(arguments, deciding), Manner.CONDITIONAL);
    }

    private static Vector connect(Arguments arguments, long deciding) {
        int size = arguments.size();
        long[] results = new long[size];
        Arrays.fill(results, deciding);
        boolean[] unknown = new boolean[size];
        boolean anyNull = false;
        int[] open = Selections.all(size);
        for (int i = 0; i < arguments.count() && open.length > 0; i++) {
            LongVector operand = arguments.get(i, open).asLongs();
            anyNull |= operand.nulls() != null;
            int[] still = new int[open.length];
            int count = 0;
            for (int at = 0; at < open.length; at++) {
                boolean isNull = operand.isNull(at);
                unknown[open[at]] |= isNull;
                still[count] = open[at];
                count += isNull ? 1 : (int) (operand.get(at) ^ deciding);
            }
            open = Rows.trim(still, count);
        }
        boolean[] nulls = anyNull ? new boolean[size] : null;
        for (int row : open) {
            results[row] = deciding ^ 1;
            if (nulls != null) {
                nulls[row] = unknown[row];
            }
        }
        return new LongVector(size, results, nulls);
    }

    private static Expression choose(Invocation call) {
        call.orDefault(call.count() & ~1, null, VOID);
        int last = call.count() - 1;
        int[] results = new int[last / 2 + 1];
        for (int i = 0; i < results.length; i++) {
            results[i] = Math.min(2 * i + 1, last);
            if (2 * i < last) {
                call.expect(2 * i, BOOLEAN);
            }
        }
        DataType type = call.unify(results);
        Vector fallback = call.argument(last) instanceof Constant constant ? constant.vector() : null;
        return call.returns(type, Manner.CONDITIONAL, arguments -> {
            Branches branches = new Branches(arguments.size(), fallback);
            for (int i = 0; i < last && branches.open.length > 0; i += 2) {
                int[] passed = branches.openAt(arguments.whereTrue(i, branches.open));
                if (passed.length == arguments.size()) {
                    return arguments.get(i + 1);
                } else if (passed.length > 0 && fallback != null && i + 2 == last) {
                    // Nothing asks which rows are left, since they have the fallback.
                    branches.give(passed, arguments.get(i + 1, passed));
                } else if (passed.length > 0) {
                    branches.settle(passed, arguments.get(i + 1, passed));
                }
            }
            return fallback != null ? branches.combine(type) : branches.finish(arguments, last, type);
        });
    }

    private static Expression coalesce(Invocation call) {
        DataType type = call.unify();
        return call.returns(type, Manner.CONDITIONAL, arguments -> {
            Branches branches = new Branches(arguments.size());
            for (int i = 0; i < arguments.count() - 1 && branches.open.length > 0; i++) {
                Vector values = arguments.get(i, branches.open);
                int[] present = Rows.where(Nulls.copy(values.nulls(), values.size()), values.size(), false);
                if (present.length > 0) {
                    branches.settle(
                            branches.openAt(present), present.length == values.size() ? values : values.take(present));
                }
            }
            return branches.finish(arguments, arguments.count() - 1, type);
        });
    }
}
