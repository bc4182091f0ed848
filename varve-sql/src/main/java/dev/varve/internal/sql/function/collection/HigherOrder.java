package dev.varve.internal.sql.function.collection;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.LazyVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Lambda;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.core.Constructors;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** The functions that take a lambda. It is evaluated once over all the elements of a batch, not once for each. */
public final class HigherOrder extends Family {
    public HigherOrder() {
        super("Lambdas");
        define("transform(array, function)", "Each element x, or (x, index), mapped.", call -> {
            DataType type = call.lambda(1, 1, call.array(0).element(), INT).type();
            return call.returns(
                    new ArrayType(type), arguments -> arguments.arrays(0).withElements(ofElements(arguments)));
        });
        define("filter(array, predicate)", "The elements that pass.", call -> {
            requirePredicate(call, call.lambda(1, 1, call.array(0).element(), INT));
            return call.returns(call.type(0), arguments -> passing(arguments.arrays(0), ofElements(arguments)));
        });
        define("exists|forall(array, predicate)", "Whether any element passes, or every one.", HigherOrder::quantify);
        define(
                "aggregate|reduce(array, start, merge[, finish])",
                "The elements folded into a value with (state, x) -> state.",
                HigherOrder::fold);
        define("zip_with(left, right, function)", "The pairs of elements, mapped.", call -> {
            List<DataType> types =
                    List.of(call.array(0).element(), call.array(1).element());
            return call.returns(
                    new ArrayType(call.lambda(2, 2, types.get(0), types.get(1)).type()), arguments -> {
                        ArrayVector pairs = ArrayFunctions.zipped(arguments, types);
                        return pairs.withElements(ofEntries(arguments, 2, pairs));
                    });
        });
        define(
                "array_sort(array[, comparator])",
                "Sorted with NULL last, or by (a, b) -> negative, zero or positive.",
                call -> call.count() == 1 ? ArraySets.sorted(call, false, false) : sortWith(call));
        define("map_filter(map, predicate)", "The entries whose (key, value) pass.", call -> {
            requirePredicate(call, entryLambda(call));
            return call.returns(
                    call.type(0),
                    arguments -> passing(arguments.arrays(0), ofEntries(arguments, 1, arguments.arrays(0))));
        });
        define(
                "transform_keys|transform_values(map, function)",
                "With each key or value made from (key, value).",
                HigherOrder::transformMap);
        define(
                "map_zip_with(left, right, function)",
                "The keys of both, with values made from (key, left, right).",
                HigherOrder::zipMaps);
    }

    private static Lambda entryLambda(Invocation call) {
        return call.lambda(1, 2, call.map(0).key(), call.map(0).value());
    }

    private static void requirePredicate(Invocation call, Lambda lambda) {
        call.require(1, lambda.type() == BOOLEAN || lambda.type() == VOID, "a lambda that gives BOOLEAN");
    }

    private static Vector ofElements(Arguments arguments) {
        ArrayVector arrays = arguments.arrays(0);
        int[] owners = arrays.owners();
        Vector indexes = new LazyVector(owners.length, rows -> {
            long[] all = new long[owners.length];
            Arrays.setAll(all, i -> i - arrays.start(owners[i]));
            return rows == null ? LongVector.of(all) : LongVector.of(all).take(rows);
        });
        return arguments.call(1, owners, arrays.elements(), indexes);
    }

    private static Vector ofEntries(Arguments arguments, int lambda, ArrayVector pairs) {
        StructVector entries = pairs.elements().asStructs();
        return arguments.call(lambda, pairs.owners(), entries.field(0), entries.field(1));
    }

    private static Vector passing(ArrayVector arrays, Vector verdicts) {
        int[] kept = Selections.whereTrue(verdicts);
        // The kept elements are in the order of their rows already.
        int[] starts = Buckets.of(Rows.take(arrays.owners(), kept), kept.length, arrays.size())
                .starts();
        return new Buckets(kept, starts)
                .arrays(arrays.elements(), arrays.size())
                .withNulls(arrays.nulls());
    }

    /** Position by position, so that an element after the deciding one is never tested and cannot fail. */
    private static Expression quantify(Invocation call) {
        requirePredicate(call, call.lambda(1, 1, call.array(0).element()));
        long deciding = call.name().equals("exists") ? 1 : 0;
        return call.returns(BOOLEAN, arguments -> {
            ArrayVector arrays = arguments.sharedArrays(0);
            long[] results = new long[arrays.size()];
            Arrays.fill(results, deciding ^ 1);
            boolean[] nulls = Nulls.copy(arrays.nulls(), arrays.size());
            int[] rows = longerThan(arrays, Rows.range(0, arrays.size()), 0);
            for (int position = 0; rows.length > 0; position++) {
                LongVector verdicts = arguments
                        .call(1, rows, elementsAt(arrays, rows, position))
                        .asLongs();
                int open = 0;
                for (int i = 0; i < rows.length; i++) {
                    int row = rows[i];
                    boolean decides = !verdicts.isNull(i) && verdicts.get(i) == deciding;
                    nulls[row] = !decides && (nulls[row] || verdicts.isNull(i));
                    results[row] = decides ? deciding : results[row];
                    rows[open] = row;
                    open += decides ? 0 : 1;
                }
                rows = longerThan(arrays, Rows.trim(rows, open), position + 1);
            }
            return new LongVector(results.length, results, nulls);
        });
    }

    private static int[] longerThan(ArrayVector arrays, int[] rows, int length) {
        return Arrays.stream(rows).filter(row -> arrays.length(row) > length).toArray();
    }

