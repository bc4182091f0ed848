package dev.varve.internal.parquet.read.format;

/** Bytes that Parquet's specification rules out, or that Varve cannot read. Whoever knows the file's name adds it. */
public final class FormatException extends RuntimeException {
    private static final long serialVersionUID = 1L;

    private final boolean unsupported;

    public FormatException(String problem) {
        this(problem, false);
    }

    private FormatException(String problem, boolean unsupported) {
        super(problem, null, false, false);
        this.unsupported = unsupported;
    }

    /** For a sound file that uses something which Varve lacks. */
    public static FormatException unsupported(String feature) {
        return new FormatException(feature, true);
    }

    public static void check(boolean condition, String problem) {
        if (!condition) {
            throw new FormatException(problem);
        }
    }

    public boolean isUnsupported() {
        return unsupported;
    }
}
