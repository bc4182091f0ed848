package dev.varve.internal.cli;

import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.parse.Parsing;

/** Reads a table's name from an argument. */
final class TableNames {
    private TableNames() {}

    /** A name needs no backticks on the command line, not even a keyword, but may have them as in SQL. */
    static Name parse(String text) {
        return text.contains("`") ? Parsing.name(text) : Name.of(text.split("\\.", -1));
    }
}
