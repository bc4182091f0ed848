package dev.varve.internal.spark.cluster;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.delta.log.DeltaField;
import java.util.stream.Stream;
import org.apache.spark.sql.catalyst.util.CharVarcharUtils;
import org.apache.spark.sql.connector.catalog.Column;
import org.jspecify.annotations.Nullable;

/** Converts between Spark's types and Varve's. Delta's schemas are Spark's JSON, so that is the way across. */
public final class Types {
    private Types() {}

    public static org.apache.spark.sql.types.StructType toSpark(DeltaField root) {
        return (org.apache.spark.sql.types.StructType) org.apache.spark.sql.types.DataType.fromJson(root.schemaJson());
    }

    /** Refuses a type that a table cannot hold, by name. */
    public static DataType of(org.apache.spark.sql.types.DataType type) {
        String json = CharVarcharUtils.replaceCharVarcharWithString(type).json();
        if (json.contains("\"__COLLATIONS\"")) {
            throw new VarveException(
                    "DELTA_UNSUPPORTED_DATA_TYPES", "Varve cannot store the collations of " + type.sql() + ".");
        }
        return DeltaField.parseSchema(json).type();
    }

    /** Null for a type that Varve lacks. */
    public static @Nullable DataType find(org.apache.spark.sql.types.DataType type) {
        try {
            return of(type);
        } catch (VarveException unsupported) {
            return null;
        }
    }

    public static Column[] columns(org.apache.spark.sql.types.StructType schema) {
        return Stream.of(schema.fields())
                .map(field -> Column.create(
                        field.name(),
                        field.dataType(),
                        field.nullable(),
                        field.getComment().getOrElse(() -> null),
                        null))
                .toArray(Column[]::new);
    }
}
