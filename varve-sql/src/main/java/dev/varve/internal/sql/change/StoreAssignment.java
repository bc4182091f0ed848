package dev.varve.internal.sql.change;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Cast;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.Suggestions;
import dev.varve.internal.sql.plan.Lists;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;

/** Converts values to the types of the columns that will store them, by Delta's rules. */
public final class StoreAssignment {
    private final Environment environment;
    private final boolean fieldsByName;

    /** @param fieldsByName whether the fields of structs are paired by name, as in UPDATE and MERGE, or by position, as in INSERT */
    StoreAssignment(Environment environment, boolean fieldsByName) {
        this.environment = environment;
        this.fieldsByName = fieldsByName;
    }

    /** The query's columns, in order, as the table's. */
    public static Bound byPosition(Bound query, StructType table, Environment environment) {
        int given = query.columns().size();
        if (given != table.size()) {
            throw new VarveException(
                    given < table.size() ? "DELTA_INSERT_COLUMN_ARITY_MISMATCH" : "DELTA_METADATA_MISMATCH",
                    "The table has the columns " + table.names() + ", but each row has " + given
                            + (given == 1 ? " value" : " values") + ". Give one for each, or list the columns.");
        }
        return Bound.of(
                query.plan(),
                table.names(),
                new StoreAssignment(environment, false).row(table.names(), query.columns(), table));
    }

    /** The query's columns as the table's columns of the same names. The table's others are NULL. */
    public static Bound byName(Bound query, StructType table, Environment environment) {
        for (String name : query.names()) {
            if (table.indexOf(name) < 0) {
                throw new VarveException(
                        "DELTA_METADATA_MISMATCH",
                        "The table has no column `" + name + "`. Add it with ALTER TABLE, or leave it out."
                                + Suggestions.sentence(name, table.names()));
            }
        }
        for (Field field : table.fields()) {
            if (!field.nullable() && query.schema().indexOf(field.name()) < 0) {
                throw new VarveException(
                        "DELTA_INSERT_COLUMN_MISMATCH", "`" + field.name() + "` is NOT NULL. Give it a value.");
            }
        }
        return Bound.of(
                query.plan(),
                table.names(),
                new StoreAssignment(environment, false).row(query.names(), query.columns(), table));
    }

    /** A value for each of the table's columns: that of its name, or NULL. */
    List<Expression> row(List<String> names, List<? extends Expression> values, StructType table) {
        List<Expression> row = Lists.map(
                table.fields(), field -> Constant.of(null, field.type().nullable()));
        BitSet given = new BitSet();
        for (int i = 0; i < names.size(); i++) {
            int column = position(table, names.get(i));
            Field field = table.field(column);
            if (given.get(column)) {
                throw new VarveException(
                        "COLUMN_ALREADY_EXISTS", "`" + field.name() + "` is given two values. Remove one.");
            }
            given.set(column);
            row.set(column, convert(values.get(i), field.type().nullable(), field.name()));
        }
        return row;
    }

    static int position(StructType table, String name) {
        int column = table.indexOf(name);
        if (column < 0) {
            throw new VarveException(
                    "UNRESOLVED_COLUMN.WITH_SUGGESTION",
                    "The table has no column `" + name + "`." + Suggestions.sentence(name, table.names()));
        }
        return column;
    }

    Expression convert(Expression value, DataType type, String column) {
        DataType from = value.type();
        if (from.equals(type)) {
            return value;
        }
        requireParsed(from, type, column);
        Expression arranged =
                fieldsByName && from.contains(StructType.class::isInstance) ? arrange(value, type) : value;
        if (!CastRules.canCast(arranged.type(), type)) {
            boolean tooFew = from instanceof StructType
                    && type instanceof StructType
                    && from.children().size() < type.children().size();
            throw new VarveException(
                    tooFew ? "DELTA_INSERT_COLUMN_ARITY_MISMATCH" : "DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION",
                    "`" + column + "` is " + type.sql() + " and cannot hold a value of type " + from.sql() + "."
                            + (type == VARIANT && from.isNested() ? " Use to_variant_object." : ""));
        }
        Expression cast = environment.cast(arranged, type);
        return from.isNumeric() && type.isNumeric() && cast instanceof Cast && !CastRules.keepsValues(from, type)
                ? narrowing(arranged, type, column)
                : cast;
    }

