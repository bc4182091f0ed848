package dev.varve.internal.cli;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.export.ControlCharacters;
import dev.varve.internal.sql.export.TextFormat;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.variant.ByteBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Streams a result to standard output. */
final class ResultPrinter {
    private final CommonOptions options;
    private final Console console;
    private final Runnable beforeOutput;

    ResultPrinter(CommonOptions options, Console console, Runnable beforeOutput) {
        this.options = options;
        this.console = console;
        this.beforeOutput = beforeOutput;
    }

    /** Returns the number of rows. A query that fails before its first rows prints nothing. */
    long print(Result result) {
        Batch batch = result.next();
        TextFormat format = format(result, batch);
        ByteBuilder text = new ByteBuilder();
        if (console.writesTerminal()) {
            beforeOutput.run();
        }
        if (!options.noHeader) {
            format.header(text);
        }
        long rows = 0;
        for (; batch != null; batch = result.next()) {
            format.rows(batch, text);
            rows += batch.size();
            flush(text);
        }
        flush(text);
        return rows;
    }

    private TextFormat format(Result result, @Nullable Batch first) {
        CommonOptions.Format usual = console.writesTerminal() ? CommonOptions.Format.TABLE : CommonOptions.Format.TSV;
        return switch (Objects.requireNonNullElse(options.format, usual)) {
            case TABLE -> new AlignedTable(result, first, console.width());
            case TSV -> TextFormat.tsv(result.schema(), result.zone());
            case CSV -> TextFormat.csv(result.schema(), result.zone(), true);
            case JSONL -> TextFormat.jsonLines(result.schema(), result.zone());
        };
    }

    private void flush(ByteBuilder text) {
        ByteBuilder safe = text;
        if (console.writesTerminal()) {
            safe = new ByteBuilder(text.length());
            ControlCharacters.escape(text.array(), 0, text.length(), true, safe);
        }
        try {
            console.out().write(safe.array(), 0, safe.length());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        text.clear();
    }
}
