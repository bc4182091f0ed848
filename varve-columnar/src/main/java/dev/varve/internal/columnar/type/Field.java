package dev.varve.internal.columnar.type;

/** A column of a table or a field of a struct. */
public record Field(String name, DataType type, boolean nullable) {
    public Field(String name, DataType type) {
        this(name, type, true);
    }

    /** The name as SQL must spell it: in backticks unless it is a plain word. */
    public static String quote(String name) {
        boolean plain = !name.isEmpty() && !Character.isDigit(name.charAt(0));
        for (int i = 0; plain && i < name.length(); i++) {
            char c = name.charAt(i);
            plain = c == '_' || (c < 128 && Character.isLetterOrDigit(c));
        }
        return plain ? name : "`" + name.replace("`", "``") + "`";
    }

    public String sql() {
        return quote(name) + ": " + type.sql() + (nullable ? "" : " NOT NULL");
    }
}
