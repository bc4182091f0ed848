package dev.varve.internal.cli;

import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.export.ControlCharacters;
import dev.varve.internal.sql.export.TextFormat;
import dev.varve.internal.sql.export.TextRows;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.variant.ByteBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.function.Supplier;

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
        CommonOptions.Format usual = console.writesTerminal() ? CommonOptions.Format.TABLE : CommonOptions.Format.TSV;
        return switch (Objects.requireNonNullElse(options.format, usual)) {
            case TABLE -> printTable(result);
            case TSV -> printLines(result, () -> TextFormat.tsv(result.schema(), result.zone()));
            case CSV -> printLines(result, () -> TextFormat.csv(result.schema(), result.zone(), true));
            case JSONL -> printLines(result, () -> TextFormat.jsonLines(result.schema(), result.zone()));
        };
    }

    /** The first rows decide the widths of the columns. */
    private long printTable(Result result) {
        Batch batch = result.next();
        TextFormat table = new AlignedTable(result, batch, console.width());
        begin(table);
        long rows = 0;
        for (; batch != null; batch = result.next()) {
            ByteBuilder text = new ByteBuilder();
            table.rows(batch, text);
            write(text.toByteArray());
            rows += batch.size();
        }
        return rows;
    }

    private long printLines(Result result, Supplier<TextFormat> formats) {
        TextRows text = new TextRows(result, formats);
        byte[] lines = text.next();
        begin(formats.get());
        for (; lines != null; lines = text.next()) {
            write(lines);
        }
        return text.count();
    }

    private void begin(TextFormat format) {
        if (console.writesTerminal()) {
            beforeOutput.run();
        }
        if (!options.noHeader) {
            ByteBuilder header = new ByteBuilder();
            format.header(header);
            write(header.toByteArray());
        }
    }

    private void write(byte[] text) {
        byte[] safe = text;
        if (console.writesTerminal()) {
            ByteBuilder escaped = new ByteBuilder(text.length);
            ControlCharacters.escape(text, 0, text.length, true, escaped);
            safe = escaped.toByteArray();
        }
        try {
            console.out().write(safe);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
