package dev.varve.internal.sql.function.collection;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.key.Interner;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;

/** The array functions that compare elements. */
public final class ArraySets extends Family {
    public ArraySets() {
        super("Arrays, maps and structs");
        define(
                "array_contains(array, element)",
                "Whether it holds the element; NULL if not but it holds a NULL.",
                call -> search(call, BOOLEAN));
        define(
                "array_position(array, element)",
                "Where the element first is, from 1; or 0.",
                call -> search(call, BIGINT));
        define("array_remove(array, element)", "Without the elements that equal this one.", call -> {
            DataType type = comparable(call, false);
            return ArrayFunctions.choosing(call, (arrays, arguments) -> {
                FlatVector keys = Keys.of(arrays.elements(), type);
                FlatVector unwanted = Keys.of(arguments.get(1), type);
                return (row, picks) -> {
                    IntStream.range(arrays.start(row), arrays.end(row))
                            .filter(i -> !Keys.same(keys, i, unwanted, row))
                            .forEach(picks::add);
                    return true;
                };
            });
        });
        define(
                "array_distinct(array)",
                "Each element once.",
                call -> call.call("array_union", call.argument(0), Constant.of(List.of(), call.array(0))));
        define(
                "array_union|array_intersect|array_except(first, second)",
                "The distinct elements in either, in both, or in the first alone.",
                ArraySets::combine);
        define(
                "arrays_overlap(first, second)",
                "Whether they share an element; NULL if not but one holds a NULL.",
                ArraySets::overlap);
        define("sort_array(array[, ascending])", "Sorted, with NULL smallest.", call -> {
            boolean ascending = !Boolean.FALSE.equals(
                    call.orDefault(1, true, BOOLEAN).expect(1, BOOLEAN).constant(1));
            return sorted(call, !ascending, ascending);
        });
        define(
                "array_min|array_max(array)",
                "The smallest or largest element that is not NULL.",
                call -> call.call("get", sorted(call, call.name().equals("array_max"), false), Constant.ofInt(0)));
    }

    static Expression sorted(Invocation call, boolean descending, boolean nullsFirst) {
        ArrayType type = call.array(0);
        return call.orderable(0).returns(type, arguments -> {
            ArrayVector arrays = arguments.arrays(0);
            SortColumn keys = new SortColumn(Keys.of(arrays.elements(), type.element()), descending, nullsFirst);
            return arrays.withElements(arrays.elements().take(RowSorter.orderEach(arrays, keys)));
        });
    }

    private static DataType comparable(Invocation call, boolean secondIsArray) {
        DataType type = ArrayFunctions.unifyElements(call, 1, secondIsArray);
        call.orderable(0);
        return type;
    }

    private static Expression search(Invocation call, DataType result) {
        if (result == BOOLEAN && (call.type(0) == VOID || call.type(1) == VOID)) {
            throw call.mismatch("NULL_TYPE", "a bare NULL has no type to compare. Cast it.");
        }
        DataType type = comparable(call, false);
        return call.returns(result, arguments -> {
            ArrayVector arrays = arguments.sharedArrays(0);
            FlatVector keys = Keys.of(arrays.elements(), type);
            FlatVector wanted = Keys.of(arguments.get(1), type);
            return Kernels.eachRow(arguments, new LongBuilder(arrays.size()), (row, out) -> {
                int at = arrays.start(row);
                boolean anyNull = false;
                for (; at < arrays.end(row) && !Keys.same(keys, at, wanted, row); at++) {
                    anyNull |= keys.isNull(at);
                }
                if (at < arrays.end(row)) {
                    out.append(result == BOOLEAN ? 1 : at - arrays.start(row) + 1);
                } else if (anyNull && result == BOOLEAN) {
                    out.appendNull();
                } else {
                    out.append(0);
                }
            });
        });
    }

    private static Expression combine(Invocation call) {
        DataType type = comparable(call, true);
        boolean union = call.name().equals("array_union");
        boolean keepShared = call.name().equals("array_intersect");
        return call.returns(call.type(0), arguments -> {
            ArrayVector first = arguments.arrays(0);
            ArrayVector second = arguments.arrays(1);
            int offset = first.elements().size();
            Vector all = VectorBuilder.concatenate(type, List.of(first.elements(), second.elements()));
            int[] codes = Interner.of(type).intern(Keys.of(all, type));
            // For each distinct value, one more than the last row that has it in the second array, or has taken it.
            int[] inSecond = new int[codes.length];
            int[] taken = new int[codes.length];
            return Picks.arrays(first.size(), arguments.nulls(), all, type, (row, picks) -> {
                IntConsumer take = i -> {
                    if (taken[codes[i]] != row + 1 && (union || (inSecond[codes[i]] == row + 1) == keepShared)) {
                        taken[codes[i]] = row + 1;
                        picks.add(i);
                    }
                };
                for (int i = second.start(row); i < second.end(row); i++) {
                    inSecond[codes[offset + i]] = row + 1;
                }
                for (int i = first.start(row); i < first.end(row); i++) {
                    take.accept(i);
                }
                for (int i = second.start(row); union && i < second.end(row); i++) {
                    take.accept(offset + i);
                }
                return true;
            });
        });
    }

    private static Expression overlap(Invocation call) {
        DataType type = comparable(call, true);
        return call.returns(BOOLEAN, arguments -> {
            ArrayVector first = arguments.arrays(0);
            ArrayVector second = arguments.arrays(1);
            Interner values = Interner.of(type);
            int[] secondCodes = values.intern(Keys.of(second.elements(), type));
            FlatVector firstKeys = Keys.of(first.elements(), type);
            int[] firstCodes = values.find(firstKeys);
            int[] inSecond = new int[values.size()];
            return Kernels.eachRow(arguments, new LongBuilder(first.size()), (row, out) -> {
                boolean anyNull = false;
                boolean shares = false;
                for (int i = second.start(row); i < second.end(row); i++) {
                    inSecond[secondCodes[i]] = row + 1;
                    anyNull |= second.elements().isNull(i);
                }
                for (int i = first.start(row); i < first.end(row); i++) {
                    anyNull |= firstKeys.isNull(i);
                    shares |= !firstKeys.isNull(i)
                            && firstCodes[i] != Interner.MISSING
                            && inSecond[firstCodes[i]] == row + 1;
                }
                if (!shares && anyNull && first.length(row) > 0 && second.length(row) > 0) {
                    out.appendNull();
                } else {
                    out.appendBoolean(shares);
                }
            });
        });
    }
}