    /** Spark would store the text as one variant string, which nobody who inserts JSON wants. */
    private void requireParsed(DataType from, DataType to, String column) {
        if (from == STRING && to == VARIANT) {
            throw new VarveException(
                    "INCOMPATIBLE_DATA_FOR_TABLE.CANNOT_SAFELY_CAST",
                    "`" + column + "` is VARIANT, but the value is a STRING. Use parse_json(...) if it is JSON,"
                            + " or CAST(... AS VARIANT) to store it as a string.");
        }
        if (from.getClass() != to.getClass()) {
            return;
        }
        for (int i = 0; i < to.children().size(); i++) {
            int source = fieldsByName && to instanceof StructType struct
                    ? ((StructType) from).indexOf(struct.field(i).name())
                    : i;
            if (source >= 0 && source < from.children().size()) {
                requireParsed(from.children().get(source), to.children().get(i), column);
            }
        }
    }

    /** The value with the fields of its structs in the order of the type's. Those that it lacks are NULL. */
    private static Expression arrange(Expression value, DataType type) {
        DataType from = value.type();
        DataType arranged = arrangedType(from, type);
        return arranged.equals(from)
                ? value
                : Constant.fold(new Call(
                        "arrange", List.of(value), arranged, arguments -> arrange(arguments.get(0), from, arranged)));
    }

    private static DataType arrangedType(DataType from, DataType to) {
        if (from instanceof ArrayType source && to instanceof ArrayType target) {
            return new ArrayType(arrangedType(source.element(), target.element()));
        }
        if (from instanceof MapType source && to instanceof MapType target) {
            return new MapType(arrangedType(source.key(), target.key()), arrangedType(source.value(), target.value()));
        }
        if (!(from instanceof StructType source && to instanceof StructType target)) {
            return from;
        }
        for (String name : source.names()) {
            if (target.indexOf(name) < 0 || Collections.frequency(source.names(), name) > 1) {
                throw new VarveException(
                        "DELTA_UPDATE_SCHEMA_MISMATCH_EXPRESSION",
                        source.sql() + " does not fit " + target.sql() + ", because of its field `" + name
                                + "`. Fields are paired by name.");
            }
        }
        return new StructType(Lists.map(target.fields(), field -> {
            int at = source.indexOf(field.name());
            return at < 0
                    ? field
                    : new Field(field.name(), arrangedType(source.field(at).type(), field.type()));
        }));
    }

    private static Vector arrange(Vector vector, DataType from, DataType to) {
        if (from.equals(to)) {
            return vector;
        }
        if (!(from instanceof StructType source && to instanceof StructType target)) {
            ArrayVector arrays = vector.asArrays();
            return arrays.withElements(arrange(arrays.elements(), Values.elementOf(from), Values.elementOf(to)));
        }
        StructVector structs = vector.asStructs();
        Vector[] fields = new Vector[target.size()];
        for (int i = 0; i < fields.length; i++) {
            int at = source.indexOf(target.field(i).name());
            fields[i] = at < 0
                    ? VectorBuilder.nulls(target.field(i).type(), vector.size())
                    : arrange(
                            structs.field(at),
                            source.field(at).type(),
                            target.field(i).type());
        }
        return new StructVector(vector.size(), fields, structs.nulls());
    }

    /** A cast whose overflow names the column, since the statement holds no CAST to look at. */
    private Expression narrowing(Expression value, DataType type, String column) {
        return new Call("store", List.of(value, Constant.of(column, STRING)), type, arguments -> {
            try {
                return Casts.cast(arguments.get(0), value.type(), type, environment.castOptions());
            } catch (VarveException overflow) {
                throw new VarveException(
                        fieldsByName ? "DELTA_CAST_OVERFLOW_IN_TABLE_WRITE" : "CAST_OVERFLOW_IN_TABLE_INSERT",
                        "A value does not fit `" + column + "`, which is " + type.sql() + ". " + overflow.getMessage(),
                        overflow);
            }
        });
    }

    /** Whether a value is the word DEFAULT. Varve writes no table that has defaults, so it stands for NULL. */
    static boolean isDefault(Node value, StructType table) {
        return value instanceof Node.Reference reference
                && reference.parts().size() == 1
                && reference.parts().getFirst().equalsIgnoreCase("default")
                && table.indexOf("default") < 0;
    }
}
