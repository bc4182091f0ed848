package dev.varve.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.export.ControlCharacters;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.io.UncheckedIOException;

/**
 * The standard streams. Text is UTF-8 in any locale.
 *
 * @param terminals the numbers of the streams that are terminals, such as {@code 02}
 */
record Console(
        InputStream in, OutputStream out, PrintStream err, String terminals, java.util.function.IntSupplier columns) {
    static final int FAILED = 1;
    private static final int DEFAULT_COLUMNS = 120;

    /** Java can tell only whether input and output are both terminals, so the launcher says which are. */
    @SuppressWarnings("SystemConsoleNull")
    static Console system() {
        String terminals = System.getProperty("varve.terminals");
        return new Console(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8),
                terminals != null ? terminals : System.console() == null ? "" : "012",
                () -> Integer.getInteger("varve.columns", DEFAULT_COLUMNS));
    }

    boolean readsTerminal() {
        return terminals.contains("0");
    }

    boolean writesTerminal() {
        return terminals.contains("1");
    }

    boolean isWatched() {
        return terminals.contains("2");
    }

    /** The width that output should keep to. */
    int width() {
        return !writesTerminal() ? Integer.MAX_VALUE : columns.getAsInt() > 0 ? columns.getAsInt() : DEFAULT_COLUMNS;
    }

    /** Messages may quote data. */
    void say(String message) {
        err.println(ControlCharacters.escape(message, true));
    }

    /** Returns the exit status. */
    int report(Exception failure) {
        if (failure instanceof VarveException) {
            say("Error: " + failure.getMessage());
        } else if (failure instanceof UncheckedIOException io) {
            // A reader such as head has seen all that it wants.
            if (String.valueOf(io.getMessage()).contains("Broken pipe")) {
                return 0;
            }
            say("Error: Cannot write the result: "
                    + requireNonNull(io.getCause()).getMessage());
        } else {
            say("Error: [INTERNAL_ERROR] This is a bug in Varve; please report it: " + failure);
        }
        return FAILED;
    }
}
