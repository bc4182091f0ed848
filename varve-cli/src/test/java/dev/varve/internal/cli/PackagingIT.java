package dev.varve.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.File;
import java.io.FilenameFilter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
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

        // A jar that is dated before the cache, as an unpacked upgrade may be, gets a new one.
        File lib = target.resolve(name).resolve("lib").toFile();
        FilenameFilter caches = (_, file) -> file.endsWith(".aot");
        String[] before = lib.list(caches);
        assertThat(before).hasSize(1);
        assertThat(new File(lib, "varve.jar").setLastModified(1_000_000_000_000L))
                .isTrue();
        assertThat(run(target.resolve(name), "bin/varve", "--version")).isEqualTo(name.replaceFirst("-", " ") + "\n");
        assertThat(lib.list(caches)).hasSize(1).doesNotContain(before);
    }

    @Test
    void theLauncherRefusesAnOldJava() throws Exception {
        Path java = Files.createDirectories(folder.resolve("bin")).resolve("java");
        Files.writeString(java, "#!/bin/sh\necho 'openjdk version \"21.0.5\" 2024-10-15' >&2\n");
        assertThat(java.toFile().setExecutable(true)).isTrue();
        ProcessBuilder builder = new ProcessBuilder(
                ROOT.resolve("varve-cli/src/main/dist/bin/varve").toString(), "--version");
        builder.environment().put("JAVA_HOME", folder.toString());
        try (Child child = new Child(builder, Duration.ofMinutes(1))) {
            assertThat(child.finish(1)).contains("Varve needs Java 25 or newer");
        }
    }

    @Test
    void aFreshCloneBuildsItself() throws Exception {
        assumeTrue(Files.exists(ROOT.resolve(".git")), "this is not a git checkout");
        run(folder, "git", "clone", "--quiet", ROOT.toUri().toString(), "clone");
        runMainJob(folder.resolve("clone"), "./varve");
    }

    /** The artifacts go into a repository of their own, which Maven consults before the user's. */
    @Test
    void aSeparateProjectRunsOnTheArtifacts() throws Exception {
        String version = System.getProperty("varve.version");
        Path repository = folder.resolve("repository");
        for (String module : List.of("parent", "variant", "columnar", "parquet", "delta", "sql")) {
            String artifact = "varve-" + module;
            String name = artifact + "-" + version;
            Path source = module.equals("parent") ? ROOT : ROOT.resolve(artifact);
            Path target = Files.createDirectories(repository.resolve("dev/varve/" + artifact + "/" + version));
            Files.copy(source.resolve("pom.xml"), target.resolve(name + ".pom"));
            if (!module.equals("parent")) {
                Files.copy(source.resolve("target/" + name + ".jar"), target.resolve(name + ".jar"));
            }
        }
        run(folder, "cp", "-R", ROOT.resolve("examples").toString(), ".");
        assertThat(run(
                        folder,
                        "mvn",
                        "--batch-mode",
                        "--quiet",
                        "-Dmaven.repo.local=" + repository,
                        "-Dmaven.repo.local.tail=" + System.getProperty("varve.repository"),
                        "-f",
                        "examples/java",
                        "compile",
                        "exec:java"))
                .contains("refund: 1", "purchase: ");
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
