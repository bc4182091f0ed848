package dev.varve.internal.cli;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.sql.ast.Query;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.explore.DescribeVariant;
import dev.varve.internal.sql.function.Functions;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.session.Session;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.jline.reader.Candidate;
import org.jline.reader.Completer;
import org.jline.reader.LineReader;
import org.jline.reader.ParsedLine;

/** Offers keywords, functions, tables, and the columns and variant paths of the tables that the statement names. */
final class Completion implements Completer {
    /** Before FROM is typed, any table may be meant. */
    private static final int MOST_TABLES_GUESSED = 8;

    private final Session session;
    private final Map<String, List<String>> pathsByTable = new HashMap<>();

    Completion(Session session) {
        this.session = session;
    }

    /** Call it when tables may have changed. */
    void forget() {
        pathsByTable.clear();
    }

    @Override
    public void complete(LineReader reader, ParsedLine line, List<Candidate> candidates) {
        for (String word : words(line.line(), line.word())) {
            candidates.add(new Candidate(word, word, null, null, null, null, false));
        }
    }

    Set<String> words(String statement, String typed) {
        Set<String> words = new TreeSet<>();
        try {
            List<String> tables = tables();
            for (String table : named(tables, statement)) {
                words.addAll(typed.contains(":") ? nextSteps(table, typed) : columns(table));
            }
            words.addAll(tables);
        } catch (VarveException unreadable) {
            // Running the statement will say what is wrong.
        }
        words.addAll(Parsing.keywords());
        words.addAll(Lists.map(List.of(Primitive.values()), Primitive::sql));
        words.addAll(Functions.names());
        words.removeIf(word -> !word.regionMatches(true, 0, typed, 0, typed.length()));
        return words;
    }

    private List<String> tables() {
        List<String> tables = new ArrayList<>(session.temporaryViews().keySet());
        for (String schema : session.catalog().schemas()) {
            for (String name : Lists.concat(
                    session.catalog().tables(schema), session.catalog().views(schema))) {
                tables.add(schema.equals(session.schema()) ? name : schema + "." + name);
            }
        }
        return tables;
    }

    private static List<String> named(List<String> tables, String statement) {
        List<String> written = List.of(statement.toLowerCase(Locale.ROOT).split("[^\\p{L}\\p{N}_.]+", -1));
        List<String> named = tables.stream().filter(written::contains).toList();
        return named.isEmpty() ? tables.subList(0, Math.min(tables.size(), MOST_TABLES_GUESSED)) : named;
    }

    private List<String> columns(String table) {
        return Lists.map(
                session.columnsOf(Query.Select.all(new Relation.Table(TableNames.parse(table), null)), List.of())
                        .names(),
                Field::quote);
    }

    /** The paths that go on from what is typed, without those below another of them. */
    private List<String> nextSteps(String table, String typed) {
        String alias = typed.substring(0, typed.lastIndexOf('.', typed.indexOf(':')) + 1);
        List<String> offered = new ArrayList<>();
        String parent = null;
        for (String path : Lists.map(pathsByTable.computeIfAbsent(table, this::samplePaths), alias::concat)) {
            boolean isBelow =
                    parent != null && path.startsWith(parent) && ".:[".indexOf(path.charAt(parent.length())) >= 0;
            if (!isBelow && path.regionMatches(true, 0, typed, 0, typed.length())) {
                offered.add(path);
                parent = path;
            }
        }
        return offered;
    }

    private List<String> samplePaths(String table) {
        try {
            return session.with(
                    List.of(), new Cancellation(), run -> DescribeVariant.samplePaths(TableNames.parse(table), run));
        } catch (VarveException noVariants) {
            return List.of();
        }
    }
}
