package dev.varve.internal.sql.explore;

import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.plan.Accesses;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.plan.Plans;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.sql.runtime.Settings;
import dev.varve.internal.sql.source.ParquetSource;
import dev.varve.internal.sql.source.TableSource;
import dev.varve.variant.VariantPath;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Warns of the paths that a statement names but no row has, since they silently give NULL.
 *
 * <p>The work is done only when someone asks for the warnings. A path that some file shreds is taken to exist. Any other
 * is searched for up to its first row, and the search gives up in silence rather than outlast the statement by much.
 */
public final class MissingPaths {
    private static final long LEAST_SEARCH_NANOS = 2_000_000_000L;
    private static final int FOOTERS_CONSULTED = 4;

    private final Settings settings;
    private final Storage storage;
    private final long start = System.nanoTime();
    private final List<Plan> plans = new ArrayList<>();
    private @Nullable List<String> warnings;
    private final Map<Expression, List<FoundPath>> samples = new HashMap<>();
    private long deadline;

    /** A path from a column of a scan, or from a field of one, which is then {@code variant}. */
    private record Access(Plan.Scan scan, Expression variant, VariantPath path) {
        Extract extract(VariantPath steps) {
            return new Extract(variant, steps, VARIANT, new CastOptions(false, ZoneOffset.UTC));
        }
    }

    public MissingPaths(Settings settings, Storage storage) {
        this.settings = settings;
        this.storage = storage;
    }

    /** Notes an optimized plan that the statement runs. */
    public synchronized void watch(Plan plan) {
        plans.add(plan);
    }

    public synchronized List<String> warnings() {
        if (warnings == null) {
            long now = System.nanoTime();
            deadline = now + Math.max(LEAST_SEARCH_NANOS, now - start);
            Set<String> found = new LinkedHashSet<>();
            try (Execution execution = new Execution(settings, new Cancellation(), false)) {
                plans.forEach(plan -> check(plan, execution, found));
            } catch (VarveException unreadable) {
                // The statement itself did not need what could not be read, so it stands.
            }
            warnings = List.copyOf(found);
            samples.clear();
        }
        return warnings;
    }

    private void check(Plan plan, Execution execution, Set<String> found) {
        Map<Column, Plan.Scan> scans = new HashMap<>();
        addScans(plan, scans);
        for (Expression expression : scans.isEmpty() ? Set.<Expression>of() : Accesses.of(plan)) {
            Plan.Scan scan = scans.get(Plans.root(expression));
            if (scan != null
                    && expression instanceof Extract extract
                    && !extract.path().isRoot()) {
                Access access = new Access(scan, extract.source(), extract.path());
                if (!isShredded(access) && isInNoRow(access, execution)) {
                    found.add(warning(access, execution));
                }
            }
        }
    }

    /** Gives each column of stored data a scan of its own, of every row. */
    private static void addScans(Plan plan, Map<Column, Plan.Scan> scans) {
        plan.inputs().forEach(input -> addScans(input, scans));
        if (plan instanceof Plan.Scan scan
                && (scan.source() instanceof TableSource || scan.source() instanceof ParquetSource)) {
            Source whole = scan.source() instanceof TableSource table
                    ? new TableSource(table.name(), table.snapshot())
                    : scan.source();
            for (int i = 0; i < scan.positions().length; i++) {
                Column column = scan.output().get(i);
                if (column.type().contains(type -> type == VARIANT)) {
                    scans.put(
                            column, new Plan.Scan(whole, List.of(column), new int[] {scan.positions()[i]}, List.of()));
                }
            }
        }
    }

    private boolean isShredded(Access access) {
        return access.variant instanceof Column
                && Layouts.of(access.scan.source(), access.scan.positions()[0], storage)
                        .limit(FOOTERS_CONSULTED)
                        .anyMatch(layout -> Layouts.follow(layout, access.path).isPresent());
    }

    /** False too if there are no rows at all, or the search took too long. */
    private boolean isInNoRow(Access access, Execution execution) {
        Morsels parts = open(access, access.extract(access.path), execution);
        boolean hasRows = false;
        for (Morsel morsel; (morsel = parts.next()) != null; ) {
            for (Batch batch; (batch = morsel.next()) != null; ) {
                if (hasRows && System.nanoTime() - deadline > 0) {
                    return false;
                }
                boolean[] missing = batch.column(0).nulls();
                for (int row = 0; row < batch.size(); row++) {
                    if (missing == null || !missing[row]) {
                        return false;
                    }
                    hasRows = true;
                }
            }
        }
        return hasRows;
    }

    private static Morsels open(Access access, Expression value, Execution execution) {
        Projection projection = new Projection(List.of(value), access.scan.output());
        return execution
                .own(access.scan.source().open(access.scan, execution))
                .map(morsel -> morsel.map(projection::apply));
    }

    private String warning(Access access, Execution execution) {
        String column = access.variant.toString();
        List<VariantPath> nearest = NearestPaths.to(
                access.path,
                samples.computeIfAbsent(
                        access.variant, variant -> Profiler.sample(column, open(access, variant, execution))));
        String source = access.scan.source() instanceof TableSource table
                ? table.name()
                : access.scan.source().describe();
        return "No row of " + source + " has the path " + PathText.of(column, access.path) + ", so it is always NULL."
                + (nearest.isEmpty()
                        ? ""
                        : " Did you mean " + String.join(" or ", Lists.map(nearest, path -> PathText.of(column, path)))
                                + "?");
    }
}
