package dev.varve.internal.sql.function.collection;

import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Mixture;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.TypeRules;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.BiFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** The array functions that move elements without comparing them. */
public final class ArrayFunctions extends Family {
    public ArrayFunctions() {
        super("Arrays, maps and structs");
        define(
                "size|cardinality|array_size(collection)",
                "The number of elements or entries.",
                call -> call.require(
                                0, call.type(0).storage() == Storage.ARRAY || call.type(0) == VOID, "an ARRAY or a MAP")
                        .returns(
                                INT,
                                arguments -> Kernels.eachRow(
                                        arguments,
                                        new LongBuilder(arguments.size()),
                                        (row, out) -> out.append(
                                                arguments.flat(0).asArrays().length(row)))));
        define(
                "slice(array, start, length)",
                "The elements from a position, counted from 1 or from the end.",
                ArrayFunctions::slice);
        define("flatten(arrays)", "The elements of the inner arrays, in one.", ArrayFunctions::flatten);
        define(
                "array_append(array, element)",
                "With one more element at the end.",
                call -> call.call("array_insert", call.argument(0), Constant.ofInt(-1), call.argument(1)));
        define(
                "array_prepend(array, element)",
                "With one more element at the start.",
                call -> call.call("array_insert", call.argument(0), Constant.ofInt(1), call.argument(1)));
        define(
                "array_insert(array, position, element)",
                "With one more element at a position, from 1 or from the end.",
                ArrayFunctions::insert);
        define(
                "array_compact(array)",
                "Without NULL elements.",
                call -> choosing(call, (arrays, arguments) -> (row, picks) -> {
                    IntStream.range(arrays.start(row), arrays.end(row))
                            .filter(i -> !arrays.elements().isNull(i))
                            .forEach(picks::add);
                    return true;
                }));
        define("array_repeat(element, count)", "The element that many times.", ArrayFunctions::repeat);
        define("array_join(array, delimiter[, forNull])", "The elements as one string.", ArrayFunctions::join);
        define("arrays_zip(array...)", "Structs of the elements at each position.", ArrayFunctions::zip);
        define(
                "sequence(start, stop[, step])",
                "The integers, dates or timestamps from start to stop.",
                Sequences::bind);
    }

    /** A call whose result is some of its first argument's elements. */
    static Expression choosing(Invocation call, BiFunction<ArrayVector, Arguments, Picks.Chooser> chooser) {
        ArrayType type = call.array(0);
        return call.returns(type, arguments -> {
            ArrayVector arrays = arguments.sharedArrays(0);
            return Picks.arrays(
                    arguments.size(),
                    arguments.nulls(),
                    arrays.elements(),
                    type.element(),
                    chooser.apply(arrays, arguments));
        });
    }

    public static Expression reverse(Invocation call) {
        return choosing(call, (arrays, arguments) -> (row, picks) -> {
            for (int i = arrays.end(row) - 1; i >= arrays.start(row); i--) {
                picks.add(i);
            }
            return true;
        });
    }

    private static Expression slice(Invocation call) {
        return choosing(call.coerce(1, INT).coerce(2, INT), (arrays, arguments) -> (row, picks) -> {
            long start = arguments.longs(1).get(row);
            long length = arguments.longs(2).get(row);
            if (start == 0 || length < 0) {
                throw new VarveException(
                        start == 0 ? "INVALID_PARAMETER_VALUE.START" : "INVALID_PARAMETER_VALUE.LENGTH",
                        "slice counts from 1, or from -1 at the end, and its length cannot be negative.");
            }
            long from = start > 0 ? arrays.start(row) + start - 1 : arrays.end(row) + start;
            if (from >= arrays.start(row) && from < arrays.end(row)) {
                picks.addRange((int) from, (int) Math.min(arrays.end(row), from + length));
            }
            return true;
        });
    }

    private static Expression flatten(Invocation call) {
        DataType inner = call.array(0).element();
        call.require(0, inner instanceof ArrayType, "an ARRAY of arrays");
        return call.returns(inner, arguments -> {
            ArrayVector outer = arguments.arrays(0);
            ArrayVector arrays = outer.elements().asArrays();
            return Picks.arrays(
                    outer.size(), outer.nulls(), arrays.elements(), Values.elementOf(inner), (row, picks) -> {
                        boolean whole = true;
                        for (int i = outer.start(row); i < outer.end(row); i++) {
                            whole &= !arrays.isNull(i);
                            picks.addRange(arrays.start(i), arrays.end(i));
                        }
                        return whole;
                    });
        });
    }

