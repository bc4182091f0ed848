package dev.varve.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.VariantErrors;
import java.util.ArrayList;
import java.util.List;

/**
 * A route into a variant: object keys, which are case-sensitive, and array indexes. Immutable.
 *
 * <pre>{@code
 * VariantPath.parse("$.items[0]['unit price']").equals(VariantPath.ROOT.key("items").index(0).key("unit price"))
 * }</pre>
 */
public final class VariantPath {
    /** The path of the whole value, {@code $}. */
    public static final VariantPath ROOT = new VariantPath(List.of());

    /** One step of a path. */
    public sealed interface Step {}

    /** A step into the field of an object. */
    public static final class Key implements Step {
        private final String name;
        private final byte[] utf8;

        public Key(String name) {
            this.name = name;
            this.utf8 = name.getBytes(UTF_8);
        }

        public String name() {
            return name;
        }

        /** The name in UTF-8. The array is shared: do not change it. */
        public byte[] utf8() {
            return utf8;
        }

        @Override
        public boolean equals(Object other) {
            return other instanceof Key key && name.equals(key.name);
        }

        @Override
        public int hashCode() {
            return name.hashCode();
        }

        /** The syntax has no escapes, so a name that holds both kinds of quote and a dot or bracket has no spelling. */
        @Override
        public String toString() {
            boolean plain = !name.isEmpty() && name.chars().allMatch(c -> c == '_' || Character.isLetterOrDigit(c));
            if (!plain && name.indexOf('\'') < 0) {
                return "['" + name + "']";
            }
            return !plain && name.indexOf('"') < 0 ? "[\"" + name + "\"]" : "." + name;
        }
    }

    /** A step into the element of an array, counted from zero. */
    public record Index(int index) implements Step {

        public Index {
            if (index < 0) {
                throw new IllegalArgumentException("Negative index " + index);
            }
        }

        // Written out, since a record's own are slow to link in a new process.
        @Override
        public boolean equals(Object other) {
            return other instanceof Index step && index == step.index;
        }

        @Override
        public int hashCode() {
            return index;
        }

        @Override
        public String toString() {
            return "[" + index + "]";
        }
    }

    private final List<Step> steps;

    private VariantPath(List<Step> steps) {
        this.steps = steps;
    }

    public static VariantPath of(List<? extends Step> steps) {
        return new VariantPath(List.copyOf(steps));
    }

    /**
     * Parses Spark's syntax: {@code $}, then any of {@code .key}, {@code ['key']}, {@code ["key"]} and {@code [0]}.
     *
     * @throws VarveException INVALID_VARIANT_GET_PATH
     */
    public static VariantPath parse(String text) {
        if (!text.startsWith("$")) {
            throw invalid(text, 0);
        }
        List<Step> steps = new ArrayList<>();
        int position = 1;
        while (position < text.length()) {
            position = text.charAt(position) == '.'
                    ? parseDotted(text, position, steps)
                    : parseBracketed(text, position, steps);
        }
        return of(steps);
    }

    private static int parseDotted(String text, int dot, List<Step> steps) {
        int end = dot + 1;
        while (end < text.length() && text.charAt(end) != '.' && text.charAt(end) != '[') {
            end++;
        }
        if (end == dot + 1) {
            throw invalid(text, dot);
        }
        steps.add(new Key(text.substring(dot + 1, end)));
        return end;
    }

    private static int parseBracketed(String text, int bracket, List<Step> steps) {
        if (text.startsWith("['", bracket) || text.startsWith("[\"", bracket)) {
            int quote = text.indexOf(text.charAt(bracket + 1), bracket + 2);
            if (quote < 0 || !text.startsWith("]", quote + 1)) {
                throw invalid(text, bracket);
            }
            steps.add(new Key(text.substring(bracket + 2, quote)));
            return quote + 2;
        }
        int end = bracket + 1;
        long index = 0;
        for (; end < text.length() && index <= Integer.MAX_VALUE && isDigit(text.charAt(end)); end++) {
            index = index * 10 + (text.charAt(end) - '0');
        }
        if (text.charAt(bracket) != '['
                || end == bracket + 1
                || index > Integer.MAX_VALUE
                || !text.startsWith("]", end)) {
            throw invalid(text, bracket);
        }
        steps.add(new Index((int) index));
        return end + 1;
    }

    private static boolean isDigit(char character) {
        return character >= '0' && character <= '9';
    }

    private static VarveException invalid(String text, int position) {
        return new VarveException(
                "INVALID_VARIANT_GET_PATH",
                "The path " + VariantErrors.quote(text) + " is not valid at character " + (position + 1)
                        + ". Write $ and then steps such as .name, ['any key'] or [0].");
    }

    public List<Step> steps() {
        return steps;
    }

    public int size() {
        return steps.size();
    }

    public Step step(int position) {
        return steps.get(position);
    }

    public boolean isRoot() {
        return steps.isEmpty();
    }

    /** This path followed by a key. */
    public VariantPath key(String name) {
        return concat(of(List.of(new Key(name))));
    }

    /** This path followed by an index. */
    public VariantPath index(int index) {
        return concat(of(List.of(new Index(index))));
    }

    /** This path followed by another. */
    public VariantPath concat(VariantPath rest) {
        List<Step> joined = new ArrayList<>(steps);
        joined.addAll(rest.steps);
        return of(joined);
    }

    /** The steps from {@code from} up to, but not including, {@code to}. */
    public VariantPath subpath(int from, int to) {
        return of(steps.subList(from, to));
    }

    @Override
    public boolean equals(Object other) {
        return other instanceof VariantPath path && steps.equals(path.steps);
    }

    @Override
    public int hashCode() {
        return steps.hashCode();
    }

    /** The path in the syntax of {@link #parse}. */
    @Override
    public String toString() {
        StringBuilder text = new StringBuilder("$");
        for (Step step : steps) {
            text.append(step);
        }
        return text.toString();
    }
}
