package dev.varve.error;

import org.jspecify.annotations.Nullable;

/**
 * A failure that the user can fix: bad SQL, bad data, a missing table, a full disk. Any other exception is a bug.
 *
 * <p>The message starts with the condition in brackets, Spark's where it has one, and goes on to say what is wrong,
 * where, and the way out.
 */
public class VarveException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final String condition;
    private final String detail;

    public VarveException(String condition, String detail) {
        this(condition, detail, null);
    }

    /** Records no stack trace: none is ever shown, and {@code try_} functions raise one of these per bad row. */
    public VarveException(String condition, String detail, @Nullable Throwable cause) {
        super("[" + condition + "] " + detail, cause, true, false);
        this.condition = condition;
        this.detail = detail;
    }

    /** The name of the error, such as {@code INVALID_VARIANT_CAST}. */
    public String condition() {
        return condition;
    }

    /** The message without its condition. */
    public String detail() {
        return detail;
    }
}
