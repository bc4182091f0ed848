package dev.varve.bench;

import dev.varve.variant.Variant;
import dev.varve.variant.VariantPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.apache.parquet.variant.VariantJsonParser;
import org.apache.spark.types.variant.VariantBuilder;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Param;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.openjdk.jmh.infra.Blackhole;

/**
 * Parses, searches and prints the first thousand documents of a JSON Lines file with {@code varve-variant},
 * {@code spark-variant} and {@code parquet-variant}, which has no printer. Each document must have the path of two keys.
 *
 * <pre>
 * java -cp 'varve-bench/target/classes:varve-bench/target/dependency/*' org.openjdk.jmh.Main -p file=FILE.jsonl -p path=repo.name
 * </pre>
 */
@State(Scope.Benchmark)
@BenchmarkMode(Mode.AverageTime)
@OutputTimeUnit(TimeUnit.MICROSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(1)
public class VariantBenchmark {
    private static final int DOCUMENTS = 1000;

    @Param("examples/events.jsonl")
    public String file = "";

    @Param("user.country")
    public String path = "";

    private final List<Variant> varve = new ArrayList<>();
    private final List<org.apache.spark.types.variant.Variant> spark = new ArrayList<>();
    private final List<org.apache.parquet.variant.Variant> parquet = new ArrayList<>();
    private List<String> texts = List.of();
    private List<String> keys = List.of();
    private VariantPath compiled = VariantPath.ROOT;

    @Setup
    public void read() throws IOException {
        try (Stream<String> lines = Files.lines(Path.of(file))) {
            texts = lines.limit(DOCUMENTS).toList();
        }
        for (String text : texts) {
            varve.add(Variant.parseJson(text));
            spark.add(VariantBuilder.parseJson(text, false));
            parquet.add(VariantJsonParser.parseJson(text));
        }
        keys = List.of(path.split("\\.", 2));
        compiled = VariantPath.parse("$." + path);
    }

    @Benchmark
    public void parseVarve(Blackhole results) {
        for (String text : texts) {
            results.consume(Variant.parseJson(text));
        }
    }

    @Benchmark
    public void parseSpark(Blackhole results) throws IOException {
        for (String text : texts) {
            results.consume(VariantBuilder.parseJson(text, false));
        }
    }

    @Benchmark
    public void parseParquet(Blackhole results) throws IOException {
        for (String text : texts) {
            results.consume(VariantJsonParser.parseJson(text));
        }
    }

    @Benchmark
    public void lookUpVarve(Blackhole results) {
        varve.forEach(value -> results.consume(value.get(compiled)));
    }

    @Benchmark
    public void lookUpSpark(Blackhole results) {
        spark.forEach(value -> results.consume(value.getFieldByKey(keys.get(0)).getFieldByKey(keys.get(1))));
    }

    @Benchmark
    public void lookUpParquet(Blackhole results) {
        parquet.forEach(
                value -> results.consume(value.getFieldByKey(keys.get(0)).getFieldByKey(keys.get(1))));
    }

    @Benchmark
    public void printVarve(Blackhole results) {
        varve.forEach(value -> results.consume(value.toJson()));
    }

    @Benchmark
    public void printSpark(Blackhole results) {
        spark.forEach(value -> results.consume(value.toJson(ZoneOffset.UTC)));
    }
}
