package dev.varve.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.sql.client.Product;
import dev.varve.internal.sql.client.WarmUp;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.IVersionProvider;
import picocli.CommandLine.ScopeType;

/** Parses the command line and runs a subcommand. */
@Command(
        name = "varve",
        description = "Loads JSON and XML into Delta tables as VARIANT, and answers Spark SQL over them.",
        mixinStandardHelpOptions = true,
        versionProvider = Main.Version.class,
        scope = ScopeType.INHERIT,
        sortOptions = false,
        footerHeading = "%nExamples:%n",
        footer = {
            "  varve load events logs/*.jsonl.gz",
            "  varve describe events",
            "  varve sql \"SELECT data:user.name::STRING, count(*) FROM events GROUP BY ALL\"",
            "  varve sql",
            "",
            "The exit status is 0, 1 for a failed statement, or 2 for wrong usage."
        })
public final class Main {
    private Main() {}

    static final class Version implements IVersionProvider {
        @Override
        public String[] getVersion() {
            return new String[] {"varve " + Product.version()};
        }
    }

    public static void main(String[] arguments) {
        WarmUp.startForOneCommand();
        System.exit(run(arguments, Console.system()));
    }

    static int run(String[] arguments, Console console) {
        String[] words = arguments.clone();
        for (int i = 0; i < words.length; i++) {
            // A script that starts with a comment would look like an option.
            if (words[i].startsWith("--") && words[i].contains("\n")) {
                words[i] = " " + words[i];
            }
        }
        return new CommandLine(new Main())
                .addSubcommand(new LoadCommand(console))
                .addSubcommand(new SqlCommand(console))
                .addSubcommand(new DescribeCommand(console))
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExpandAtFiles(false)
                .setOut(new java.io.PrintWriter(console.out(), true, UTF_8))
                .setErr(new java.io.PrintWriter(console.err(), true, UTF_8))
                .setExecutionExceptionHandler((failure, command, parsed) -> console.report(failure))
                .execute(words);
    }
}
