package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.key.GroupTable;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Mixture;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.GetField;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.Suggestions;
import dev.varve.internal.sql.function.TypeRules;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Making structs, arrays and maps, and reaching into them. */
public final class Constructors extends Family {
    public Constructors() {
        super("Arrays, maps and structs");
        define("struct([value...])", "A struct whose fields are named after its arguments.", Constructors::struct);
        define("named_struct([name, value...])", "A struct from names and values in turn.", Constructors::namedStruct);
        define("array([value...])", "An array of the values.", Constructors::array);
        define("map([key, value...])", "A map from keys and values in turn.", Constructors::map);
        define(
                "[](collection, index)",
                "An array's element, counted from 0, or a map's value.",
                Constructors::subscript);
        define(
                "get(array, index)",
                "The element at an index counted from 0, or NULL.",
                call -> element(call, false, false));
        define(
                "element_at|try_element_at(collection, index)",
                "A map's value, or an array's element counted from 1 or from the end; try_ gives NULL past the end.",
                call -> call.type(0) instanceof MapType
                        ? lookUp(call)
                        : element(call, true, call.name().equals("element_at")));
    }

    private static Expression struct(Invocation call) {
        List<String> names = new ArrayList<>();
        for (int i = 0; i < call.count(); i++) {
            names.add(Objects.requireNonNullElse(call.written().nameOf(i), "col" + (i + 1)));
        }
        return struct(names, call.arguments());
    }

    public static Expression struct(List<String> names, List<Expression> values) {
        List<Field> fields = new ArrayList<>();
        for (Expression value : values) {
            fields.add(new Field(names.get(fields.size()), value.type()));
        }
        return Constant.fold(new Call("struct", values, new StructType(fields), arguments -> {
            Vector[] vectors = new Vector[arguments.count()];
            Arrays.setAll(vectors, arguments::get);
            return new StructVector(arguments.size(), vectors, null);
        }));
    }

    private static Expression namedStruct(Invocation call) {
        if (call.count() % 2 != 0) {
            throw call.wrongCount();
        }
        List<String> names = new ArrayList<>();
        List<Expression> values = new ArrayList<>();
        for (int i = 0; i < call.count(); i += 2) {
            if (!(call.argument(i) instanceof Constant constant && constant.value() instanceof String name)) {
                throw call.mismatch(
                        "CREATE_NAMED_STRUCT_WITHOUT_FOLDABLE_STRING", "each name must be a constant string.");
            }
            names.add(name);
            values.add(call.argument(i + 1));
        }
        return struct(names, values);
    }

    private static Expression array(Invocation call) {
        DataType element = call.unify();
        return call.returns(new ArrayType(element), arguments -> {
            int width = arguments.count();
            Vector all = Mixture.concatenate(
                    element, IntStream.range(0, width).mapToObj(arguments::get).toList());
            int[] starts = new int[arguments.size()];
            int[] lengths = new int[starts.length];
            int[] interleaved = new int[all.size()];
            Arrays.setAll(starts, row -> row * width);
            Arrays.fill(lengths, width);
            Arrays.setAll(interleaved, i -> i % width * starts.length + i / width);
            return new ArrayVector(starts.length, starts, lengths, all.take(interleaved), null);
        });
    }

    private static Expression map(Invocation call) {
        if (call.count() % 2 != 0) {
            throw call.wrongCount();
        }
        List<List<Expression>> sides = List.of(new ArrayList<>(), new ArrayList<>());
        for (int i = 0; i < call.count(); i++) {
            sides.get(i % 2).add(call.argument(i));
        }
        Expression keys = call.environment().call("array", sides.get(0));
        Expression values = call.environment().call("array", sides.get(1));
        MapType type = mapType(call, Values.elementOf(keys.type()), Values.elementOf(values.type()));
        return Constant.fold(new Call(
                "map",
                List.of(keys, values),
                type,
                arguments -> checkedMap(
                        arguments
                                .arrays(0)
                                .withElements(StructVector.of(
                                        arguments.arrays(0).elements(),
                                        arguments.arrays(1).elements())),
                        type)));
    }

    /** The type of a map that a call makes, if its keys are of a type that a map can have. */
    public static MapType mapType(Invocation call, DataType key, DataType value) {
        if (!key.isOrderable()) {
            throw call.mismatch("INVALID_MAP_KEY_TYPE", "a map's keys cannot be " + key.sql() + ". Cast them.");
        }
        return new MapType(key, value);
    }

    /** The compact arrays of entries as maps, having checked that no key is NULL or repeated. */
    public static ArrayVector checkedMap(ArrayVector entries, MapType type) {
        Vector keys = entries.elements().asStructs().field(0).load();
        int[] codes = new GroupTable(List.of(type.key())).groups(new Batch(keys.size(), keys));
        int[] lastOwner = new int[keys.size()];
        int[] owners = entries.owners();
        for (int i = 0; i < keys.size(); i++) {
            if (keys.isNull(i)) {
                throw new VarveException("NULL_MAP_KEY", "A map's key cannot be NULL. Leave such entries out.");
            }
            if (lastOwner[codes[i]] == owners[i] + 1) {
                String key = ValueText.cast(Values.get(keys, i, type.key()), type.key(), ZoneOffset.UTC);
                throw new VarveException(
                        "DUPLICATED_MAP_KEY", "The key " + ValueText.excerpt(key) + " is in a map twice. Remove one.");
            }
            lastOwner[codes[i]] = owners[i] + 1;
        }
        return entries;
    }

