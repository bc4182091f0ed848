package dev.varve.internal.sql.function;

import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.sql.expression.AggregateCall;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Kernel;
import dev.varve.internal.sql.expression.Lambda;
import dev.varve.internal.sql.expression.SortKey;
import dev.varve.internal.sql.expression.WindowFunction;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** One call of a function while it is being resolved: its arguments, and the checks and results that a definition needs. */
public final class Invocation {
    private final String name;
    private final List<Expression> arguments;
    private final Environment environment;
    private final Written written;

    /** What a query can write in a call beyond plain arguments. Calls that Varve composes have none of it. */
    public interface Written {
        Written PLAIN = new Written() {};

        /** The alias or column name of an argument, for the fields of {@code struct}. */
        default @Nullable String nameOf(int index) {
            return null;
        }

        /** How many parameters a lambda argument has; zero for any other argument. */
        default int lambdaArity(int index) {
            return 0;
        }

        default Lambda lambda(int index, List<DataType> parameterTypes) {
            throw new IllegalStateException("No lambda");
        }

        /** Whether the call says RESPECT NULLS. */
        default boolean respectsNulls() {
            return false;
        }

        /** Whether the call says IGNORE NULLS. */
        default boolean ignoresNulls() {
            return false;
        }

        default boolean isDistinct() {
            return false;
        }

        /** Whether the call has OVER. */
        default boolean hasWindow() {
            return false;
        }

        default List<SortKey> withinGroup() {
            return List.of();
        }

        /** Applies DISTINCT, FILTER and OVER. */
        default Expression aggregate(AggregateCall call) {
            return call;
        }

        /** Applies OVER. */
        default Expression window(
                WindowFunction function, DataType type, List<Expression> arguments, boolean usesFrame) {
            throw new IllegalStateException("No window");
        }
    }

    Invocation(String name, List<? extends Expression> arguments, Environment environment) {
        this(name, arguments, environment, Written.PLAIN);
    }

    public Invocation(String name, List<? extends Expression> arguments, Environment environment, Written written) {
        this.name = name;
        this.arguments = new ArrayList<>(arguments);
        this.environment = environment;
        this.written = written;
    }

    public static Definition definition(String name) {
        Definition definition = Functions.find(name);
        if (definition == null) {
            throw Functions.unknown(name);
        }
        return definition;
    }

    public Expression resolve() {
        Definition definition = definition(name);
        if (!definition.accepts(count())) {
            throw wrongCount();
        }
        return definition.binder().apply(this);
    }

    /** The name by which the function was called, in lower case. */
    public String name() {
        return name;
    }

    public Environment environment() {
        return environment;
    }

    public Written written() {
        return written;
    }

    public int count() {
        return arguments.size();
    }

    public List<Expression> arguments() {
        return List.copyOf(arguments);
    }

    public Expression argument(int index) {
        return arguments.get(index);
    }

    public DataType type(int index) {
        return arguments.get(index).type();
    }

    /** Supplies the argument at {@code index} if the call left it out. */
    public Invocation orDefault(int index, @Nullable Object value, DataType type) {
        if (count() == index) {
            arguments.add(Constant.of(value, type));
        }
        return this;
    }

    public Invocation set(int index, Expression argument) {
        arguments.set(index, argument);
        return this;
    }

    /** Casts an argument, whatever its type. */
    public Invocation cast(int index, DataType type) {
        return set(index, environment.cast(argument(index), type));
    }

    /** Coerces the arguments to these types in turn; the last type serves for any further arguments. */
    public Invocation as(DataType... types) {
        for (int i = 0; i < count(); i++) {
            coerce(i, types[Math.min(i, types.length - 1)]);
        }
        return this;
    }

    /** Casts an argument if Spark would do so silently, and refuses it otherwise. */
    public Invocation coerce(int index, DataType type) {
        return require(index, TypeRules.coerces(type(index), type), type.sql()).cast(index, type);
    }

    /** Takes only this type, or a bare NULL. */
    public Invocation expect(int index, DataType type) {
        return require(index, type(index).equals(type) || type(index) == VOID, type.sql())
                .cast(index, type);
    }

