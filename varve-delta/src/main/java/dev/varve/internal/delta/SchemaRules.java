package dev.varve.internal.delta;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** The columns and the partitioning that a Delta table may have. */
final class SchemaRules {
    private static final String RESERVED_CHARACTERS = " ,;{}()\n\t=";

    private SchemaRules() {}

    static void checkFields(List<Field> fields, boolean mapsColumns) {
        Set<String> seen = new HashSet<>();
        for (Field field : fields) {
            String name = Field.quote(field.name());
            if (!seen.add(field.name().toLowerCase(Locale.ROOT))) {
                throw new VarveException("COLUMN_ALREADY_EXISTS", "The name " + name + " is used twice. Rename one.");
            }
            for (int i = 0; i < RESERVED_CHARACTERS.length() && !mapsColumns; i++) {
                if (field.name().indexOf(RESERVED_CHARACTERS.charAt(i)) >= 0) {
                    throw new VarveException(
                            "DELTA_INVALID_CHARACTERS_IN_COLUMN_NAMES",
                            "The name " + name + " has white space or one of ,;{}()= which Delta does not allow."
                                    + " Rename it with AS.");
                }
            }
            checkType(name, field.type(), mapsColumns);
        }
    }

    private static void checkType(String name, DataType type, boolean mapsColumns) {
        if (type == Primitive.VOID
                || type instanceof IntervalType
                || (type instanceof StructType && type.children().isEmpty())) {
            throw new VarveException(
                    "DELTA_UNSUPPORTED_DATA_TYPES",
                    "A Delta table cannot store " + name + " as " + type.sql() + ". Cast it to another type.");
        }
        if (type instanceof StructType struct) {
            checkFields(struct.fields(), mapsColumns);
        } else {
            for (DataType child : type.children()) {
                checkType(name, child, mapsColumns);
            }
        }
    }

    /** The partition columns as the schema spells them. */
    static List<String> partitionColumns(TableDefinition definition) {
        List<String> names = new ArrayList<>();
        for (String name : definition.partitionColumns()) {
            Field field = definition.schema().fields().stream()
                    .filter(column -> column.name().equalsIgnoreCase(name))
                    .findFirst()
                    .orElseThrow(() -> new VarveException(
                            "COLUMN_NOT_DEFINED_IN_TABLE",
                            "The table has no column " + Field.quote(name) + " to be partitioned by."));
            if (field.type().isNested() || field.type() == Primitive.VARIANT) {
                throw new VarveException(
                        "INVALID_PARTITION_COLUMN_DATA_TYPE",
                        "A table cannot be partitioned by " + Field.quote(name) + ", which is "
                                + field.type().sql() + ". Put the value in a column of its own.");
            }
            if (names.contains(field.name())) {
                throw new VarveException(
                        "COLUMN_ALREADY_EXISTS", "PARTITIONED BY names " + Field.quote(name) + " twice.");
            }
            names.add(field.name());
        }
        if (names.size() == definition.schema().size()) {
            throw new VarveException(
                    names.isEmpty() ? "DELTA_EMPTY_DATA" : "ALL_PARTITION_COLUMNS_NOT_ALLOWED",
                    "A table needs at least one column that is not a partition column.");
        }
        return names;
    }
}
