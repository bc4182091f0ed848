package dev.varve.internal.sql.conformance;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Session;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One case of a {@code .slt} file, in the format that the corpus's README describes. */
public record CorpusCase(int line, String sql, String condition, boolean sorted, List<String> expected) {
    public static List<CorpusCase> parse(List<String> lines) {
        List<CorpusCase> cases = new ArrayList<>();
        for (int i = 0; i < lines.size(); ) {
            String head = lines.get(i++);
            if (head.isBlank() || head.startsWith("#")) {
                continue;
            }
            int first = i;
            while (i < lines.size() && !lines.get(i).isBlank()) {
                i++;
            }
            List<String> body = lines.subList(first, i);
            int rule = body.indexOf("----");
            cases.add(new CorpusCase(
                    first,
                    String.join("\n", rule < 0 ? body : body.subList(0, rule)),
                    head.contains(" error") ? head.replaceFirst(".* error ?", "") : null,
                    head.endsWith("rowsort"),
                    rule < 0 ? null : body.subList(rule + 1, body.size())));
        }
        return cases;
    }

    /** What is wrong with the session's answer, or null if nothing is. */
    public String mismatch(Session session) {
        List<String> actual;
        try (Result result = session.execute(sql)) {
            actual = render(result, sorted);
        } catch (VarveException error) {
            boolean right = condition != null
                    && !error.condition().equals("INTERNAL_ERROR")
                    && error.getMessage().contains(condition.replaceFirst("\\..*", ""));
            return right ? null : describe(error.getMessage() + where(error));
        }
        boolean right = condition == null
                && (expected == null
                        || (plain(expected.getFirst()).equals(plain(actual.getFirst()))
                                && expected.subList(1, expected.size()).equals(actual.subList(1, actual.size()))));
        return right ? null : describe(String.join("\n", actual));
    }

    private static String where(VarveException error) {
        return error.condition().equals("INTERNAL_ERROR")
                ? " at " + Stream.of(error.getCause().getStackTrace()).limit(4).toList()
                : "";
    }

    private String describe(String actual) {
        String wanted =
                condition != null ? "error " + condition : expected == null ? "success" : String.join("\n", expected);
        return "line " + line + ": " + sql + "\n  expected: " + wanted + "\n  got:      " + actual;
    }

    private static String plain(String types) {
        return types.toUpperCase(Locale.ROOT).replaceAll("\\bNOT +NULL\\b|[ `]", "");
    }

    /** The types, then the rows. */
    public static List<String> render(Result result, boolean sorted) {
        List<String> lines = new ArrayList<>();
        for (Batch batch; (batch = result.next()) != null; ) {
            for (int row = 0; row < batch.size(); row++) {
                StringJoiner cells = new StringJoiner("\t");
                for (int column = 0; column < batch.columnCount(); column++) {
                    cells.add(escape(result.text(batch, column, row)));
                }
                lines.add(cells.toString());
            }
        }
        if (sorted) {
            Collections.sort(lines);
        }
        lines.addFirst(result.schema().children().stream().map(DataType::sql).collect(Collectors.joining("\t")));
        return lines;
    }

    public static String escape(String text) {
        if (text == null || text.isEmpty() || text.equals("NULL")) {
            return text == null ? "NULL" : text.isEmpty() ? "\\e" : "\\NULL";
        }
        String escaped = text.codePoints()
                .mapToObj(c -> switch (c) {
                    case '\\' -> "\\\\";
                    case '\t' -> "\\t";
                    case '\n' -> "\\n";
                    case '\r' -> "\\r";
                    default ->
                        Character.isISOControl(c) || (c != ' ' && Character.isWhitespace(c))
                                ? String.format("\\x{%x}", c)
                                : Character.toString(c);
                })
                .collect(Collectors.joining());
        return escaped.replaceAll("^ | \\z", "\\\\s");
    }
}
