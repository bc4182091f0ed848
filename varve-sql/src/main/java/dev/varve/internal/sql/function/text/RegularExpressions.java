package dev.varve.internal.sql.function.text;

import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Lambda;
import dev.varve.internal.sql.function.Compiled;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.core.Needle;
import dev.varve.internal.sql.function.core.Patterns;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Objects;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The functions of Java regular expressions. */
public final class RegularExpressions extends Family {
    private interface Use {
        @Nullable
        Object of(Matcher matcher, String text, Arguments arguments, int row);
    }

    public RegularExpressions() {
        super("Strings");
        define(
                "regexp_extract(str, regexp[, group])",
                "A group of the first match, or an empty string.",
                call -> matching(
                        call.orDefault(2, 1, INT).as(STRING, STRING, INT),
                        STRING,
                        (matcher, text, arguments, row) -> matcher.find() ? group(matcher, arguments, row) : ""));
        define(
                "regexp_extract_all(str, regexp[, group])",
                "A group of every match.",
                call -> matching(
                        call.orDefault(2, 1, INT).as(STRING, STRING, INT),
                        new ArrayType(STRING),
                        (matcher, text, arguments, row) -> {
                            List<String> groups = new ArrayList<>();
                            while (matcher.find()) {
                                groups.add(group(matcher, arguments, row));
                            }
                            return groups;
                        }));
        define(
                "regexp_replace(str, regexp, replacement[, position])",
                "With every match replaced; $1 is its first group.",
                call -> matching(
                        call.orDefault(3, 1, INT).as(STRING, STRING, STRING, INT),
                        STRING,
                        RegularExpressions::replace));
        define(
                "regexp_count(str, regexp)",
                "The number of matches.",
                call -> matching(
                        call.as(STRING),
                        INT,
                        (matcher, text, arguments, row) -> matcher.results().count()));
        define(
                "regexp_substr(str, regexp)",
                "The first match, or NULL.",
                call -> matching(
                        call.as(STRING),
                        STRING,
                        (matcher, text, arguments, row) ->
                                matcher.find() && !matcher.group().isEmpty() ? matcher.group() : null));
        define(
                "regexp_instr(str, regexp[, group])",
                "Where the first match starts, from 1; or 0.",
                call -> matching(
                        call.as(STRING, STRING, INT),
                        INT,
                        (matcher, text, arguments, row) -> matcher.find() ? matcher.start() + 1 : 0));
        define("split(str, regexp[, limit])", "The parts between the matches.", RegularExpressions::split);
        define(
                "str_to_map(str[, pairDelimiter[, keyDelimiter]])",
                "A map from text such as 'a:1,b:2'.",
                RegularExpressions::toMap);
    }

    private static Expression matching(Invocation call, DataType type, Use use) {
        var patterns = Compiled.ofText(call.argument(1), Patterns::compile);
        return call.returns(type, arguments -> {
            BytesVector texts = arguments.bytes(0);
            IntFunction<Pattern> pattern = patterns.apply(arguments.get(1));
            IdentityHashMap<Pattern, Matcher> matchers = new IdentityHashMap<>();
            return Kernels.eachRow(arguments, VectorBuilder.of(type, texts.size()), (row, out) -> {
                String text = texts.string(row);
                Matcher matcher = matchers.computeIfAbsent(pattern.apply(row), each -> each.matcher(""));
                Values.append(out, use.of(matcher.reset(text), text, arguments, row), type);
            });
        });
    }

    private static String group(Matcher matcher, Arguments arguments, int row) {
        long group = arguments.longs(2).get(row);
        if (group < 0 || group > matcher.groupCount()) {
            throw new VarveException(
                    "INVALID_PARAMETER_VALUE.REGEX_GROUP_INDEX",
                    "The pattern has no group " + group + ". Choose one from 0, the whole match, to "
                            + matcher.groupCount() + ".");
        }
        return Objects.requireNonNullElse(matcher.group((int) group), "");
    }

    private static String replace(Matcher matcher, String text, Arguments arguments, int row) {
        long from = arguments.longs(3).get(row) - 1;
        if (from != 0 && (from < 0 || from >= text.length())) {
            return text;
        }
        String replacement = arguments.bytes(2).string(row);
        try {
            StringBuilder out = new StringBuilder();
            for (matcher.region((int) from, text.length()); matcher.find(); ) {
                matcher.appendReplacement(out, replacement);
            }
            return matcher.appendTail(out).toString();
        } catch (IllegalArgumentException | IndexOutOfBoundsException invalid) {
            throw new VarveException(
                    "INVALID_REGEXP_REPLACE",
                    "The replacement '" + replacement + "' is not valid: " + invalid.getMessage() + ".");
        }
    }

    private static Expression split(Invocation call) {
        call.orDefault(2, -1, INT).as(STRING, STRING, INT);
        ArrayType type = new ArrayType(STRING);
        if (call.argument(1) instanceof Constant pattern
                && pattern.value() instanceof String written
                && written.matches("([^\\\\^$.|?*+()\\[\\]{}]|\\\\\\p{Punct})+")) {
            Needle delimiter = new Needle(written.replaceAll("\\\\(.)", "$1").getBytes(UTF_8));
            return call.returns(type, arguments -> Slices.split(delimiter, arguments));
        }
        return matching(call, type, (matcher, text, arguments, row) -> {
            int limit = (int) arguments.longs(2).get(row);
            // An empty pattern gives the characters, with no empty part after the last.
            boolean empty = matcher.pattern().pattern().isEmpty() && !text.isEmpty();
            List<String> parts = List.of(matcher.pattern().split(text, limit > 0 ? limit : -1));
            return empty && parts.getLast().isEmpty() ? parts.subList(0, parts.size() - 1) : parts;
        });
    }

    private static Expression toMap(Invocation call) {
        call.orDefault(1, ",", STRING).orDefault(2, ":", STRING).as(STRING);
        Column pair = new Column("pair", STRING);
        List<Expression> operands = List.of(
                call.call("split", call.argument(0), call.argument(1)),
                new Lambda(List.of(pair), call.call("split", pair, call.argument(2), Constant.ofInt(2))),
                call.argument(2));
        return Constant.fold(call.call(
                "map_from_entries",
                new Call("split_pairs", operands, new ArrayType(new MapType(STRING, STRING).entry()), arguments -> {
                    ArrayVector texts = arguments.arrays(0);
                    ArrayVector pairs = texts.withNulls(
                                    Nulls.union(texts.nulls(), arguments.get(2).nulls(), texts.size()))
                            .compact();
                    ArrayVector halves =
                            arguments.call(1, pairs.owners(), pairs.elements()).asArrays();
                    int[] keys = new int[halves.size()];
                    int[] values = new int[keys.length];
                    Arrays.setAll(keys, halves::start);
                    Arrays.setAll(values, i -> halves.length(i) > 1 ? halves.start(i) + 1 : -1);
                    return pairs.withElements(StructVector.of(
                            halves.elements().take(keys), Kernels.takeOrNull(halves.elements(), values, STRING)));
                })));
    }
}