    /** Takes any number, and reads a string or bare NULL as a DOUBLE. Returns the type. */
    public DataType number(int index) {
        if (type(index) == STRING || type(index) == VOID) {
            cast(index, DOUBLE);
        }
        return require(index, type(index).isNumeric(), "a number").type(index);
    }

    public ArrayType array(int index) {
        if (type(index) == VOID) {
            cast(index, new ArrayType(VOID));
        }
        return (ArrayType)
                require(index, type(index) instanceof ArrayType, "an ARRAY").type(index);
    }

    public MapType map(int index) {
        return (MapType) require(index, type(index) instanceof MapType, "a MAP").type(index);
    }

    public Invocation orderable(int index) {
        if (!type(index).isOrderable()) {
            throw mismatch("INVALID_ORDERING_TYPE", TypeRules.notOrderable(argument(index)));
        }
        return this;
    }

    /** Casts the arguments at these positions, or all of them if none is given, to their common type. */
    public DataType unify(int... positions) {
        int[] chosen = positions.length == 0 ? Rows.range(0, count()) : positions;
        List<DataType> types = new ArrayList<>();
        for (int index : chosen) {
            types.add(type(index));
        }
        DataType common = TypeRules.common(types);
        if (common == null) {
            String listed = types.stream().map(DataType::sql).distinct().collect(Collectors.joining(", "));
            throw mismatch("DATA_DIFF_TYPES", "the types " + listed + " have none in common. Cast them to one type.");
        }
        for (int index : chosen) {
            cast(index, common);
        }
        return common;
    }

    public Invocation require(int index, boolean holds, String expected) {
        if (!holds) {
            throw mismatch(
                    "UNEXPECTED_INPUT_TYPE",
                    "argument " + (index + 1) + " must be " + expected + ", but " + argument(index) + " is "
                            + type(index).sql() + "."
                            + (type(index) == VARIANT ? " Cast the variant with :: to the type that it holds." : ""));
        }
        return this;
    }

    /** The boxed value of an argument that must be the same for every row. */
    public @Nullable Object constant(int index) {
        if (!Constant.isClosed(argument(index)) || !argument(index).isDeterministic()) {
            throw mismatch("NON_FOLDABLE_INPUT", "argument " + (index + 1) + " must be a constant.");
        }
        return Constant.evaluate(argument(index)).value();
    }

    /** Resolves a lambda argument for parameters of these types. It may name only the first {@code required}. */
    public Lambda lambda(int index, int required, DataType... parameterTypes) {
        int arity = written.lambdaArity(index);
        if (arity < required || arity > parameterTypes.length) {
            throw new VarveException(
                    "INVALID_LAMBDA_FUNCTION_CALL.NUM_ARGS_MISMATCH",
                    "Argument " + (index + 1) + " of " + name + " must be a lambda of " + required + " parameters: "
                            + definition(name).usage() + ".");
        }
        Lambda lambda = written.lambda(index, List.of(parameterTypes));
        arguments.set(index, lambda);
        return lambda;
    }

    /** A {@code DATATYPE_MISMATCH} with the given second part. */
    public VarveException mismatch(String kind, String problem) {
        return new VarveException("DATATYPE_MISMATCH." + kind, "In `" + name + "`: " + problem);
    }

    public VarveException wrongCount() {
        return new VarveException(
                "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                "`" + name + "` was given " + count() + " arguments. Call it as "
                        + definition(name).usage() + ".");
    }

    /** The call, over the arguments as they now stand. */
    public Expression returns(DataType type, Kernel kernel) {
        return returns(type, Call.Manner.PLAIN, kernel);
    }

    public Expression returns(DataType type, Call.Manner manner, Kernel kernel) {
        return Constant.fold(new Call(name, arguments(), type, kernel, manner));
    }

    /** The call, computed a row at a time on boxed values, and NULL where any argument is. For what is not hot. */
    public Expression boxed(DataType type, Function<Object[], @Nullable Object> function) {
        return returns(type, Kernels.boxed(Expression.types(arguments), type, function));
    }

    /** Another function's call, to build this one from. */
    public Expression call(String function, Expression... operands) {
        return environment.call(function, operands);
    }

    /** An aggregate of the operands, under this call's DISTINCT, FILTER and OVER. */
    public Expression aggregate(AggregateFunction function, Expression... operands) {
        return written.aggregate(new AggregateCall(function, operands));
    }
}
