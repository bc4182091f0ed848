package dev.varve.internal.cli;

import dev.varve.internal.sql.client.Product;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that every subcommand takes. */
final class CommonOptions {
    enum Format {
        TABLE,
        TSV,
        CSV,
        JSONL
    }

    @Option(names = "--db", paramLabel = "DIR", description = "The warehouse folder (default: varve-warehouse).")
    Path warehouse = Path.of(Product.DEFAULT_WAREHOUSE);

    @Option(
            names = "--format",
            paramLabel = "FORMAT",
            description = "table, tsv, csv or jsonl (default: table on a terminal, else tsv).")
    @Nullable
    Format format;

    @Option(names = "--no-header", description = "Leave out the column names.")
    boolean noHeader;
}
