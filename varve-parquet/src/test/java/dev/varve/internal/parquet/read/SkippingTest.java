package dev.varve.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.ScanMetrics;
import dev.varve.internal.parquet.read.column.ScanMetrics.Counter;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.internal.parquet.read.skip.ScanPredicate.Operator;
import dev.varve.internal.parquet.write.WriteOptions;
import dev.varve.variant.VariantPath;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.function.Predicate;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Skipping never leaves out a row for which the predicate is true. */
class SkippingTest {
    private static final List<DataType> TYPES = List.of(
            Primitive.BIGINT,
            Primitive.BIGINT,
            Primitive.SMALLINT,
            Primitive.DOUBLE,
            Primitive.STRING,
            Primitive.STRING,
            Primitive.BOOLEAN,
            new DecimalType(9, 1),
            new DecimalType(12, 2),
            Primitive.VARIANT);
    private static final int ROWS = 40_000;

    private static ParquetFiles files;
    private static VariantVector variants;

    private final Map<Operand, Object[]> values = new HashMap<>();

    @BeforeAll
    static void write(@TempDir Path folder) throws IOException {
        List<List<Object>> rows = Documents.rows(5, ROWS);
        WriteOptions options = WriteOptions.fromProperties(Map.of("varve.bloomFilters", "id,$.seq,$.late"));
        Scans.write(folder.resolve("a"), Documents.SCHEMA, rows.subList(0, 34_000), options, 34_000);
        Scans.write(folder.resolve("b"), Documents.SCHEMA, rows.subList(34_000, ROWS), options, 1500);
        files = Scans.open(folder);
        variants = Values.batch(Documents.SCHEMA, rows).column(1).asVariants();
    }

    @Test
    void keepsEveryMatchingRow() {
        Random random = new Random(7);
        int effective = 0;
        for (int trial = 0; trial < 1500; trial++) {
            ScanPredicate predicate = predicate(random, 2);
            BitSet kept = scan(predicate, new ScanOptions(trial % 8 > 0, true), new ScanMetrics());
            effective += kept.cardinality() < ROWS ? 1 : 0;
            IntFunction<Boolean> test = evaluate(predicate);
            for (int row = kept.nextClearBit(0); row < ROWS; row = kept.nextClearBit(row + 1)) {
                if (Boolean.TRUE.equals(test.apply(row))) {
                    throw new AssertionError("Row " + row + " was skipped by " + predicate);
                }
            }
        }
        assertThat(effective).isGreaterThan(150);
    }

    @Test
    void skipsRowGroupsAndPagesUnlessSwitchedOff() {
        ScanPredicate predicate = equal("$.seq", Primitive.INT, 20_000L);
        ScanMetrics metrics = new ScanMetrics();
        assertThat(scan(predicate, ScanOptions.UNCACHED, metrics).cardinality()).isBetween(1, 20_000);
        assertThat(metrics.get(Counter.ROW_GROUPS_SKIPPED)).isEqualTo(4);
        assertThat(metrics.get(Counter.PAGES_SKIPPED)).isPositive();
        assertThat(scan(predicate, new ScanOptions(true, false), metrics).cardinality())
                .isEqualTo(ROWS);
    }

    @Test
    void aDictionaryRulesOutAValueWithinTheBounds() {
        assertThat(scan(equal("$.kind", Primitive.STRING, "kind21"), ScanOptions.UNCACHED, new ScanMetrics())
                        .cardinality())
                .isZero();
    }

    @Test
    void aCastThatCouldFailIsNotSkippedOver() {
        assertThat(scan(equal("$.seq", Primitive.SMALLINT, -1L), ScanOptions.UNCACHED, new ScanMetrics())
                        .get(ROWS - 1))
                .isTrue();
    }

    private static ScanPredicate equal(String path, DataType type, Object literal) {
        return new ScanPredicate.Comparison(Operand.ofPath(1, VariantPath.parse(path), type), Operator.EQUAL, literal);
    }

    private static BitSet scan(ScanPredicate predicate, ScanOptions options, ScanMetrics metrics) {
        BitSet kept = new BitSet();
        for (Batch batch : Scans.batches(files, new ScanRequest(new int[0], predicate, true, 1, options, metrics))) {
            int first = (int) (batch.column(0).asLongs().get(0) * 34_000
                    + batch.column(1).asLongs().get(0));
            kept.set(first, first + batch.size());
        }
        return kept;
    }

