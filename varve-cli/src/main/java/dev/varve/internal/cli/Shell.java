package dev.varve.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.client.Product;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.sql.parse.Script;
import dev.varve.internal.sql.session.Failures;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Iterator;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import org.jline.reader.EndOfFileException;
import org.jline.reader.LineReader;
import org.jline.reader.LineReaderBuilder;
import org.jline.reader.UserInterruptException;
import org.jline.terminal.Terminal;
import org.jline.terminal.TerminalBuilder;

/** The interactive shell. */
final class Shell {
    private static final Set<String> EXITS = Set.of("exit", "quit", "\\q", ".exit", ".quit");
    private static final Set<String> HELPS = Set.of("help", "\\?", ".help");
    private static final String HELP = """
            End a statement with a semicolon. Tab completes keywords, tables, columns and variant paths.
            Ctrl-C cancels a statement, Ctrl-R searches the history, and Ctrl-D or exit leaves.

              SHOW TABLES;
              DESCRIBE VARIANT events;
              SELECT data:user.name::STRING, count(*) FROM events GROUP BY ALL;
            """;

    private final Console console;
    private final Runner runner;
    private final Completion completion;
    private volatile boolean isInterrupted;

    private Shell(Console console, Runner runner) {
        this.console = console;
        this.runner = runner;
        this.completion = new Completion(runner.session());
    }

    static void run(CommonOptions options, Console plain) throws IOException {
        try (Terminal terminal = TerminalBuilder.builder()
                .system(true)
                .dumb(true)
                .encoding(UTF_8)
                .build()) {
            Console console = new Console(
                    plain.in(),
                    plain.out(),
                    plain.err(),
                    plain.terminals(),
                    () -> terminal.getSize().getColumns());
            try (Runner runner = new Runner(options, console)) {
                new Shell(console, runner).converse(terminal);
            }
        }
    }

    /** Whether a line is for the shell itself, and so needs no semicolon. */
    static boolean isCommand(String line) {
        return EXITS.contains(command(line)) || HELPS.contains(command(line));
    }

    private static String command(String line) {
        return line.replace(';', ' ').strip().toLowerCase(Locale.ROOT);
    }

    private void converse(Terminal terminal) {
        LineReader reader = LineReaderBuilder.builder()
                .terminal(terminal)
                .parser(new SqlLines())
                .completer(completion)
                .highlighter(new Highlighting())
                .variable(
                        LineReader.HISTORY_FILE,
                        Path.of(
                                Objects.requireNonNullElse(System.getenv("HOME"), System.getProperty("user.home")),
                                ".varve_history"))
                .variable(LineReader.SECONDARY_PROMPT_PATTERN, "   ... ")
                .option(LineReader.Option.DISABLE_EVENT_EXPANSION, true)
                .option(LineReader.Option.CASE_INSENSITIVE, true)
                .option(LineReader.Option.INSERT_TAB, true)
                .build();
        terminal.handle(Terminal.Signal.INT, signal -> {
            isInterrupted = true;
            runner.cancel();
        });
        console.say("Varve " + Product.version() + " on "
                + runner.session().catalog().root() + ". Type help for help.");
        while (true) {
            try {
                String line = reader.readLine("varve> ");
                if (EXITS.contains(command(line))) {
                    return;
                }
                answer(line);
            } catch (UserInterruptException dropped) {
                // Ctrl-C at the prompt only clears the line.
            } catch (EndOfFileException end) {
                return;
            }
        }
    }

    private void answer(String line) {
        if (isCommand(line)) {
            console.say(HELP);
            return;
        }
        isInterrupted = false;
        try {
            for (Iterator<Script.Piece> rest = Script.of(line).statements().iterator();
                    rest.hasNext() && !isInterrupted; ) {
                long start = System.nanoTime();
                String sql = rest.next().text();
                Statement statement =
                        Failures.translate(() -> Parsing.statement(sql)).statement();
                long rows = runner.run(statement);
                boolean isQuery = statement instanceof Statement.Select;
                console.say((isQuery || rows > 0 ? Amounts.rows(rows) : "Done") + " in "
                        + Amounts.seconds(System.nanoTime() - start));
                if (!isQuery) {
                    completion.forget();
                }
            }
        } catch (RuntimeException e) {
            console.report(e);
        }
    }
}
