package dev.varve.internal.columnar.type;

import java.util.List;

/** Distinct keys, never NULL, with their values. Stored as an array of {@link #entry()}. */
public record MapType(DataType key, DataType value) implements DataType {
    public StructType entry() {
        return StructType.of(new Field("key", key), new Field("value", value));
    }

    @Override
    public String sql() {
        return "MAP<" + key.sql() + ", " + value.sql() + ">";
    }

    @Override
    public Storage storage() {
        return Storage.ARRAY;
    }

    @Override
    public List<DataType> children() {
        return List.of(key, value);
    }

    @Override
    public MapType nullable() {
        return new MapType(key.nullable(), value.nullable());
    }
}
