package dev.varve.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.parquet.io.StorageErrors;
import dev.varve.internal.sql.parse.Script;
import dev.varve.internal.sql.session.Failures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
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
            for (String file : files) {
                run(runner, read(file), file.equals("-") ? "the script" : file);
            }
            for (String script : scripts) {
                run(runner, script, "the script");
            }
            return 0;
        }
    }

    private String read(String file) {
        try {
            byte[] bytes = file.equals("-") ? console.in().readAllBytes() : Files.readAllBytes(Path.of(file));
            return UTF_8.newDecoder().decode(ByteBuffer.wrap(bytes)).toString();
        } catch (java.nio.charset.CharacterCodingException e) {
            throw new VarveException(
                    "MALFORMED_CHARACTER_CODING", "The script " + file + " is not UTF-8. Save it as that.");
        } catch (IOException e) {
            throw StorageErrors.cannotRead(file, e);
        }
    }

    /** Stops at the first failure. */
    private static void run(Runner runner, String script, String source) {
        List<Script.Piece> statements =
                Failures.translate(() -> Script.of(script)).statements();
        for (Script.Piece statement : statements) {
            try {
                runner.run(statement.text());
            } catch (VarveException e) {
                throw statements.size() == 1 && statement.line() == 1
                        ? e
                        : new VarveException(
                                e.condition(),
                                e.detail() + "\nThe statement starts on line " + statement.line() + " of " + source
                                        + ".",
                                e);
            }
        }
    }
}