    /** Casts an array and a value beside it, or another array's elements, to one element type. */
    static DataType unifyElements(Invocation call, int other, boolean otherIsArray) {
        DataType own = call.array(0).element();
        DataType given = otherIsArray ? call.array(other).element() : call.type(other);
        DataType type = TypeRules.common(own, given);
        if (type == null || (type != STRING && (own == STRING || given == STRING))) {
            throw call.mismatch(
                    otherIsArray ? "BINARY_ARRAY_DIFF_TYPES" : "ARRAY_FUNCTION_DIFF_TYPES",
                    "elements of " + own.sql() + " and " + given.sql() + " do not go together. Cast one side.");
        }
        call.cast(0, new ArrayType(type)).cast(other, otherIsArray ? new ArrayType(type) : type);
        return type;
    }

    private static Expression insert(Invocation call) {
        DataType type = unifyElements(call.coerce(1, INT), 2, false);
        return call.returns(call.type(0), arguments -> {
            ArrayVector arrays = arguments.arrays(0);
            LongVector positions = arguments.longs(1);
            int added = arrays.elements().size();
            boolean[] nulls = Nulls.union(arrays.nulls(), positions.nulls(), arrays.size());
            return Picks.arrays(
                    arrays.size(),
                    nulls,
                    Mixture.concatenate(type, List.of(arrays.elements(), arguments.get(2))),
                    type,
                    (row, picks) -> {
                        long position = positions.get(row);
                        if (position == 0) {
                            throw new VarveException(
                                    "INVALID_INDEX_OF_ZERO", "array_insert counts from 1, or from -1 at the end.");
                        }
                        int length = arrays.length(row);
                        long at = position > 0 ? position - 1 : length + position + 1;
                        // A position past either end is reached through NULLs.
                        for (long i = Math.min(0, at); i <= Math.max(length, at); i++) {
                            if (i == at) {
                                picks.add(added + row);
                            }
                            if (i < Math.max(length, at)) {
                                picks.add(i >= 0 && i < length ? arrays.start(row) + (int) i : Picks.NULL);
                            }
                        }
                        return true;
                    });
        });
    }

    private static Expression repeat(Invocation call) {
        DataType type = call.type(0);
        return call.coerce(1, INT).returns(new ArrayType(type), arguments -> {
            LongVector counts = arguments.longs(1);
            return Picks.arrays(counts.size(), counts.nulls(), arguments.get(0), type, (row, picks) -> {
                LongStream.range(0, counts.get(row)).forEach(_ -> picks.add(row));
                return true;
            });
        });
    }

    private static Expression join(Invocation call) {
        return call.as(new ArrayType(STRING), STRING).returns(STRING, arguments -> {
            ArrayVector arrays = arguments.arrays(0);
            BytesVector texts = arrays.elements().asBytes();
            BytesVector delimiters = arguments.bytes(1);
            return Kernels.eachRow(arguments, new BytesBuilder(arrays.size()), (row, out) -> {
                boolean first = true;
                for (int i = arrays.start(row); i < arrays.end(row); i++) {
                    if (!texts.isNull(i) || arguments.count() > 2) {
                        BytesVector source = texts.isNull(i) ? arguments.bytes(2) : texts;
                        int at = texts.isNull(i) ? row : i;
                        out.write(delimiters.data(), delimiters.start(row), first ? 0 : delimiters.length(row));
                        out.write(source.data(), source.start(at), source.length(at));
                        first = false;
                    }
                }
                out.endValue();
            });
        });
    }

    private static Expression zip(Invocation call) {
        List<Field> fields = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            fields.add(new Field(
                    Objects.requireNonNullElse(call.written().nameOf(i), Integer.toString(i)),
                    call.array(i).element()));
        }
        StructType type = new StructType(fields);
        return call.returns(new ArrayType(type), arguments -> zipped(arguments, type.children()));
    }

    /** The first arguments' elements side by side, as compact arrays of structs. Shorter arrays are padded with NULL. */
    static ArrayVector zipped(Arguments arguments, List<DataType> types) {
        int size = arguments.size();
        boolean[] nulls = null;
        int[] lengths = new int[size];
        for (int i = 0; i < types.size(); i++) {
            ArrayVector arrays = arguments.arrays(i);
            nulls = Nulls.union(nulls, arrays.nulls(), size);
            Arrays.setAll(lengths, row -> Math.max(lengths[row], arrays.length(row)));
        }
        List<ArrayVector> padded = new ArrayList<>();
        for (DataType type : types) {
            ArrayVector arrays = arguments.arrays(padded.size());
            padded.add(Picks.arrays(size, nulls, arrays.elements(), type, (row, picks) -> {
                IntStream.range(0, lengths[row])
                        .forEach(i -> picks.add(i < arrays.length(row) ? arrays.start(row) + i : Picks.NULL));
                return true;
            }));
        }
        return padded.get(0)
                .withElements(StructVector.of(
                        padded.stream().map(ArrayVector::elements).toArray(Vector[]::new)));
    }
}
