package dev.varve.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the main job from what {@code mvn package} leaves, away from the checkout. */
@Tag("slow")
class PackagingIT {
    private static final Path ROOT = Path.of(System.getProperty("varve.root"));
    private static final String QUERY = "SELECT count(*) FROM events WHERE data:id::INT > 50";

    @TempDir
    Path folder;

    private static String run(Path folder, String... command) throws Exception {
        ProcessBuilder builder = new ProcessBuilder(command).directory(folder.toFile());
        builder.environment().put("LC_ALL", "C");
        try (Child child = new Child(builder, Duration.ofMinutes(5))) {
            return child.finish(0);
        }
    }

    private static void runMainJob(Path home, String launcher) throws Exception {
        assertThat(run(home, launcher, "load", "events", "examples/events.jsonl"))
                .contains("Loaded 200 rows");
        assertThat(run(home, launcher, "sql", "--no-header", QUERY)).isEqualTo("150\n");
    }

    @Test
    void theArchiveRunsAnywhere() throws Exception {
        String name = "varve-" + System.getProperty("varve.version");
        Path target = Files.createDirectory(folder.resolve("with space"));
        run(
                target,
                "tar",
                "xzf",
                ROOT.resolve("varve-cli/target/" + name + ".tar.gz").toString());
        runMainJob(target.resolve(name), "bin/varve");
        assertThat(run(target.resolve(name), "bin/varve", "--version")).isEqualTo(name.replaceFirst("-", " ") + "\n");
    }

    @Test
    void aFreshCloneBuildsItself() throws Exception {
        assumeTrue(Files.exists(ROOT.resolve(".git")), "this is not a git checkout");
        run(folder, "git", "clone", "--quiet", ROOT.toUri().toString(), "clone");
        runMainJob(folder.resolve("clone"), "./varve");
    }

    @Test
    void theJarHoldsNoHadoopScalaOrSpark() throws IOException {
        try (java.util.zip.ZipFile jar = new java.util.zip.ZipFile(
                ROOT.resolve("varve-cli/target/varve.jar").toFile())) {
            assertThat(jar.stream().map(java.util.zip.ZipEntry::getName))
                    .noneMatch(name -> name.matches("(org/apache/(hadoop|spark)|scala)/.*"));
        }
    }
}