    private ScanPredicate predicate(Random random, int depth) {
        int choice = random.nextInt(depth == 0 ? 6 : 10);
        if (choice >= 6) {
            List<ScanPredicate> terms = List.of(predicate(random, depth - 1), predicate(random, depth - 1));
            return choice == 6
                    ? new ScanPredicate.And(terms)
                    : choice == 7 ? new ScanPredicate.Or(terms) : new ScanPredicate.Not(terms.get(0));
        }
        Operand operand = random.nextInt(10) == 0
                ? Operand.ofColumn(0, Primitive.BIGINT)
                : Operand.ofPath(
                        1,
                        Documents.PATHS.get(1 + random.nextInt(Documents.PATHS.size() - 1)),
                        TYPES.get(random.nextInt(TYPES.size())));
        Object[] column = valuesOf(operand);
        List<Object> literals = random.ints(50, 0, ROWS)
                .mapToObj(row -> column[row % 5 == 0 ? row / 5000 * 5000 + 4999 : row])
                .filter(Objects::nonNull)
                .limit(3)
                .toList();
        if (choice == 0 || literals.isEmpty() || operand.type() == Primitive.VARIANT) {
            return new ScanPredicate.IsNull(operand);
        }
        if (choice == 1 && literals.get(0) instanceof String text) {
            return new ScanPredicate.StartsWith(operand, text.substring(0, random.nextInt(text.length() + 1)));
        }
        return choice == 2
                ? new ScanPredicate.In(operand, literals)
                : new ScanPredicate.Comparison(
                        operand, List.of(Operator.values()).get(random.nextInt(5)), literals.get(0));
    }

    private Object[] valuesOf(Operand operand) {
        return values.computeIfAbsent(operand, key -> {
            Vector vector = variants.extract(
                    key.path(), key.column() == 0 ? Primitive.VARIANT : key.type(), Scans.STRICT.lenient());
            Object[] column = new Object[ROWS];
            Arrays.setAll(column, row -> key.column() == 0 ? (Object) (long) row : Values.get(vector, row, key.type()));
            return column;
        });
    }

    /** The predicate's value for a row, in three-valued logic. */
    private IntFunction<Boolean> evaluate(ScanPredicate predicate) {
        return switch (predicate) {
            case ScanPredicate.Not not -> {
                IntFunction<Boolean> term = evaluate(not.term());
                yield row -> term.apply(row) == null ? null : Boolean.valueOf(!term.apply(row));
            }
            case ScanPredicate.And and -> combine(and.terms(), false);
            case ScanPredicate.Or or -> combine(or.terms(), true);
            case ScanPredicate.IsNull test -> {
                Object[] column = valuesOf(test.operand());
                yield row -> column[row] == null;
            }
            case ScanPredicate.StartsWith test ->
                unlessNull(test.operand(), value -> ((String) value).startsWith(test.prefix()));
            case ScanPredicate.In test ->
                unlessNull(
                        test.operand(),
                        value -> test.literals().stream().anyMatch(literal -> order(value, literal) == 0));
            case ScanPredicate.Comparison test ->
                unlessNull(test.operand(), value -> {
                    int order = order(value, test.literal());
                    return switch (test.operator()) {
                        case EQUAL -> order == 0;
                        case LESS -> order < 0;
                        case LESS_OR_EQUAL -> order <= 0;
                        case GREATER -> order > 0;
                        case GREATER_OR_EQUAL -> order >= 0;
                    };
                });
            case ScanPredicate.Unknown _ -> throw new AssertionError(predicate);
        };
    }

    private IntFunction<Boolean> combine(List<ScanPredicate> terms, boolean decisive) {
        IntFunction<Boolean> left = evaluate(terms.get(0));
        IntFunction<Boolean> right = evaluate(terms.get(1));
        return row -> {
            List<Boolean> both = Arrays.asList(left.apply(row), right.apply(row));
            return both.contains(decisive)
                    ? Boolean.valueOf(decisive)
                    : both.contains(null) ? null : Boolean.valueOf(!decisive);
        };
    }

    private IntFunction<Boolean> unlessNull(Operand operand, Predicate<Object> test) {
        Object[] column = valuesOf(operand);
        return row -> column[row] == null ? null : Boolean.valueOf(test.test(column[row]));
    }

    @SuppressWarnings("unchecked")
    private static int order(Object left, Object right) {
        return left instanceof Double number
                ? Double.compare(number + 0.0, (Double) right + 0.0)
                : ((Comparable<Object>) left).compareTo(right);
    }
}
