package dev.varve.internal.variant.xml;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.json.JsonException;

/** Text that is not well-formed XML, with the place kept apart from the cause so that a file reader can add its name. */
public final class XmlException extends VarveException {
    private static final long serialVersionUID = 1L;

    private final String problem;
    private final int line;
    private final int column;

    XmlException(String problem, int line, int column) {
        super(JsonException.CONDITION, "Not valid XML at line " + line + ", column " + column + ": " + problem + ".");
        this.problem = problem;
        this.line = line;
        this.column = column;
    }

    public String problem() {
        return problem;
    }

    public int line() {
        return line;
    }

    public int column() {
        return column;
    }
}
