package dev.varve.internal.columnar.type;

import java.util.List;

/** A list of values of one type, any of which may be NULL. */
public record ArrayType(DataType element) implements DataType {
    @Override
    public String sql() {
        return "ARRAY<" + element.sql() + ">";
    }

    @Override
    public Storage storage() {
        return Storage.ARRAY;
    }

    @Override
    public List<DataType> children() {
        return List.of(element);
    }

    @Override
    public ArrayType nullable() {
        return new ArrayType(element.nullable());
    }
}
