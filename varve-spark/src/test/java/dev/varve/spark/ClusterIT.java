package dev.varve.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.contentOf;

import dev.varve.sql.Warehouse;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.apache.spark.launcher.JavaModuleOptions;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The packaged jar, on a standalone cluster of a master and two workers on loopback that has nothing else of Varve's. */
class ClusterIT {
    private static final Path JAR = Path.of("target/varve-spark.jar").toAbsolutePath();
    private static final Path TEST_CLASSES = Path.of("target/test-classes").toAbsolutePath();
    private static final long ROWS = 1_600_000;
    private static final int TASKS = 8;

    @TempDir
    Path folder;

    private final List<Process> started = new ArrayList<>();

    /** Runs its arguments as SQL, and prints the rows. */
    public static final class Driver {
        private Driver() {}

        public static void main(String[] statements) {
            SparkSession spark = SparkSession.builder().getOrCreate();
            for (String statement : statements) {
                spark.sql(statement).collectAsList().forEach(row -> System.out.println("row " + row));
            }
            spark.stop();
        }
    }

    /** Called from SQL. It holds the first task that gets here, so that the kill cannot fall between two tasks. */
    public static final class Trap {
        private Trap() {}

        public static boolean hold(String marker) throws IOException, InterruptedException {
            if (!Files.exists(Path.of(marker))) {
                Path draft = Files.writeString(
                        Path.of(marker + ".draft"),
                        Long.toString(ProcessHandle.current().pid()));
                Files.move(draft, Path.of(marker));
                Thread.sleep(Long.MAX_VALUE);
            }
            return true;
        }
    }

    @Test
    void theJarHoldsNoClassThatSparkOrDeltaCouldHave() throws IOException {
        try (ZipFile jar = new ZipFile(JAR.toFile())) {
            List<String> names = jar.stream()
                    .map(ZipEntry::getName)
                    .filter(name -> !name.endsWith("/"))
                    .toList();
            assertThat(names)
                    .filteredOn(name -> name.endsWith(".class"))
                    .isNotEmpty()
                    .allMatch(name -> name.startsWith("dev/varve/"));
            assertThat(names)
                    .filteredOn(name -> name.startsWith("META-INF/services/") && !name.contains("dev.varve"))
                    .containsExactly("META-INF/services/org.apache.spark.sql.sources.DataSourceRegister");
        }
    }

    @Test
    @Tag("slow")
    void aKilledExecutorCostsNoRowAndAddsNone() throws Exception {
        installSpark();
        Path warehouse = folder.resolve("warehouse");
        Warehouse varve = Warehouse.open(warehouse);
        varve.execute("CREATE TABLE embedded AS SELECT to_variant_object(struct(id)) AS v FROM range(1000)");
        Path input = Files.writeString(folder.resolve("in.jsonl"), "{\"a\":1}\n{\"a\":2}\n");

        start(
                "master",
                "org.apache.spark.deploy.master.Master",
                "--host",
                "127.0.0.1",
                "--port",
                "0",
                "--webui-port",
                "0");
        Pattern address = Pattern.compile("spark://127.0.0.1:\\d+(?=\\s)");
        await(() -> address.matcher(log("master")).find());
        String master = address.matcher(log("master"))
                .results()
                .findFirst()
                .orElseThrow()
                .group();
        for (String name : List.of("worker1", "worker2")) {
            start(
                    name,
                    "org.apache.spark.deploy.worker.Worker",
                    "--host",
                    "127.0.0.1",
                    "--webui-port",
                    "0",
                    "--cores",
                    "1",
                    "--memory",
                    "1g",
                    "--work-dir",
                    folder.resolve(name).toString(),
                    master);
        }
        Path trapped = folder.resolve("trapped");
        Process driver = start(
                "driver",
                "org.apache.spark.deploy.SparkSubmit",
                "--master",
                master,
                "--jars",
                JAR.toString(),
                "--conf",
                "spark.ui.enabled=false",
                "--conf",
                "spark.driver.host=127.0.0.1",
                "--conf",
                "spark.executor.extraClassPath=" + TEST_CLASSES,
                "--conf",
                "spark.cores.max=2",
                "--conf",
                "spark.scheduler.minRegisteredResourcesRatio=1",
                "--conf",
                "spark.sql.warehouse.dir=" + folder.resolve("spark"),
                "--conf",
                "spark.sql.extensions=dev.varve.spark.VarveExtensions",
                "--conf",
                "spark.sql.catalog.varve=dev.varve.spark.VarveCatalog",
                "--conf",
                "spark.sql.catalog.varve.warehouse=" + warehouse,
                "--class",
                Driver.class.getName(),
                "spark-internal",
                "CREATE TABLE varve.default.t PARTITIONED BY (p) TBLPROPERTIES ('delta.checkpointInterval' = '1') AS"
                        + " SELECT id % 2 AS p, parse_json(concat('{\"id\":', id, '}')) AS v FROM range(0, " + ROWS
                        + ", 1, " + TASKS + ") WHERE id <> " + (ROWS / 2 - 1) + " OR reflect('" + Trap.class.getName()
                        + "', 'hold', '" + trapped + "') = 'true'",
                "INSERT INTO varve.default.t SELECT 2, v FROM varve.default.embedded WHERE v:id::INT < 10",
                "CALL varve.load_json('loaded', '" + input + "')",
                "SELECT sum(v:id::BIGINT) FROM varve.default.embedded");

        // The trap is at the last row of a task, whose files are then half written.
        Path table = warehouse.resolve("default/t");
        await(() -> Files.exists(trapped) || !driver.isAlive());
        assertThat(trapped).as(log("driver")).exists();
        assertThat(table.resolve("_delta_log")).doesNotExist();
        assertThat(ProcessHandle.of(Long.parseLong(Files.readString(trapped))))
                .hasValueSatisfying(
                        executor -> assertThat(executor.destroyForcibly()).isTrue());

        await(() -> !driver.isAlive());
        assertThat(driver.exitValue()).as(log("driver")).isZero();
        assertThat(log("driver")).contains("Lost task", "row [2]", "row [499500]");
        assertThat(dataFiles(table))
                .as("two files a task, and the killed one's")
                .isGreaterThan(2 * TASKS);
        assertThat(LocalSpark.rows(
                        varve,
                        "SELECT count(*), count(DISTINCT v:id::BIGINT), max(v:id::BIGINT) + 1 FROM t VERSION AS OF 0"))
                .containsExactly(ROWS + " " + ROWS + " " + ROWS);
        assertThat(varve.execute("SELECT * FROM t WHERE p = 2")).isEqualTo(10);
        assertThat(varve.execute("SELECT * FROM loaded")).isEqualTo(2);
        assertThat(table.resolve("_delta_log")).isDirectoryContaining("glob:**1.checkpoint.parquet");
    }

