package dev.varve.internal.columnar.type;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;

/** Named fields in order: a struct, or the columns of a table. */
public record StructType(List<Field> fields) implements DataType {
    public StructType {
        fields = List.copyOf(fields);
    }

    public static StructType of(Field... fields) {
        return new StructType(List.of(fields));
    }

    public int size() {
        return fields.size();
    }

    public Field field(int index) {
        return fields.get(index);
    }

    /** The position of the field, preferring an exact match to one in another letter case; -1 if there is none. */
    public int indexOf(String name) {
        int found = -1;
        for (int i = 0; i < fields.size(); i++) {
            if (fields.get(i).name().equals(name)) {
                return i;
            }
            if (found < 0 && fields.get(i).name().equalsIgnoreCase(name)) {
                found = i;
            }
        }
        return found;
    }

    public List<String> names() {
        return fields.stream().map(Field::name).toList();
    }

    @Override
    public String sql() {
        return fields.stream().map(Field::sql).collect(Collectors.joining(", ", "STRUCT<", ">"));
    }

    @Override
    public Storage storage() {
        return Storage.STRUCT;
    }

    @Override
    public List<DataType> children() {
        List<DataType> types = new ArrayList<>(fields.size());
        for (Field field : fields) {
            types.add(field.type());
        }
        return types;
    }

    @Override
    public StructType nullable() {
        List<Field> relaxed = new ArrayList<>(fields.size());
        for (Field field : fields) {
            relaxed.add(new Field(field.name(), field.type().nullable()));
        }
        return new StructType(relaxed);
    }
}
