package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.StructVector;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One field of a struct. Only that field is read. */
public record GetField(Expression struct, int index) implements Expression {
    public Field field() {
        return ((StructType) struct.type()).field(index);
    }

    @Override
    public DataType type() {
        return field().type();
    }

    @Override
    public List<Expression> children() {
        return List.of(struct);
    }

    @Override
    public Expression with(List<Expression> children) {
        return new GetField(children.get(0), index);
    }

    @Override
    public Evaluator compile(List<Column> layout) {
        return new Call("field", children(), type(), arguments -> {
                    StructVector structs = arguments.get(0).asStructs();
                    return Nulls.mask(structs.field(index), structs.nulls());
                })
                .compile(layout);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GetField get && index == get.index && struct.equals(get.struct);
    }

    @Override
    public int hashCode() {
        return struct.hashCode() * 31 + index;
    }

    @Override
    public String toString() {
        return struct + "." + Field.quote(field().name());
    }
}
