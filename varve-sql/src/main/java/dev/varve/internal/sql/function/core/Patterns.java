package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Compiled;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;

/** LIKE and its kin. */
public final class Patterns extends Family {
    public Patterns() {
        super("Strings");
        define(
                "like(str, pattern[, escape])",
                "Matches a pattern in which % is any text and _ any character.",
                Patterns::like);
        define("ilike(str, pattern[, escape])", "LIKE without regard to letter case.", call -> {
            call.as(STRING).set(0, call.call("lower", call.argument(0))).set(1, call.call("lower", call.argument(1)));
            return call.environment().call("like", call.arguments());
        });
        define(
                "rlike|regexp|regexp_like(str, regexp)",
                "Whether a Java regular expression is found.",
                Patterns::regexp);
    }

    public static Pattern compile(String regexp) {
        try {
            return Pattern.compile(regexp);
        } catch (PatternSyntaxException invalid) {
            throw new VarveException(
                    "INVALID_PARAMETER_VALUE.PATTERN",
                    "'" + regexp + "' is not a regular expression: " + invalid.getDescription() + ".");
        }
    }

    private static Expression like(Invocation call) {
        call.as(STRING);
        String escape = call.count() > 2 ? (String) call.constant(2) : "\\";
        if (escape == null || escape.codePointCount(0, escape.length()) != 1) {
            throw new VarveException("INVALID_ESC", "The escape of LIKE must be exactly one character.");
        }
        var patterns = Compiled.ofText(call.argument(1), text -> new LikePattern(text, escape.codePointAt(0)));
        return call.returns(BOOLEAN, arguments -> {
            BytesVector texts = arguments.bytes(0);
            IntFunction<LikePattern> pattern = patterns.apply(arguments.get(1));
            boolean[] nulls = arguments.nulls();
            long[] results = new long[arguments.size()];
            for (int row = 0; row < results.length; row++) {
                if ((nulls == null || !nulls[row])
                        && pattern.apply(row).matches(texts.data(), texts.start(row), texts.end(row))) {
                    results[row] = 1;
                }
            }
            return new LongVector(results.length, results, nulls);
        });
    }

    private static Expression regexp(Invocation call) {
        var patterns = Compiled.ofText(call.as(STRING).argument(1), RegexSearch::new);
        return call.returns(BOOLEAN, arguments -> {
            BytesVector texts = arguments.bytes(0);
            IntFunction<RegexSearch> pattern = patterns.apply(arguments.get(1));
            return Kernels.eachRow(
                    arguments,
                    new LongBuilder(arguments.size()),
                    (row, out) -> out.appendBoolean(pattern.apply(row).isFound(texts, row)));
        });
    }
}
