package dev.varve.internal.sql.export;

import static java.util.Objects.requireNonNull;

import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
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
import java.util.function.Supplier;
import java.util.zip.GZIPOutputStream;

/** COPY TO: streams a query's rows, in order, into one file that appears only when it is complete. */
public final class CopyTo {
    private static final Set<String> OPTIONS = Set.of("format", "header", "escapeformulas");
    private static final Set<String> FORMATS = Set.of("parquet", "jsonl", "ndjson", "json", "csv");

    private CopyTo() {}

    public static Result run(Statement.CopyTo copy, Run run) {
        NamedOptions.requireKnown(copy.options(), OPTIONS);
        NamedOptions options = new NamedOptions(copy.options());
        Path target = Path.of(Catalog.absolute(copy.path()));
        String name = copy.path().toLowerCase(Locale.ROOT);
        String packing = name.endsWith(".gz") ? ".gz" : name.endsWith(".zst") ? ".zst" : "";
        String plain = name.substring(0, name.length() - packing.length());
        String format = options.text("format", plain.substring(plain.lastIndexOf('.') + 1))
                .toLowerCase(Locale.ROOT);
        if (!FORMATS.contains(format)) {
            throw NamedOptions.invalid(
                    "FORMAT", "must be parquet, jsonl or csv, unless the file's name ends in one of those");
        }
        if (format.equals("parquet") && !packing.isEmpty()) {
            throw NamedOptions.invalid(
                    "FORMAT", "is parquet, which is compressed inside; take " + packing + " off the file's name");
        }
        // Renaming over a device or a pipe would remove it.
        if (Files.exists(target) && !Files.isRegularFile(target)) {
            throw new VarveException(
                    "PATH_ALREADY_EXISTS", target + " is not an ordinary file. Name the file to write.");
        }
        requireOutsideTables(target);
        Bound query = run.bind(copy.query());
        Storage storage = run.catalog().storage();
        String folder = String.valueOf(target.getParent());
        String temporary = folder + "/." + UUID.randomUUID() + ".tmp";
        try (Result rows = run.rows(query)) {
            storage.createFolder(folder);
            long count;
            try (OutputStream out = packed(storage.create(temporary), packing)) {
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

    /** A file there could replace one of the table's own, and VACUUM would one day delete it. */
    private static void requireOutsideTables(Path target) {
        for (Path folder = target.getParent(); folder != null; folder = folder.getParent()) {
            if (Files.isDirectory(folder.resolve("_delta_log"))) {
                throw new VarveException(
                        "DELTA_OPERATION_NOT_ALLOWED",
                        target + " is inside the Delta table at " + folder + ". Write it elsewhere, or use INSERT.");
            }
        }
    }

    private static OutputStream packed(OutputStream out, String packing) throws IOException {
        return switch (packing) {
            case ".gz" -> new GZIPOutputStream(out, 1 << 16);
            case ".zst" -> Zstd.open(out);
            default -> out;
        };
    }

    /** Keeps the library from being loaded for other files. */
    private static final class Zstd {
        static OutputStream open(OutputStream out) throws IOException {
            return new ZstdOutputStreamNoFinalizer(out).setChecksum(true);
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
        boolean escapeFormulas = options.flag("escapeFormulas", true);
        Supplier<TextFormat> formats = () -> format.equals("csv")
                ? TextFormat.csv(rows.schema(), rows.zone(), escapeFormulas)
                : TextFormat.jsonLines(rows.schema(), rows.zone());
        if (options.flag("header", true)) {
            ByteBuilder header = new ByteBuilder();
            formats.get().header(header);
            out.write(header.toByteArray());
        }
        TextRows text = new TextRows(rows, formats);
        for (byte[] lines; (lines = text.next()) != null; ) {
            out.write(lines);
        }
        return text.count();
    }
}
