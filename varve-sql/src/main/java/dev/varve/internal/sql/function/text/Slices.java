package dev.varve.internal.sql.function.text;

import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Compiled;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.core.Needle;
import dev.varve.internal.variant.Utf8;
import java.util.Arrays;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.IntFunction;

/** The string functions whose result is a part of their argument, and so shares its bytes. */
public final class Slices extends Family {
    /** Gives the start of a row's slice in the high half, and its end in the low half. */
    private interface Cut {
        long of(int row);
    }

    public Slices() {
        super("Strings");
        define(
                "substring|substr(str, position[, length])",
                "The part from a position, counted from 1 or from the end.",
                Slices::substring);
        define(
                "left(str, length)",
                "The first characters.",
                call -> call.call("substring", call.argument(0), Constant.ofInt(1), call.argument(1)));
        define(
                "right(str, length)",
                "The last characters.",
                call -> slice(call.as(STRING, INT), STRING, (texts, arguments) -> {
                    LongVector lengths = arguments.longs(1);
                    return row -> {
                        int count = Characters.count(texts.data(), texts.start(row), texts.end(row));
                        return range(
                                Characters.skip(
                                        texts.data(), texts.start(row), texts.end(row), count - lengths.get(row)),
                                texts.end(row));
                    };
                }));
        define(
                "trim|ltrim|rtrim(characters[, str])",
                "Without the characters at both ends or one; given only a string, without spaces.",
                call -> {
                    Expression first = call.argument(0);
                    return trim(
                            call.count() == 1
                                    ? call
                                    : call.set(0, call.argument(1)).set(1, first));
                });
        define("btrim(str[, characters])", "The same as trim, with the arguments the other way round.", Slices::trim);
        define(
                "split_part(str, delimiter, part)",
                "One part, counted from 1 or from the end; empty if there is none.",
                Slices::splitPart);
        define(
                "substring_index(str, delimiter, count)",
                "The text before that many delimiters, or after them from the end.",
                Slices::substringIndex);
    }

    private static long range(int start, int end) {
        return (long) start << 32 | end;
    }

    private static Expression slice(Invocation call, DataType type, BiFunction<BytesVector, Arguments, Cut> cuts) {
        return call.returns(type, arguments -> {
            BytesVector texts = arguments.bytes(0);
            boolean[] nulls = arguments.nulls();
            Cut cut = cuts.apply(texts, arguments);
            int[] starts = new int[texts.size()];
            int[] lengths = new int[starts.length];
            for (int row = 0; row < starts.length; row++) {
                long range = nulls != null && nulls[row] ? 0 : cut.of(row);
                starts[row] = (int) (range >> 32);
                lengths[row] = Math.max(0, (int) range - starts[row]);
            }
            return new BytesVector(starts.length, texts.data(), starts, lengths, nulls);
        });
    }

    private static Expression substring(Invocation call) {
        boolean binary = call.type(0) == BINARY;
        call.orDefault(2, Integer.MAX_VALUE, INT).as(binary ? BINARY : STRING, INT);
        return slice(call, call.type(0), (texts, arguments) -> {
            LongVector positions = arguments.longs(1);
            LongVector lengths = arguments.longs(2);
            byte[] data = texts.data();
            return row -> {
                int start = texts.start(row);
                int end = texts.end(row);
                long position = positions.get(row);
                long first = position >= 0
                        ? Math.max(0, position - 1)
                        : position + (binary ? end - start : Characters.count(data, start, end));
                long count = Math.max(0, lengths.get(row) + Math.min(0, first));
                if (binary) {
                    long from = Math.min(end, start + Math.max(0, first));
                    return range((int) from, (int) Math.min(end, from + count));
                }
                int from = Characters.skip(data, start, end, first);
                return range(from, count >= end - from ? end : Characters.skip(data, from, end, count));
            };
        });
    }

    private static Expression trim(Invocation call) {
        boolean left = !call.name().equals("rtrim");
        boolean right = !call.name().equals("ltrim");
        var sets = Compiled.ofText(call.orDefault(1, " ", STRING).as(STRING).argument(1), set -> set.getBytes(UTF_8));
        return slice(call, STRING, (texts, arguments) -> {
            IntFunction<byte[]> set = sets.apply(arguments.get(1));
            byte[] data = texts.data();
            return row -> {
                int start = texts.start(row);
                int end = texts.end(row);
                while (left && start < end) {
                    int next = Characters.skip(data, start, end, 1);
                    if (!isAmong(data, start, next, set.apply(row))) {
                        break;
                    }
                    start = next;
                }
                for (int last = end - 1; right && last >= start; last--) {
                    if (!Utf8.isContinuation(data[last])) {
                        if (!isAmong(data, last, end, set.apply(row))) {
                            break;
                        }
                        end = last;
                    }
                }
                return range(start, end);
            };
        });
    }