    private static Expression subscript(Invocation call) {
        if (call.type(0) instanceof MapType) {
            return lookUp(call);
        }
        if (call.argument(1) instanceof Constant constant
                && constant.value() instanceof String name
                && (!(call.type(0) instanceof ArrayType array) || array.element() instanceof StructType)) {
            return member(call.argument(0), name, call.environment());
        }
        if (!(call.type(0) instanceof ArrayType)) {
            throw noParts(call.argument(0));
        }
        return element(call.require(1, call.type(1).isIntegral() || call.type(1) == VOID, "an integer"), false, true);
    }

    /** {@code base.name}: a struct's field, that field of each struct in an array, or a map's value. */
    public static Expression member(Expression base, String name, Environment environment) {
        if (base.type() instanceof MapType) {
            return environment.call("[]", base, Constant.of(name, STRING));
        }
        if (base.type() instanceof StructType struct) {
            return Constant.fold(new GetField(base, fieldIndex(struct, name)));
        }
        if (!(base.type() instanceof ArrayType array && array.element() instanceof StructType struct)) {
            throw noParts(base);
        }
        int index = fieldIndex(struct, name);
        DataType type = new ArrayType(struct.field(index).type());
        return Constant.fold(new Call("fields", List.of(base, Constant.of(name, STRING)), type, arguments -> {
            ArrayVector arrays = arguments.sharedArrays(0);
            StructVector structs = arrays.elements().asStructs();
            return arrays.withElements(Nulls.mask(structs.field(index), structs.nulls()));
        }));
    }

    /** A struct with the field at a path replaced, or removed if {@code value} is null. A NULL struct stays NULL. */
    public static Expression withField(
            Expression struct, List<String> path, @Nullable Expression value, Environment environment) {
        if (!(struct.type() instanceof StructType type)) {
            throw noParts(struct);
        }
        int index = fieldIndex(type, path.getFirst());
        List<String> names = new ArrayList<>(type.names());
        List<Expression> fields = new ArrayList<>();
        for (int i = 0; i < type.size(); i++) {
            fields.add(new GetField(struct, i));
        }
        Expression changed = path.size() == 1
                ? value
                : withField(fields.get(index), path.subList(1, path.size()), value, environment);
        if (changed == null) {
            names.remove(index);
            fields.remove(index);
        } else {
            fields.set(index, changed);
        }
        return environment.call("if", environment.call("isnull", struct), Constant.NULL, struct(names, fields));
    }

    private static int fieldIndex(StructType struct, String name) {
        int index = struct.indexOf(name);
        if (index < 0) {
            throw new VarveException(
                    "FIELD_NOT_FOUND",
                    "The struct has no field `" + name + "`." + Suggestions.sentence(name, struct.names()));
        }
        if (Collections.frequency(struct.names(), struct.field(index).name()) > 1) {
            throw new VarveException("AMBIGUOUS_REFERENCE_TO_FIELDS", "The struct has several fields `" + name + "`.");
        }
        return index;
    }

    private static VarveException noParts(Expression base) {
        return new VarveException(
                "INVALID_EXTRACT_BASE_FIELD_TYPE",
                base + " is " + base.type().sql() + ", not a struct, array or map."
                        + (base.type() == VARIANT
                                ? " Reach into a variant with a colon, as in " + base + ":name."
                                : ""));
    }

    private static Expression element(Invocation call, boolean fromOne, boolean strict) {
        DataType type = call.array(0).element();
        return call.coerce(1, INT).returns(type, arguments -> {
            ArrayVector arrays = arguments.flat(0).asArrays();
            LongVector indexes = arguments.longs(1);
            int[] chosen = new int[arguments.size()];
            for (int row = 0; row < chosen.length; row++) {
                boolean isNull = arrays.isNull(row) || indexes.isNull(row);
                int offset = isNull ? -1 : offset(indexes.get(row), arrays.length(row), fromOne, strict);
                chosen[row] = offset < 0 ? -1 : arrays.start(row) + offset;
            }
            return Kernels.takeOrNull(arrays.elements(), chosen, type);
        });
    }

    private static int offset(long index, int length, boolean fromOne, boolean strict) {
        if (fromOne && index == 0) {
            throw new VarveException("INVALID_INDEX_OF_ZERO", "element_at counts from 1, or from -1 at the end.");
        }
        long offset = !fromOne ? index : index > 0 ? index - 1 : length + index;
        if (offset >= 0 && offset < length) {
            return (int) offset;
        }
        if (strict) {
            throw new VarveException(
                    fromOne ? "INVALID_ARRAY_INDEX_IN_ELEMENT_AT" : "INVALID_ARRAY_INDEX",
                    "The index " + index + " is outside an array of " + length + " elements. Use "
                            + (fromOne ? "try_element_at" : "get") + " for NULL instead.");
        }
        return -1;
    }

    private static Expression lookUp(Invocation call) {
        MapType map = call.map(0);
        DataType common = TypeRules.common(map.key(), call.type(1));
        DataType keyType = common == null || map.key() == STRING ? map.key() : common;
        call.coerce(1, keyType).cast(0, new MapType(keyType, map.value()));
        return call.returns(map.value(), arguments -> {
            ArrayVector maps = arguments.sharedArrays(0);
            StructVector entries = maps.elements().asStructs();
            FlatVector keys = Keys.of(entries.field(0), keyType);
            FlatVector wanted = Keys.of(arguments.get(1), keyType);
            int[] chosen = new int[arguments.size()];
            for (int row = 0; row < chosen.length; row++) {
                chosen[row] = -1;
                for (int i = maps.start(row), end = maps.end(row); i < end && chosen[row] < 0; i++) {
                    chosen[row] = Keys.same(keys, i, wanted, row) ? i : -1;
                }
            }
            return Kernels.takeOrNull(entries.field(1), chosen, map.value());
        });
    }
}
