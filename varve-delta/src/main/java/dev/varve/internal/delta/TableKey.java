package dev.varve.internal.delta;

import dev.varve.internal.columnar.type.Field;
import java.util.List;

/** A table or view's place in the warehouse. */
public record TableKey(String schema, String name) {
    public List<String> parts() {
        return List.of(schema, name);
    }

    @Override
    public String toString() {
        return Field.quote(schema) + "." + Field.quote(name);
    }
}
