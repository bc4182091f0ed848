package dev.varve.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.parquet.io.StorageErrors;
import dev.varve.internal.sql.parse.Script;
import dev.varve.internal.sql.session.Failures;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "sql", description = "Run SQL: the arguments, a file, or standard input. On a terminal, start a shell.")
final class SqlCommand implements Callable<Integer> {
    private final Console console;

    @Mixin
    final CommonOptions options = new CommonOptions();

    @Option(
            names = {"-f", "--file"},
            paramLabel = "FILE",
            description = "Run the statements in this file, or - for standard input.")
    List<String> files = new ArrayList<>();

    @Parameters(paramLabel = "SQL", description = "Statements, separated by semicolons. They run after any file.")
    List<String> scripts = new ArrayList<>();

    SqlCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() throws IOException {
        if (files.isEmpty() && scripts.isEmpty() && console.readsTerminal() && console.writesTerminal()) {
            Shell.run(options, console);
            return 0;
        }
        try (Runner runner = new Runner(options, console)) {
            if (files.isEmpty() && scripts.isEmpty()) {
                files.add("-");
            }
            Deque<Step> steps = new ArrayDeque<>();
            for (String file : files) {
                addSteps(read(file), file.equals("-") ? "the script" : file, steps);
            }
            for (String script : scripts) {
                addSteps(script, "the script", steps);
            }
            while (!steps.isEmpty()) {
                run(runner, steps.remove(), steps.peek());
            }

            return 0;
        }
    }

    private String read(String file) {
        try {
            byte[] bytes = file.equals("-") ? console.in().readAllBytes() : Files.readAllBytes(Path.of(file));
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (java.nio.charset.CharacterCodingException _) {
            throw new VarveException(
                    "MALFORMED_CHARACTER_CODING", "The script " + file + " is not UTF-8. Save it as that.");
        } catch (IOException e) {
            throw StorageErrors.cannotRead(file, e);
        }
    }

    /** @param place where it starts, or nothing if it is all of its script */
    private record Step(String text, String place) {}

    private static void addSteps(String script, String source, Deque<Step> steps) {
        List<Script.Piece> statements =
                Failures.translate(() -> Script.of(script)).statements();
        for (Script.Piece statement : statements) {
            boolean isAlone = statements.size() == 1 && statement.line() == 1;
            steps.add(new Step(
                    statement.text(),
                    isAlone ? "" : "\nThe statement starts on line " + statement.line() + " of " + source + "."));
        }
    }

    private static void run(Runner runner, Step step, @Nullable Step next) {
        try {
            runner.run(step.text);
        } catch (VarveException e) {
            throw new VarveException(e.condition(), e.detail() + step.place, e);
        } catch (UncheckedIOException e) {
            // A reader that stops early is no failure, unless that leaves statements undone.
            throw next == null
                    ? e
                    : new VarveException(
                            "OUTPUT_CLOSED",
                            "The result could not be written, so the statements after it were not run. Add a LIMIT, or read all of it."
                                    + step.place,
                            e);
        }
    }
}
