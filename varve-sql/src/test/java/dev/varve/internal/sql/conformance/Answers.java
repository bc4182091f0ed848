package dev.varve.internal.sql.conformance;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Session;
import java.util.List;

/** A query's outcome as lines of text that can be compared. */
public final class Answers {
    private Answers() {}

    /** The types and the sorted rows, or the first part of the error's condition. */
    public static List<String> of(Session session, String sql) {
        try (Result result = session.execute(sql)) {
            return CorpusCase.render(result, true);
        } catch (VarveException error) {
            if (error.condition().equals("INTERNAL_ERROR")) {
                throw new AssertionError(sql, error);
            }
            return List.of("error " + error.condition().replaceFirst("\\..*", ""));
        }
    }

    /** The rows in the order that they come, with tabs between cells. */
    public static List<String> rows(Session session, String sql) {
        try (Result result = session.execute(sql)) {
            List<String> lines = CorpusCase.render(result, false);
            return lines.subList(1, lines.size());
        }
    }
}