    /** Spark's jars from the test class path, without what only Varve and the other tests bring. */
    private void installSpark() throws IOException {
        Path jars = Files.createDirectories(folder.resolve("home/jars"));
        Files.createFile(folder.resolve("home/RELEASE"));
        for (String entry : System.getProperty("java.class.path").split(File.pathSeparator, -1)) {
            Path jar = Path.of(entry);
            if (jar.getFileName().toString().matches("(?!varve|delta-|woodstox|fastdouble|.*minicluster).*\\.jar")) {
                Files.createSymbolicLink(jars.resolve(jar.getFileName()), jar);
            }
        }
    }

    private Process start(String name, String... arguments) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:TieredStopAtLevel=1"));
        command.addAll(List.of(JavaModuleOptions.defaultModuleOptionArray()));
        command.addAll(List.of(
                "-Dlog4j2.configurationFile=org/apache/spark/log4j2-defaults.properties",
                "-Dspark.master.rest.enabled=false",
                "-cp",
                folder.resolve("home/jars") + "/*" + File.pathSeparator + TEST_CLASSES));
        command.addAll(List.of(arguments));
        ProcessBuilder builder = new ProcessBuilder(command)
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve(name + ".log").toFile());
        builder.environment()
                .putAll(Map.of(
                        "SPARK_HOME", folder.resolve("home").toString(),
                        "SPARK_SCALA_VERSION", "2.13",
                        "SPARK_LOCAL_IP", "127.0.0.1",
                        "SPARK_LOCAL_DIRS", folder.resolve("scratch").toString(),
                        "JAVA_HOME", System.getProperty("java.home")));
        started.add(builder.start());
        return started.getLast();
    }

    @AfterEach
    void stop() throws InterruptedException {
        List<ProcessHandle> all = started.stream()
                .flatMap(process -> Stream.concat(Stream.of(process.toHandle()), process.descendants()))
                .toList();
        all.forEach(ProcessHandle::destroyForcibly);
        // An executor that is still dying could write into the folder while it is deleted.
        await(() -> all.stream().noneMatch(process -> process.info().command().isPresent()));
    }

    private String log(String name) {
        return contentOf(folder.resolve(name + ".log").toFile(), UTF_8).replace("%", "");
    }

    private static long dataFiles(Path table) {
        return Stream.of("p=0", "p=1")
                .map(name -> table.resolve(name).toFile().list())
                .mapToLong(names -> names == null ? 0 : names.length)
                .sum();
    }

    private static void await(BooleanSupplier condition) throws InterruptedException {
        for (long deadline = System.nanoTime() + TimeUnit.MINUTES.toNanos(4);
                !condition.getAsBoolean();
                Thread.sleep(10)) {
            assertThat(System.nanoTime()).as("the cluster made no progress").isLessThan(deadline);
        }
    }
}