    private static boolean isAmong(byte[] text, int start, int end, byte[] set) {
        for (int at = 0; at + end - start <= set.length; at++) {
            if (set[at] == text[start] && Arrays.equals(text, start, end, set, at, at + end - start)) {
                return true;
            }
        }
        return false;
    }

    static Function<Vector, IntFunction<Needle>> needles(Expression argument) {
        return Compiled.ofBytes(argument, Needle::new);
    }

    /** The position of a delimiter's nth match, from 1; or -1. {@code step} is how far after a match the next may start. */
    private static int match(BytesVector texts, int row, Needle delimiter, long n, int step) {
        int at = delimiter.find(texts.data(), texts.start(row), texts.end(row));
        for (long found = 1; found < n && at >= 0; found++) {
            at = delimiter.find(texts.data(), at + step, texts.end(row));
        }
        return n < 1 ? -1 : at;
    }

    private static int matches(BytesVector texts, int row, Needle delimiter, int step) {
        int count = 0;
        for (int at = texts.start(row); (at = delimiter.find(texts.data(), at, texts.end(row))) >= 0; at += step) {
            count++;
        }
        return count;
    }

    /** The parts of each string, up to the limit in the third argument if that is positive. */
    static Vector split(Needle delimiter, Arguments arguments) {
        BytesVector texts = arguments.bytes(0);
        LongVector limits = arguments.longs(2);
        boolean[] nulls = arguments.nulls();
        int[] firsts = new int[texts.size()];
        int[] counts = new int[firsts.length];
        int[] starts = new int[2 * firsts.length];
        int[] lengths = new int[starts.length];
        int total = 0;
        for (int row = 0; row < firsts.length; row++) {
            firsts[row] = total;
            int end = texts.end(row);
            long left = limits.get(row) > 0 ? limits.get(row) : Long.MAX_VALUE;
            for (int from = texts.start(row), at = nulls != null && nulls[row] ? -1 : 0;
                    at >= 0;
                    from = at + delimiter.length()) {
                if (total == starts.length) {
                    starts = Arrays.copyOf(starts, Math.multiplyExact(2, total));
                    lengths = Arrays.copyOf(lengths, starts.length);
                }
                at = --left > 0 ? delimiter.find(texts.data(), from, end) : -1;
                starts[total] = from;
                lengths[total++] = (at < 0 ? end : at) - from;
            }
            counts[row] = total - firsts[row];
        }
        return new ArrayVector(
                firsts.length, firsts, counts, new BytesVector(total, texts.data(), starts, lengths, null), nulls);
    }

    private static Expression splitPart(Invocation call) {
        var needles = needles(call.as(STRING, STRING, INT).argument(1));
        return slice(call, STRING, (texts, arguments) -> {
            IntFunction<Needle> delimiters = needles.apply(arguments.get(1));
            LongVector parts = arguments.longs(2);
            return row -> {
                Needle delimiter = delimiters.apply(row);
                int step = delimiter.length();
                long part = parts.get(row);
                if (part == 0) {
                    throw new VarveException(
                            "INVALID_INDEX_OF_ZERO", "split_part counts from 1, or from -1 at the end.");
                }
                if (step == 0) {
                    return Math.abs(part) == 1 ? range(texts.start(row), texts.end(row)) : 0;
                }
                part = part > 0 ? part : matches(texts, row, delimiter, step) + 2 + part;
                int before = match(texts, row, delimiter, part - 1, step);
                if (before < 0 && part != 1) {
                    return 0;
                }
                int start = part == 1 ? texts.start(row) : before + step;
                int end = delimiter.find(texts.data(), start, texts.end(row));
                return range(start, end < 0 ? texts.end(row) : end);
            };
        });
    }

    private static Expression substringIndex(Invocation call) {
        var needles = needles(call.as(STRING, STRING, INT).argument(1));
        return slice(call, STRING, (texts, arguments) -> {
            IntFunction<Needle> delimiters = needles.apply(arguments.get(1));
            LongVector counts = arguments.longs(2);
            return row -> {
                Needle delimiter = delimiters.apply(row);
                long count = counts.get(row);
                if (count == 0 || delimiter.length() == 0) {
                    return 0;
                }
                int at = match(
                        texts, row, delimiter, count > 0 ? count : matches(texts, row, delimiter, 1) + 1 + count, 1);
                return range(
                        at < 0 || count > 0 ? texts.start(row) : at + delimiter.length(),
                        at < 0 || count < 0 ? texts.end(row) : at);
            };
        });
    }
}
