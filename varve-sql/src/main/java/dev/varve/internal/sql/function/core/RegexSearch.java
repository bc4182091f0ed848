package dev.varve.internal.sql.function.core;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.vector.BytesVector;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Whether a regular expression is found in a text. Most texts lack the literal text that every match must have, and a
 * search for that rules them out far sooner than the expression would.
 */
final class RegexSearch {
    /** Flags, quoting, and escapes that take an argument. With none of these, the syntax is simple to walk. */
    private static final Pattern HARD_TO_WALK =
            Pattern.compile("\\(\\?[a-zA-Z-]|\\\\[^\\p{Punct}dDwWsSbBAzZnrt]|\\[\\^?]|\\uFFFD");

    /** It adds nothing to a search but time that grows with the square of the text. */
    private static final Pattern LEADING_ANYTHING = Pattern.compile("^\\.\\*\\??(?![+*?{]|\\\\Q)");

    /** Alone, it applies to ASCII letters only. */
    private static final String IGNORE_CASE = "(?i)";

    private final Pattern pattern;

    /** One for each alternative, or none if some alternative needs no literal text. */
    private final List<Needle> required = new ArrayList<>();

    RegexSearch(String regexp) {
        Pattern written = Patterns.compile(regexp);

        Matcher leading = LEADING_ANYTHING.matcher(regexp);
        pattern = leading.find() ? Patterns.compile(regexp.substring(leading.end())) : written;
        boolean ignoresCase = regexp.startsWith(IGNORE_CASE);
        String rest = ignoresCase ? regexp.substring(IGNORE_CASE.length()) : regexp;
        List<String> literals = HARD_TO_WALK.matcher(rest).find() ? List.of("") : longestLiterals(rest);
        for (String literal : literals.contains("") ? List.<String>of() : literals) {
            byte[] bytes = literal.getBytes(UTF_8);
            required.add(ignoresCase ? Needle.roughlyInAnyCase(bytes) : new Needle(bytes));
        }
    }

    /** For each alternative, the longest run of plain characters that is outside groups and classes and is not optional. */
    private static List<String> longestLiterals(String regexp) {
        List<String> literals = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        String longest = "";
        int groups = 0;
        int classes = 0;
        int[] points = regexp.codePoints().toArray();
        for (int at = 0; at <= points.length; at++) {
            int point = at < points.length ? points[at] : '|';
            boolean isEscaped = point == '\\';
            point = isEscaped ? points[++at] : point;
            boolean isPlain = isEscaped ? !Character.isLetter(point) : "^$.|?*+()[]{".indexOf(point) < 0;
            boolean isOptional = at + 1 < points.length && "?*{+".indexOf(points[at + 1]) >= 0;
            if (isPlain && !isOptional && groups + classes == 0) {
                run.appendCodePoint(point);
                continue;
            }
            longest = run.length() > longest.length() ? run.toString() : longest;
            run.setLength(0);
            if (isEscaped) {
                continue;
            }
            if (point == '[' || (point == ']' && classes > 0)) {
                classes += point == '[' ? 1 : -1;
            } else if (classes == 0 && (point == '(' || point == ')')) {
                groups += point == '(' ? 1 : -1;
            } else if (classes == 0 && point == '{') {
                while (points[at] != '}') {
                    at++;
                }
            } else if (point == '|' && groups + classes == 0) {
                literals.add(longest);
                longest = "";
            }
        }
        return literals;
    }

    boolean isFound(BytesVector texts, int row) {
        boolean mayMatch = required.isEmpty();
        for (int i = 0; i < required.size() && !mayMatch; i++) {
            mayMatch = required.get(i).find(texts.data(), texts.start(row), texts.end(row)) >= 0;
        }
        return mayMatch && pattern.matcher(texts.string(row)).find();
    }
}
