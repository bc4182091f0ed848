package dev.varve.internal.sql.expression;

import static dev.varve.internal.columnar.type.Primitive.INT;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import java.util.ArrayList;
import java.util.List;

/**
 * A function that gives several rows for one. Each is written as an array or map whose elements become the rows.
 *
 * @param positions whether the first column is the element's position
 * @param spread whether each field of an element is a column, rather than the element being one
 * @param outer whether an empty array gives a row of NULLs, rather than no row
 */
public record Generator(Expression array, boolean positions, boolean spread, boolean outer) implements Planned {
    /** The columns of a generated row. */
    @Override
    public StructType type() {
        DataType element = Values.elementOf(array.type());
        List<Field> fields =
                new ArrayList<>(spread ? ((StructType) element).fields() : List.of(new Field("col", element)));
        if (positions) {
            fields.addFirst(new Field("pos", INT));
        }
        return new StructType(fields);
    }

    public Generator asOuter() {
        return new Generator(array, positions, spread, true);
    }

    @Override
    public List<Expression> children() {
        return List.of(array);
    }

    @Override
    public Expression with(List<Expression> children) {
        return new Generator(children.get(0), positions, spread, outer);
    }

    @Override
    public String toString() {
        return (outer ? "explode_outer(" : "explode(") + array + ")";
    }
}