    private static Vector elementsAt(ArrayVector arrays, int[] rows, int position) {
        return arrays.elements()
                .load()
                .take(Arrays.stream(rows)
                        .map(row -> arrays.start(row) + position)
                        .toArray());
    }

    private static Expression fold(Invocation call) {
        DataType state = call.type(1);
        Lambda merge = call.lambda(2, 2, state, call.array(0).element());
        call.require(2, isSameShape(merge.type(), state), "a lambda that gives the start's type, " + state.sql());
        DataType type = call.count() > 3 ? call.lambda(3, 1, state).type() : state;
        return call.returns(type, arguments -> {
            ArrayVector arrays = arguments.arrays(0);
            int[] present = longerThan(arrays, Rows.range(0, arrays.size()), -1);
            VectorBuilder finished = VectorBuilder.of(state, arrays.size());
            int[] sources = new int[arrays.size()];
            Vector states = arguments.get(1);
            for (int position = 0; present.length > 0; position++) {
                int[] rows = present;
                int length = position;
                int[] going = IntStream.range(0, rows.length)
                        .filter(i -> arrays.length(rows[i]) > length)
                        .toArray();
                int[] ended = Rows.complement(going, rows.length);
                for (int i = 0; i < ended.length; i++) {
                    sources[rows[ended[i]]] = finished.size() + i;
                }
                finished.appendAll(states.take(ended));
                present = Rows.take(rows, going);
                states = whole(
                        arguments.call(2, present, states.take(going), elementsAt(arrays, present, position)), state);
            }
            if (arguments.count() == 3) {
                return Nulls.mask(finished.build().take(sources), arrays.nulls());
            }
            int[] rows = Rows.where(Nulls.copy(arrays.nulls(), sources.length), sources.length, false);
            Vector results = arguments.call(3, rows, finished.build().take(Rows.take(sources, rows)));
            Arrays.fill(sources, -1);
            for (int i = 0; i < rows.length; i++) {
                sources[rows[i]] = i;
            }
            return Kernels.takeOrNull(results, sources, type);
        });
    }

    /** Puts variants together that would else be looked up again and again, or through a view for each step so far. */
    private static Vector whole(Vector values, DataType type) {
        return type.contains(part -> part == VARIANT)
                ? VectorBuilder.concatenate(type, List.of(values))
                : values.load();
    }

    private static boolean isSameShape(DataType first, DataType second) {
        List<DataType> parts = first.children();
        return first.isNested()
                ? first.getClass() == second.getClass()
                        && parts.size() == second.children().size()
                        && IntStream.range(0, parts.size())
                                .allMatch(i -> isSameShape(
                                        parts.get(i), second.children().get(i)))
                : first.equals(second);
    }

    private static Expression sortWith(Invocation call) {
        DataType type = call.array(0).element();
        call.require(1, call.lambda(1, 2, type, type).type() == INT, "a lambda that gives INT");
        return call.returns(call.type(0), arguments -> {
            ArrayVector arrays = arguments.arrays(0);
            Vector elements = whole(arrays.elements(), type);
            return Picks.arrays(arrays.size(), arrays.nulls(), elements, type, (row, picks) -> {
                Comparator<Integer> order = (left, right) -> {
                    Vector verdict = arguments.call(
                            1, new int[] {row}, elements.take(new int[] {left}), elements.take(new int[] {right}));
                    if (verdict.isNull(0)) {
                        throw new VarveException(
                                "COMPARATOR_RETURNS_NULL",
                                "The comparator of array_sort gave NULL. Handle NULL elements in it.");
                    }
                    return Long.signum(verdict.asLongs().get(0));
                };
                try {
                    IntStream.range(arrays.start(row), arrays.end(row))
                            .boxed()
                            .sorted(order)
                            .forEachOrdered(picks::add);
                } catch (IllegalArgumentException contradiction) {
                    throw new VarveException(
                            "INVALID_PARAMETER_VALUE.COMPARATOR",
                            "The comparator of array_sort contradicts itself. Give 0 for elements that tie.");
                }
                return true;
            });
        });
    }

    private static Expression transformMap(Invocation call) {
        MapType map = call.map(0);
        DataType made = entryLambda(call).type();
        boolean keys = call.name().equals("transform_keys");
        MapType type = Constructors.mapType(call, keys ? made : map.key(), keys ? map.value() : made);
        return call.returns(type, arguments -> {
            ArrayVector maps = arguments.arrays(0);
            StructVector entries = maps.elements().asStructs();
            Vector results = ofEntries(arguments, 1, maps);
            return keys
                    ? Constructors.checkedMap(maps.withElements(StructVector.of(results, entries.field(1))), type)
                    : maps.withElements(StructVector.of(entries.field(0), results));
        });
    }

    private static Expression zipMaps(Invocation call) {
        Expression keys = call.call(
                "array_union", call.call("map_keys", call.argument(0)), call.call("map_keys", call.argument(1)));
        Lambda lambda = call.lambda(
                2,
                3,
                Values.elementOf(keys.type()),
                call.map(0).value(),
                call.map(1).value());
        Column key = lambda.parameters().get(0);
        Expression value = lambda.body().replace(part -> {
            int position = lambda.parameters().indexOf(part instanceof Column column ? column : key);
            return position > 0 ? call.call("[]", call.argument(position - 1), key) : null;
        });
        Lambda ofKey = new Lambda(List.of(key, new Column("_", INT)), value);
        Expression values = new Call(
                "transform",
                List.of(keys, ofKey),
                new ArrayType(value.type()),
                arguments -> arguments.arrays(0).withElements(ofElements(arguments)));
        return call.call("map_from_arrays", keys, values);
    }
}
