package dev.varve.oracle;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.sql.conformance.Answers;
import dev.varve.internal.sql.conformance.CorpusCase;
import dev.varve.internal.sql.conformance.RandomData;
import dev.varve.internal.sql.conformance.RandomQueries;
import dev.varve.internal.sql.session.Session;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.spark.SparkThrowable;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.execution.HiveResult;
import org.apache.spark.sql.types.StructField;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import scala.Tuple2;

/** Generated queries over a shredded table, against live Spark over the same rows unshredded. */
@Tag("slow")
class GeneratedQueriesTest {
    private static final int QUERIES_PER_SEED = Integer.getInteger("varve.queries", 1000);
    private static final int ROWS = 90;

    @TempDir
    Path warehouse;

    @ParameterizedTest
    @ValueSource(ints = {11, 12, 13})
    void sparkGivesTheSameRowsTypesAndErrors(int seed) {
        String rows = new RandomData(seed).rows(0, ROWS);
        Session varve = new Session(warehouse);
        varve.execute("CREATE TABLE t AS " + rows).close();

        SparkSession spark = LocalSpark.SESSION.newSession();
        spark.conf().set("spark.sql.datetime.java8API.enabled", true);
        // Compiling each query would take Spark many times as long as running it.
        spark.conf().set("spark.sql.codegen.wholeStage", false);
        spark.conf().set("spark.sql.codegen.factoryMode", "NO_CODEGEN");
        spark.conf().set("spark.sql.adaptive.enabled", false);
        spark.conf().set("spark.sql.shuffle.partitions", 1);
        spark.sql(rows).coalesce(1).localCheckpoint().createOrReplaceTempView("t");
        SparkSession.setActiveSession(spark);

        RandomQueries queries = new RandomQueries(seed);
        List<String> differences = new ArrayList<>();
        int answered = 0;
        for (int i = 0; i < QUERIES_PER_SEED; i++) {
            String sql = queries.next();
            List<String> expected = answer(spark, sql);
            List<String> actual = new ArrayList<>(Answers.of(varve, sql));
            answered += expected.getFirst().startsWith("error") ? 0 : 1;
            if (!actual.equals(expected)) {
                differences.add(sql + "\n  only Spark: " + without(expected, actual) + "\n  only Varve: "
                        + without(actual, expected));
            }
        }
        SparkSession.clearActiveSession();
        assertThat(differences)
                .withFailMessage(() -> String.join("\n", differences))
                .isEmpty();
        assertThat(answered).isGreaterThan(QUERIES_PER_SEED * 3 / 4);
    }

    private static List<String> without(List<String> lines, List<String> others) {
        return lines.stream().filter(line -> !others.contains(line)).limit(2).toList();
    }

    /** In the form of {@link Answers#of}. */
    private static List<String> answer(SparkSession spark, String sql) {
        try {
            Dataset<Row> result = spark.sql(sql);
            StructField[] fields = result.schema().fields();
            List<String> lines = result.collectAsList().stream()
                    .map(row -> IntStream.range(0, fields.length)
                            .mapToObj(i -> CorpusCase.escape(row.isNullAt(i) ? null : text(row.get(i), fields[i])))
                            .collect(Collectors.joining("\t")))
                    .sorted()
                    .collect(Collectors.toCollection(ArrayList::new));
            lines.addFirst(Stream.of(fields)
                    .map(field -> field.dataType().sql().replace(" NOT NULL", ""))
                    .collect(Collectors.joining("\t")));
            return List.copyOf(lines);
        } catch (Exception error) {
            Throwable named = Stream.<Throwable>iterate(error, Objects::nonNull, Throwable::getCause)
                    .filter(cause -> cause instanceof SparkThrowable known && known.getCondition() != null)
                    .findFirst()
                    .orElseThrow(() -> new AssertionError(sql, error));
            return List.of("error " + ((SparkThrowable) named).getCondition().replaceFirst("\\..*", ""));
        }
    }

    private static String text(Object value, StructField field) {
        return HiveResult.toHiveString(
                new Tuple2<>(value, field.dataType()),
                false,
                HiveResult.getTimeFormatters(),
                HiveResult.getBinaryFormatter());
    }
}
