package dev.varve.internal.cli;

import dev.varve.internal.parquet.io.FileGlob;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.sql.ast.Statement;
import java.io.File;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A front for COPY INTO. */
@Command(name = "load", description = "Add JSON, XML or Parquet files to a table, which is created if it is missing.")
final class LoadCommand implements Callable<Integer> {
    private final Console console;

    @Mixin
    final CommonOptions options = new CommonOptions();

    @Parameters(index = "0", paramLabel = "TABLE", description = "The table, as name or schema.name.")
    String table = "";

    @Parameters(
            index = "1..*",
            arity = "1..*",
            paramLabel = "PATH",
            description = "Files, folders or globs, plain, .gz or .zst; - is standard input.")
    List<String> paths = new ArrayList<>();

    @Option(names = "--force", description = "Load even the files that this table has loaded before.")
    boolean force;

    @Option(
            names = "--rejects",
            paramLabel = "FILE",
            description = "Add bad records to this file, and load the good ones.")
    @Nullable
    String rejectsFile;

    @Option(
            names = "--row-tag",
            paramLabel = "TAG",
            description = "Read XML, with a row for each element of this name.")
    @Nullable
    String rowTag;

    @Option(
            names = "--keep-array",
            description = "Load a file that is one JSON array as one row, not a row for each element.")
    boolean keepArray;

    @Option(
            names = "--allow-duplicate-keys",
            description = "Keep the last value of a repeated key, instead of failing.")
    boolean allowDuplicateKeys;

    @Option(
            names = "--encoding",
            paramLabel = "NAME",
            description = "The text encoding (default: UTF-8, or what the file declares).")
    @Nullable
    String encoding;

    @Option(names = "--option", paramLabel = "NAME=VALUE", description = "Any other format option of COPY INTO.")
    Map<String, String> formatOptions = new LinkedHashMap<>();

    LoadCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        put("rejectsFile", rejectsFile);
        put("rowTag", rowTag);
        put("encoding", encoding);
        put("keepArray", keepArray ? "true" : null);
        put("allowDuplicateKeys", allowDuplicateKeys ? "true" : null);
        Map<String, String> copyOptions = Map.of("create", "true", "force", Boolean.toString(force));
        Statement copy =
                new Statement.CopyInto(TableNames.parse(table), paths, null, format(), formatOptions, copyOptions);
        try (Runner runner = new Runner(options, console)) {
            long start = System.nanoTime();
            long rows = runner.run(copy);
            long nanos = System.nanoTime() - start;
            long bytes = runner.session().progress().bytes();
            console.say("Loaded " + Amounts.rows(rows) + " into " + table + " in " + Amounts.seconds(nanos)
                    + (bytes == 0 ? "." : " (" + Amounts.bytes(bytes) + ", " + Amounts.rate(bytes, nanos) + ")."));
            return 0;
        }
    }

    private void put(String option, @Nullable String value) {
        if (value != null) {
            formatOptions.put(option, value);
        }
    }

    private String format() {
        String first = firstFile().toLowerCase(Locale.ROOT);
        if (rowTag != null || first.endsWith(".xml") || first.endsWith(".xml.gz") || first.endsWith(".xml.zst")) {
            return "XML";
        }
        return first.endsWith(".parquet") ? "PARQUET" : "JSON";
    }

    /** A Delta table's folder does not count as Parquet files, since some of them hold deleted rows. */
    private String firstFile() {
        String first = paths.getFirst();
        boolean isFolder = new File(first).isDirectory() && !new File(first, "_delta_log").exists();
        return isFolder ? FileGlob.list(Storage.LOCAL, first).getFirst().path() : first;
    }
}
