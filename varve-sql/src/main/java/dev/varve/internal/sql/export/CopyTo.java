package dev.varve.internal.sql.export;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import dev.varve.internal.parquet.write.ParquetWriter;
import dev.varve.internal.parquet.write.WriteOptions;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.NamedOptions;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Locale;
import java.util.Set;
import java.util.UUID;

/** COPY TO: streams a query's rows, in order, into one file that appears only when it is complete. */
public final class CopyTo {
    private static final Set<String> OPTIONS = Set.of("format", "header", "escapeformulas");
    private static final Set<String> FORMATS = Set.of("parquet", "jsonl", "json", "csv");

    private CopyTo() {}

    public static Result run(Statement.CopyTo copy, Run run) {
        NamedOptions.requireKnown(copy.options(), OPTIONS);
        NamedOptions options = new NamedOptions(copy.options());
        Path target = Path.of(Catalog.absolute(copy.path()));
        String extension = copy.path().substring(copy.path().lastIndexOf('.') + 1);
        String format = options.text("format", extension).toLowerCase(Locale.ROOT);
        if (!FORMATS.contains(format)) {
            throw NamedOptions.invalid(
                    "FORMAT", "must be parquet, jsonl or csv, unless the file's name ends in one of those");
        }
        // Renaming over a device or a pipe would remove it.
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new VarveException(
                    "PATH_ALREADY_EXISTS", target + " is not an ordinary file. Name the file to write.");
        }
        Bound query = run.bind(copy.query());
        Storage storage = run.catalog().storage();
        String folder = String.valueOf(target.getParent());
        String temporary = folder + "/." + UUID.randomUUID() + ".tmp";
        try (Result rows = run.rows(query)) {
            storage.createFolder(folder);
            long count;
            try (OutputStream out = storage.create(temporary)) {
                count = format.equals("parquet") ? writeParquet(rows, out) : writeText(rows, format, options, out);
            }
            run.execution().cancellation().check();
            storage.replace(temporary, target.toString());
            storage.syncFolder(folder);
            return run.done(count);
        } catch (IOException e) {
            throw StorageErrors.cannotWrite(target.toString(), e);
        } catch (UncheckedIOException e) {
            throw StorageErrors.cannotWrite(target.toString(), requireNonNull(e.getCause()));
        } finally {
            storage.discard(temporary);
        }
    }

    private static long writeParquet(Result rows, OutputStream out) throws IOException {
        Set<String> names = new HashSet<>();
        for (String name : rows.schema().names()) {
            if (!names.add(name.toLowerCase(Locale.ROOT))) {
                throw new VarveException("COLUMN_ALREADY_EXISTS", "There are two columns `" + name + "`. Rename one.");
            }
        }
        try (ParquetWriter writer = new ParquetWriter(rows.schema(), WriteOptions.DEFAULT, out)) {
            for (Batch batch; (batch = rows.next()) != null; ) {
                writer.write(batch);
            }
            return writer.finish().rows();
        }
    }

    private static long writeText(Result rows, String format, NamedOptions options, OutputStream out)
            throws IOException {
        TextFormat lines = format.equals("csv")
                ? TextFormat.csv(rows.schema(), rows.zone(), options.flag("escapeFormulas", true))
                : TextFormat.jsonLines(rows.schema(), rows.zone());
        ByteBuilder text = new ByteBuilder();
        if (options.flag("header", true)) {
            lines.header(text);
            out.write(text.array(), 0, text.length());
        }
        long count = 0;
        for (Batch batch; (batch = rows.next()) != null; count += batch.size()) {
            text.clear();
            lines.rows(batch, text);
            out.write(text.array(), 0, text.length());
        }
        return count;
    }
}
