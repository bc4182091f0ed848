package dev.varve.internal.sql.explore;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.parquet.read.variant.VariantNode;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Relation;
import dev.varve.internal.sql.ast.Statement;
import dev.varve.internal.sql.bind.Bound;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.sql.session.Run;
import dev.varve.internal.variant.NamedOptions;
import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** DESCRIBE VARIANT, and the table function {@code describe_variant}. */
public final class DescribeVariant {
    public static final String FUNCTION = "describe_variant";

    private static final StructType PATHS = StructType.of(
            new Field("path", STRING),
            new Field("types", STRING),
            new Field("count", BIGINT),
            new Field("present", new DecimalType(4, 1)),
            new Field("nulls", BIGINT),
            new Field("min", STRING),
            new Field("max", STRING),
            new Field("example", STRING),
            new Field("shredded", STRING));

    private DescribeVariant() {}

    public static Result run(Statement.DescribeVariant describe, Run run) {
        if (describe.asView()) {
            String view = TypedView.sql(Subject.resolve(describe.name(), describe.asOf(), run));
            return run.rows(
                    StructType.of(new Field("statement", STRING)),
                    view.lines().map(List::of).toList());
        }
        Plan.Scan scan = Plan.Scan.of(source(describe, PathProfile.Limits.DEFAULT_KEYS, run));
        return run.rows(new Bound(scan, scan.output()));
    }

    /** {@code describe_variant('table[.column]', version => n, since => n, maxKeys => n)}. */
    public static Source call(List<Constant> arguments, Map<String, Constant> named, Run run) {
        if (arguments.size() != 1 || !(arguments.get(0).value() instanceof String name)) {
            throw new VarveException(
                    "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                    "Write describe_variant('table') or describe_variant('table.column').");
        }
        Map<String, String> texts = new HashMap<>();
        named.forEach((option, value) -> texts.put(option, String.valueOf(value.value())));
        NamedOptions.requireKnown(texts, Set.of("version", "since", "maxkeys"));
        NamedOptions options = new NamedOptions(texts);
        Long maxKeys = number(options, "maxKeys");
        return source(
                new Statement.DescribeVariant(
                        Parsing.name(name),
                        version(number(options, "version")),
                        version(number(options, "since")),
                        false),
                maxKeys == null ? PathProfile.Limits.DEFAULT_KEYS : maxKeys.intValue(),
                run);
    }

    private static @Nullable Long number(NamedOptions options, String name) {
        String text = options.text(name);
        if (text != null && !text.matches("[0-9]{1,9}")) {
            throw NamedOptions.invalid(name, "must be a whole number");
        }
        return text == null ? null : Long.valueOf(text);
    }

    public static Relation.@Nullable TimeTravel version(@Nullable Long number) {
        return number == null ? null : new Relation.TimeTravel(true, new Node.Literal(number, BIGINT));
    }

    private static Source source(Statement.DescribeVariant describe, int maxKeys, Run run) {
        Subject now = Subject.resolve(describe.name(), describe.asOf(), run);
        if (describe.since() == null) {
            return Source.of(FUNCTION, PATHS, () -> List.of(Values.batch(PATHS, paths(now, maxKeys))));
        }
        Subject before = Subject.resolve(describe.name(), describe.since(), run);
        return Source.of(
                FUNCTION,
                Drift.SCHEMA,
                () -> List.of(Values.batch(Drift.SCHEMA, Drift.between(all(before, maxKeys), all(now, maxKeys)))));
    }

    private static List<FoundPath> all(Subject subject, int maxKeys) {
        return subject.variants().stream()
                .flatMap(column -> subject.paths(column, maxKeys).stream())
                .toList();
    }

    private static List<List<@Nullable Object>> paths(Subject subject, int maxKeys) {
        List<List<@Nullable Object>> rows = new ArrayList<>();
        for (Column column : subject.variants()) {
            List<Optional<VariantNode>> layouts = subject.layouts(column);
            for (FoundPath found : subject.paths(column, maxKeys)) {
                ValueSummary values = found.values();
                VariantPath path = found.path();
                long shredding = path == null
                        ? 0
                        : layouts.stream()
                                .filter(layout -> Layouts.shreds(layout, path))
                                .count();
                rows.add(Arrays.asList(
                        found.text(),
                        values.describeTypes(),
                        values.count(),
                        ValueSummary.percent(values.count(), found.chances()),
                        values.count(VariantType.NULL),
                        values.bound(false),
                        values.bound(true),
                        values.example(),
                        shredding == 0 ? "no" : shredding == layouts.size() ? "yes" : "partly"));
            }
        }
        return rows;
    }

    /** Some of the paths in a table's VARIANT columns, as SQL, for completion. It reads only a sample. */
    public static List<String> samplePaths(Name table, Run run) {
        Subject subject = Subject.resolve(table, null, run);
        List<String> paths = new ArrayList<>();
        for (Column column : subject.variants()) {
            for (FoundPath found : Profiler.sample(column.name(), subject.open(column))) {
                if (found.path() != null) {
                    paths.add(PathText.of(PathText.identifier(column.name()), found.path()));
                }
            }
        }
        return paths;
    }
}
