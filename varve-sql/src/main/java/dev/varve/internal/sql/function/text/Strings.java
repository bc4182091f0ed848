package dev.varve.internal.sql.function.text;

import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.core.Needle;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.function.IntFunction;

/** The common string functions, which work on UTF-8 bytes. */
public final class Strings extends Family {
    public Strings() {
        super("Strings");
        define(
                "length|len|char_length|character_length(str)",
                "The number of characters, or of bytes in a BINARY.",
                call -> length(call, call.type(0) != BINARY, 1));
        define("octet_length(str)", "The number of bytes.", call -> length(call, false, 1));
        define("bit_length(str)", "The number of bits.", call -> length(call, false, Byte.SIZE));
        define("upper|ucase(str)", "In capitals.", call -> changeCase(call, true));
        define("lower|lcase(str)", "In small letters.", call -> changeCase(call, false));
        define("concat([value...])", "Strings, binary values or arrays, joined; also written ||.", Strings::concat);
        define(
                "concat_ws(separator[, value...])",
                "Strings and arrays of strings joined by a separator, without NULLs.",
                Strings::concatWith);
        define(
                "contains|startswith|endswith(str, part)",
                "Whether the part is in the string, or at its start or end.",
                Strings::has);
        define(
                "instr(str, part)",
                "Where the part first is, from 1; or 0.",
                call -> call.call("locate", call.argument(1), call.argument(0)));
        define(
                "locate|position(part, str[, from])",
                "Where the part first is, from a position on; or 0.",
                Strings::locate);
        define("replace(str, search[, replacement])", "With every occurrence replaced.", Strings::replace);
    }

    private static Expression length(Invocation call, boolean characters, int factor) {
        return call.as(call.type(0) == BINARY ? BINARY : STRING).returns(INT, arguments -> {
            BytesVector texts = arguments.bytes(0);
            long[] lengths = new long[texts.size()];
            for (int row = 0; row < lengths.length; row++) {
                lengths[row] = characters
                        ? Characters.count(texts.data(), texts.start(row), texts.end(row))
                        : (long) factor * texts.length(row);
            }
            return new LongVector(lengths.length, lengths, texts.nulls());
        });
    }

    private static Expression changeCase(Invocation call, boolean upper) {
        LetterCase letters = new LetterCase(upper);
        return call.as(STRING).returns(STRING, arguments -> letters.change(arguments.bytes(0)));
    }

    private static Expression concat(Invocation call) {
        List<DataType> types = Expression.types(call.arguments());
        if (types.stream().anyMatch(DataType::isNested)) {
            call.unify();
            call.array(0);
            return call.call("flatten", call.environment().call("array", call.arguments()));
        }
        DataType type = !types.isEmpty() && Collections.frequency(types, BINARY) == types.size() ? BINARY : STRING;
        return call.as(type).returns(type, arguments -> {
            BytesVector[] parts = new BytesVector[arguments.count()];
            Arrays.setAll(parts, arguments::bytes);
            return Kernels.eachRow(arguments, new BytesBuilder(arguments.size()), (row, out) -> {
                for (BytesVector part : parts) {
                    out.write(part.data(), part.start(row), part.length(row));
                }
                out.endValue();
            });
        });
    }

    private static Expression concatWith(Invocation call) {
        if (call.arguments().stream().noneMatch(argument -> argument.type() instanceof ArrayType)) {
            return call.as(STRING).returns(STRING, Strings::joinPresent);
        }
        List<Expression> lists = new ArrayList<>();
        DataType strings = new ArrayType(STRING);
        for (int i = 1; i < call.count(); i++) {
            lists.add(
                    call.type(i) instanceof ArrayType
                            ? call.call(
                                    "coalesce", call.coerce(i, strings).argument(i), Constant.of(List.of(), strings))
                            : call.call("array", call.coerce(i, STRING).argument(i)));
        }
        Expression all = lists.isEmpty()
                ? Constant.of(List.of(), strings)
                : call.environment().call("concat", lists);
        return call.call("array_join", all, call.argument(0));
    }

    private static Vector joinPresent(Arguments arguments) {
        BytesVector[] parts = new BytesVector[arguments.count()];
        Arrays.setAll(parts, arguments::bytes);
        BytesVector separators = parts[0];
        BytesBuilder out = new BytesBuilder(arguments.size());
        for (int row = 0; row < arguments.size(); row++) {
            for (int i = 1, separator = 0; i < parts.length; i++) {
                if (!parts[i].isNull(row)) {
                    out.write(separators.data(), separators.start(row), separator);
                    out.write(parts[i].data(), parts[i].start(row), parts[i].length(row));
                    separator = separators.length(row);
                }
            }
            out.endValue();
        }
        return out.build().withNulls(separators.nulls());
    }

    private static Expression has(Invocation call) {
        call.as(call.type(0) == BINARY && call.type(1) == BINARY ? BINARY : STRING);
        var needles = Slices.needles(call.argument(1));
        boolean anywhere = call.name().equals("contains");
        boolean atStart = call.name().equals("startswith");
        return call.returns(BOOLEAN, arguments -> {
            BytesVector texts = arguments.bytes(0);
            IntFunction<Needle> parts = needles.apply(arguments.get(1));
            return Kernels.eachRow(arguments, new LongBuilder(texts.size()), (row, out) -> {
                Needle part = parts.apply(row);
                out.appendBoolean(
                        anywhere
                                ? part.find(texts.data(), texts.start(row), texts.end(row)) >= 0
                                : part.length() <= texts.length(row)
                                        && part.isAt(
                                                texts.data(),
                                                atStart ? texts.start(row) : texts.end(row) - part.length()));
            });
        });
    }

    private static Expression locate(Invocation call) {
        call.orDefault(2, 1, INT)
                .as(STRING, STRING, INT)
                .set(2, call.call("coalesce", call.argument(2), Constant.ofInt(0)));
        var needles = Slices.needles(call.argument(0));
        return call.returns(INT, arguments -> {
            BytesVector texts = arguments.bytes(1);
            IntFunction<Needle> parts = needles.apply(arguments.get(0));
            LongVector firsts = arguments.longs(2);
            return Kernels.eachRow(arguments, new LongBuilder(texts.size()), (row, out) -> {
                Needle part = parts.apply(row);
                int from = Characters.skip(texts.data(), texts.start(row), texts.end(row), firsts.get(row) - 1);
                int at = part.length() == 0 ? texts.start(row) : part.find(texts.data(), from, texts.end(row));
                out.append(
                        at < 0 || firsts.get(row) < 1 ? 0 : Characters.count(texts.data(), texts.start(row), at) + 1);
            });
        });
    }

    private static Expression replace(Invocation call) {
        var needles = Slices.needles(call.orDefault(2, "", STRING).as(STRING).argument(1));
        return call.returns(STRING, arguments -> {
            BytesVector texts = arguments.bytes(0);
            IntFunction<Needle> searches = needles.apply(arguments.get(1));
            BytesVector replacements = arguments.bytes(2);
            return Kernels.eachRow(arguments, new BytesBuilder(texts.size()), (row, out) -> {
                Needle search = searches.apply(row);
                int from = texts.start(row);
                for (int at;
                        search.length() > 0 && (at = search.find(texts.data(), from, texts.end(row))) >= 0;
                        from = at + search.length()) {
                    out.write(texts.data(), from, at - from);
                    out.write(replacements.data(), replacements.start(row), replacements.length(row));
                }
                out.append(texts.data(), from, texts.end(row) - from);
            });
        });
    }
}
