package dev.varve.internal.parquet.read.column;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.parquet.read.format.SchemaNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How a field of a table is found in its files: by id if it has one, else by name.
 *
 * @param children one for each of the type's {@link DataType#children()}; only those of a struct are looked up
 */
public record ColumnMapping(String name, int fieldId, List<ColumnMapping> children) {
    /** Finds every field of a type by its own name. */
    public static ColumnMapping byName(DataType type) {
        return byName("", type);
    }

    private static ColumnMapping byName(String name, DataType type) {
        List<ColumnMapping> children = new ArrayList<>();
        for (DataType child : type.children()) {
            children.add(byName(
                    type instanceof StructType struct
                            ? struct.field(children.size()).name()
                            : "",
                    child));
        }
        return new ColumnMapping(name, SchemaNode.NO_FIELD_ID, children);
    }

    /** The child of a group that holds this field. A name that differs only by case will do if none is exact. */
    public @Nullable SchemaNode findIn(SchemaNode group) {
        SchemaNode similar = null;
        for (SchemaNode child : group.children()) {
            if (fieldId != SchemaNode.NO_FIELD_ID && child.fieldId() != SchemaNode.NO_FIELD_ID) {
                if (child.fieldId() == fieldId) {
                    return child;
                }
            } else if (child.name().equals(name)) {
                return child;
            } else if (similar == null && child.name().equalsIgnoreCase(name)) {
                similar = child;
            }
        }
        return similar;
    }
}
