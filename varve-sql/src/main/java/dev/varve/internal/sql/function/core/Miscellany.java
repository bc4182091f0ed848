package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Kernel;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.parse.Parsing;
import java.nio.ByteBuffer;
import java.security.NoSuchAlgorithmException;
import java.security.SecureRandom;
import java.util.Arrays;
import java.util.SplittableRandom;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;

/** Types, errors, chance and the session. */
public final class Miscellany extends Family {
    public Miscellany() {
        super("Other");
        define(
                "typeof(value)",
                "The name of the value's type.",
                call -> Constant.of(ValueText.typeName(call.type(0)), STRING));
        define(
                "boolean|tinyint|smallint|int|bigint|float|double|decimal|string|binary|date|timestamp(value)",
                "A cast to that type.",
                call -> {
                    DataType type = Parsing.type(call.name());
                    if (!CastRules.canCast(call.type(0), type)) {
                        throw call.mismatch(
                                "CAST_WITHOUT_SUGGESTION",
                                call.type(0).sql() + " cannot be cast to " + type.sql() + ".");
                    }
                    return call.cast(0, type).argument(0);
                });
        define(
                "nullifzero(number)",
                "NULL instead of zero.",
                call -> call.call("nullif", call.argument(0), Constant.ofInt(0)));
        define(
                "zeroifnull(number)",
                "Zero instead of NULL.",
                call -> call.call("coalesce", call.argument(0), Constant.ofInt(0)));
        define(
                "raise_error(message)",
                "Fails the statement.",
                call -> call.as(STRING).boxed(VOID, values -> {
                    throw new VarveException("USER_RAISED_EXCEPTION", (String) values[0]);
                }));
        define(
                "assert_true(condition[, message])",
                "NULL if the condition is true; otherwise fails the statement.",
                call -> {
                    call.orDefault(1, call.argument(0) + " is not true.", STRING);
                    return call.call("if", call.argument(0), Constant.NULL, call.call("raise_error", call.argument(1)));
                });
        define(
                "rand|random|randn([seed])",
                "A random number from 0 to 1, or normally distributed. A seed does not repeat Spark's numbers.",
                Miscellany::random);
        define("uuid()", "A random UUID.", call -> call.returns(STRING, Call.Manner.RANDOM, new RandomUuids()));
        define("monotonically_increasing_id()", "A number that no other row of the statement gets.", call -> {
            AtomicLong next = new AtomicLong();
            return call.returns(BIGINT, Call.Manner.RANDOM, arguments -> {
                long first = next.getAndAdd(arguments.size());
                return LongVector.of(
                        LongStream.range(first, first + arguments.size()).toArray());
            });
        });
        define(
                "current_schema|current_database()",
                "The current schema.",
                call -> Constant.of(call.environment().schema(), STRING));
        define("current_catalog()", "Always spark_catalog.", call -> Constant.of("spark_catalog", STRING));
        define(
                "current_user|session_user|user()",
                "The name of the process's user.",
                call -> Constant.of(System.getProperty("user.name"), STRING));
    }

    /** Each call has a kernel of its own, by which two of them are told apart. */
    private static final class RandomUuids implements Kernel {
        @Override
        public Vector apply(Arguments arguments) {
            ByteBuffer random = ByteBuffer.allocate(2 * Long.BYTES * arguments.size());
            generator().nextBytes(random.array());
            return Kernels.eachRow(arguments, new BytesBuilder(arguments.size()), (row, out) -> {
                long version4 = (random.getLong() & ~0xF000L) | 0x4000L;
                long variant2 = random.getLong() >>> 2 | Long.MIN_VALUE;
                out.append(new UUID(version4, variant2).toString());
            });
        }

        /** The default generator is several times as slow, and all threads share its lock. */
        private static SecureRandom generator() {
            try {
                return SecureRandom.getInstance("DRBG");
            } catch (NoSuchAlgorithmException e) {
                throw new IllegalStateException(e);
            }
        }
    }

    private static Expression random(Invocation call) {
        boolean normal = call.name().equals("randn");
        SplittableRandom source = call.count() > 0 && call.as(BIGINT).constant(0) instanceof Long seed
                ? new SplittableRandom(seed)
                : new SplittableRandom();
        return call.returns(DOUBLE, Call.Manner.RANDOM, arguments -> {
            SplittableRandom own;
            synchronized (source) {
                own = source.split();
            }
            double[] values = new double[arguments.size()];
            Arrays.setAll(values, row -> normal ? own.nextGaussian() : own.nextDouble());
            return new DoubleVector(values.length, values, null);
        });
    }
}
