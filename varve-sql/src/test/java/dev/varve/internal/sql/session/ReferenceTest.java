package dev.varve.internal.sql.session;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.sql.conformance.Answers;
import dev.varve.internal.sql.function.Definition;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Functions;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Keeps docs/sql.md and docs/functions.md true. With -Dvarve.rewriteDocs it writes the second anew. */
class ReferenceTest {
    private static final Path DOCS = Path.of(System.getProperty("varve.root"), "docs");

    /** A statement, then optionally its rows as comments, with bars between cells. */
    private static final Pattern EXAMPLE = Pattern.compile("(.*?);\n((?:-- [^\n]*\n)*)", Pattern.DOTALL);

    @Test
    void theFunctionListIsTheCodes() throws IOException {
        Map<String, Set<String>> rows = new TreeMap<>();
        for (Family family : Functions.families()) {
            family.definitions()
                    .forEach(function -> rows.computeIfAbsent(family.title(), title -> new TreeSet<>())
                            .add(row(function)));
        }
        StringBuilder page = new StringBuilder("""
                # Functions

                This page is generated from the code. Each function has the types and errors of Spark 4.3's in ANSI mode.
                Arguments in brackets are optional, and `...` repeats one.
                """);
        rows.forEach((title, lines) -> page.append(
                "\n## " + title + "\n\n| Name | Arguments | Result |\n| --- | --- | --- |\n" + String.join("", lines)));
        if (Boolean.getBoolean("varve.rewriteDocs")) {
            Files.writeString(DOCS.resolve("functions.md"), page);
        }
        assertThat(Files.readString(DOCS.resolve("functions.md")))
                .as("Run this test with -Dvarve.rewriteDocs")
                .isEqualTo(page.toString());
    }

    private static String row(Definition function) {
        String names = function.names().stream().map(name -> "`" + name + "`").collect(Collectors.joining(", "));
        String usage = function.usage();
        return Stream.of(names, "`" + usage.substring(usage.indexOf('(')) + "`", function.summary())
                .map(cell -> cell.replace("|", "\\|"))
                .collect(Collectors.joining(" | ", "| ", " |\n"));
    }

    @Test
    void theExamplesGiveWhatTheyShow(@TempDir Path warehouse) throws IOException {
        Session session = new Session(warehouse);
        int shown = 0;
        for (Matcher block = Pattern.compile("```sql\n(.*?)```", Pattern.DOTALL)
                        .matcher(Files.readString(DOCS.resolve("sql.md")));
                block.find(); ) {
            for (Matcher example = EXAMPLE.matcher(block.group(1)); example.find(); ) {
                List<String> expected = example.group(2)
                        .lines()
                        .map(line -> line.substring(3).replace(" | ", "\t"))
                        .toList();
                assertThat(Answers.rows(session, example.group(1)))
                        .as(example.group(1))
                        .isEqualTo(expected);
                shown += expected.isEmpty() ? 0 : 1;
            }
        }
        assertThat(shown).isGreaterThan(10);
    }
}
