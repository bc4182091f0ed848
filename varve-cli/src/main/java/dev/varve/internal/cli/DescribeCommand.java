package dev.varve.internal.cli;

import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.explore.DescribeVariant;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** A front for DESCRIBE VARIANT. */
@Command(name = "describe", description = "List the paths in a table's VARIANT columns, with types and counts.")
final class DescribeCommand implements Callable<Integer> {
    private final Console console;

    @Mixin
    final CommonOptions options = new CommonOptions();

    @Parameters(paramLabel = "TABLE[.COLUMN]", description = "A table or view, and perhaps one of its columns.")
    String name = "";

    @Option(names = "--sql", description = "Print a CREATE VIEW with a typed column for each stable path.")
    boolean asView;

    @Option(names = "--as-of", paramLabel = "VERSION", description = "Describe this version of the table.")
    @Nullable
    Long version;

    @Option(
            names = "--since",
            paramLabel = "VERSION",
            description = "List only the paths that changed after this version.")
    @Nullable
    Long since;

    DescribeCommand(Console console) {
        this.console = console;
    }

    @Override
    public Integer call() {
        if (asView) {
            options.format = CommonOptions.Format.TSV;
            options.noHeader = true;
        }
        try (Runner runner = new Runner(options, console)) {
            runner.run(new Statement.DescribeVariant(
                    TableNames.parse(name), DescribeVariant.version(version), DescribeVariant.version(since), asView));
            return 0;
        }
    }
}
