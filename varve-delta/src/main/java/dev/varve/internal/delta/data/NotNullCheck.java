package dev.varve.internal.delta.data;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LazyVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.log.DeltaField;

/** Enforces NOT NULL at any depth, and looks only at columns that have such a constraint. */
final class NotNullCheck {
    private NotNullCheck() {}

    static void check(Batch batch, DeltaField root) {
        for (int column = 0; column < root.children().size(); column++) {
            DeltaField field = root.children().get(column);
            check(batch.lazyColumn(column), field, field.name());
        }
    }

    private static void check(Vector vector, DeltaField field, String path) {
        if (!isConstrained(field)) {
            return;
        }
        boolean[] nulls = vector.nulls();
        Vector present = nulls == null ? vector : LazyVector.take(vector, Rows.where(nulls, vector.size(), false));
        if (!field.nullable() && present.size() < vector.size()) {
            throw new VarveException(
                    "DELTA_NOT_NULL_CONSTRAINT_VIOLATED",
                    "The column " + path + " is NOT NULL, but a row has no value for it. Nothing was written.");
        }
        if (!field.type().isNested()) {
            return;
        }
        Vector inner = field.type() instanceof StructType
                ? present
                : present.asArrays().compact().elements();
        for (int i = 0; i < field.children().size(); i++) {
            DeltaField child = field.children().get(i);
            Vector values = field.type() instanceof ArrayType
                    ? inner
                    : inner.asStructs().field(i);
            check(values, child, path + "." + child.name());
        }
    }

    private static boolean isConstrained(DeltaField field) {
        for (DeltaField child : field.children()) {
            if (isConstrained(child)) {
                return true;
            }
        }
        return !field.nullable();
    }
}
