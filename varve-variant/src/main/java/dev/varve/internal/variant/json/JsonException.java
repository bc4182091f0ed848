package dev.varve.internal.variant.json;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.Utf8;
import dev.varve.internal.variant.VariantErrors;

/** Text that is not valid JSON, with the place kept apart from the cause so that a file reader can add its own. */
public final class JsonException extends VarveException {
    public static final String CONDITION = "MALFORMED_RECORD_IN_PARSING.WITHOUT_SUGGESTION";

    private static final long serialVersionUID = 1L;
    private static final int EXCERPT_BYTES_EACH_SIDE = 40;

    private final String problem;
    private final int position;

    JsonException(String problem, byte[] bytes, int start, int end, int position) {
        super(
                CONDITION,
                "Not valid JSON at byte " + (position - start + 1) + ": " + problem + ". Near: "
                        + excerpt(bytes, start, end, position));
        this.problem = problem;
        this.position = position;
    }

    /** What is wrong, as a clause. */
    public String problem() {
        return problem;
    }

    /** The index, in the array that was parsed, at which the problem showed. */
    public int position() {
        return position;
    }

    /** The text around a position, safe to print. */
    public static String excerpt(byte[] bytes, int start, int end, int position) {
        int from = Math.max(start, position - EXCERPT_BYTES_EACH_SIDE);
        int to = Math.min(end, position + EXCERPT_BYTES_EACH_SIDE);
        while (from < position && Utf8.isContinuation(bytes[from])) {
            from++;
        }
        while (to > position && to < end && Utf8.isContinuation(bytes[to])) {
            to--;
        }
        String text = VariantErrors.printable(new String(bytes, from, to - from, UTF_8));
        return (from > start ? "..." : "") + text.strip() + (to < end ? "..." : "");
    }
}
