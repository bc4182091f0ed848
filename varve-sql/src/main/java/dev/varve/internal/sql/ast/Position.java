package dev.varve.internal.sql.ast;

import dev.varve.error.VarveException;
import java.util.function.Supplier;

/** A place in a statement's text. Lines and columns count from one. */
public record Position(int line, int column) {
    /** For nodes that Varve builds itself. */
    public static final Position NONE = new Position(0, 0);

    private static final String MARK = " (line ";

    /** The error with this place added, unless it already names one. */
    public VarveException locate(VarveException error) {
        return line == 0 || error.detail().contains(MARK)
                ? error
                : new VarveException(
                        error.condition(), error.detail() + MARK + line + ", column " + column + ")", error);
    }

    /** Does the work, and adds this place to its error. */
    public <T> T around(Supplier<T> work) {
        try {
            return work.get();
        } catch (VarveException error) {
            throw locate(error);
        }
    }

    public VarveException error(String condition, String detail) {
        return locate(new VarveException(condition, detail));
    }
}
