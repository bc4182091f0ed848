package dev.varve.internal.sql.function.collection;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.core.Constructors;
import dev.varve.internal.sql.plan.Lists;

/** The map functions. A map is stored as an array of entries, so most only change the type. */
public final class MapFunctions extends Family {
    public MapFunctions() {
        super("Arrays, maps and structs");
        define(
                "map_entries(map)",
                "An array of (key, value) structs.",
                call -> call.returns(new ArrayType(call.map(0).entry()), arguments -> arguments.get(0)));
        define(
                "map_keys|map_values(map)",
                "An array of the keys, or of the values.",
                call -> Constructors.member(
                        call.call("map_entries", call.argument(0)),
                        call.name().equals("map_keys") ? "key" : "value",
                        call.environment()));
        define(
                "map_contains_key(map, key)",
                "Whether it has the key.",
                call -> call.call("array_contains", call.call("map_keys", call.argument(0)), call.argument(1)));
        define("map_from_entries(entries)", "A map from an array of (key, value) structs.", MapFunctions::fromEntries);
        define("map_from_arrays(keys, values)", "A map from two arrays of one length.", MapFunctions::fromArrays);
        define("map_concat(map...)", "The entries of all; a key may be in only one.", call -> {
            call.unify();
            call.map(0);
            return call.call(
                    "map_from_entries",
                    call.environment()
                            .call("concat", Lists.map(call.arguments(), map -> call.call("map_entries", map))));
        });
    }

    private static Expression fromEntries(Invocation call) {
        DataType entry = call.array(0).element();
        call.require(0, entry instanceof StructType struct && struct.size() == 2, "an ARRAY of structs of two fields");
        MapType type = Constructors.mapType(
                call, entry.children().get(0), entry.children().get(1));
        return call.returns(type, arguments -> {
            ArrayVector entries = arguments.arrays(0);
            boolean[] nulls = Nulls.copy(entries.nulls(), entries.size());
            int[] owners = entries.owners();
            for (int i = 0; i < owners.length; i++) {
                nulls[owners[i]] |= entries.elements().isNull(i);
            }
            return Constructors.checkedMap(entries.withNulls(nulls).compact(), type);
        });
    }

    private static Expression fromArrays(Invocation call) {
        MapType type = Constructors.mapType(
                call, call.array(0).element(), call.array(1).element());
        return call.returns(type, arguments -> {
            ArrayVector entries = ArrayFunctions.zipped(arguments, type.children());
            for (int row = 0; row < entries.size(); row++) {
                if (!entries.isNull(row)
                        && arguments.arrays(0).length(row)
                                != arguments.arrays(1).length(row)) {
                    throw new VarveException("MAP_KEY_VALUE_DIFF_SIZES", "A map needs as many keys as values.");
                }
            }
            return Constructors.checkedMap(entries, type);
        });
    }
}
