package dev.varve.internal.sql.ast;

import dev.varve.internal.columnar.type.Field;
import java.util.List;
import java.util.stream.Collectors;

/** A possibly qualified name of a table, view or schema. */
public record Name(List<String> parts, Position position) {
    public static Name of(String... parts) {
        return new Name(List.of(parts), Position.NONE);
    }

    public String last() {
        return parts.getLast();
    }

    @Override
    public String toString() {
        return parts.stream().map(Field::quote).collect(Collectors.joining("."));
    }
}
