package dev.varve.internal.sql.execute;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Condition;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Joins one thread's batches to a {@link JoinTable}, a bounded number of pairs at a time. */
final class JoinProbe {
    private final JoinKind kind;
    private final JoinTable table;
    private final Route plain;
    private final List<Route> alternatives;
    private final int[] foundLeft = new int[Batch.TARGET_ROWS];
    private final int[] foundRight = new int[Batch.TARGET_ROWS];

    /** An index, what to look up in it, and what its candidates must then pass. */
    private record Route(
            JoinIndex index,
            Projection keyValues,
            Projection boundValues,
            @Nullable Condition rest) {
        static Route of(JoinIndex index, Plan.Join plan) {
            JoinKeys keys = index.keys();
            List<Column> left = plan.left().output();
            return new Route(
                    index,
                    new Projection(keys.left(), left),
                    new Projection(Lists.map(keys.bounds(), JoinKeys.Bound::left), left),
                    keys.rest().isEmpty()
                            ? null
                            : new Condition(
                                    keys.rest(), Lists.concat(left, plan.right().output())));
        }
    }

    JoinProbe(Plan.Join plan, JoinTable table) {
        kind = plan.kind();
        this.table = table;
        plain = Route.of(table.index(), plan);
        alternatives = Lists.map(table.alternatives(), index -> Route.of(index, plan));
    }

    static VarveException tooManyRows() {
        return new VarveException(
                "SCALAR_SUBQUERY_TOO_MANY_ROWS",
                "A subquery used as a value gave more than one row. Aggregate it, or add LIMIT 1.");
    }

    Morsel join(Batch left) {
        return new Pairs(left);
    }

    /** Goes through the candidates of one route. */
    private final class Search {
        private final @Nullable Condition rest;

        /** Each left row's start moves up as its candidates are taken. */
        private final JoinIndex.Candidates candidates;

        /** Where one match is enough, the rows take turns with this many candidates each, and more in each round. */
        private int quota;

        private boolean needsRound;
        private int row;

        Search(Route route, Batch left) {
            rest = route.rest;
            candidates = route.index.search(route.keyValues.apply(left), route.boundValues.apply(left));
            row = candidates.rows().length == 0 ? left.size() : 0;
            quota = kind.givesRight() ? Integer.MAX_VALUE : rest == null ? 1 : 2;
        }

        boolean hasNext() {
            if (row == candidates.starts().length && needsRound) {
                row = 0;
                needsRound = false;
                quota = Math.min(4 * quota, Batch.TARGET_ROWS);
            }
            return row < candidates.starts().length;
        }

        /** Fills the arrays with the next pairs, as far as there are any, and returns their number. */
        int next(int[] leftRows, int[] rightRows, int[] partners) {
            int[] starts = candidates.starts();
            int[] ends = candidates.ends();
            int[] rows = candidates.rows();
            boolean oneIsEnough = !kind.givesRight();
            int count = 0;
            int at = row;
            while (at < starts.length && count < leftRows.length) {
                int start = starts[at];
                int end = oneIsEnough && partners[at] != table.nullRow() ? start : ends[at];
                int taken = Math.min(Math.min(end - start, quota), leftRows.length - count);
                // Written even if there is none, since a branch between none and one would be mispredicted.
                leftRows[count] = at;
                rightRows[count] = rows[Math.min(start, rows.length - 1)];
                if (taken > 1) {
                    Arrays.fill(leftRows, count, count + taken, at);
                    System.arraycopy(rows, start, rightRows, count, taken);
                }
                count += taken;
                starts[at] = start + taken;
                boolean hasMore = start + taken < end;
                needsRound |= hasMore && oneIsEnough && rest != null;
                at += hasMore && !oneIsEnough ? 0 : 1;
            }
            row = at;
            return count;
        }
    }

    private final class Pairs implements Morsel {
        private final Batch left;
        private final List<Search> searches;

        /** For each left row, the last right row that it matched, or the row of NULLs. */
        private final int[] partners;

        private boolean finished;

        Pairs(Batch left) {
            this.left = left;
            searches = search();
            partners = new int[left.size()];
            Arrays.fill(partners, table.nullRow());
        }

        private List<Search> search() {
            try {
                if (!alternatives.isEmpty()) {
                    return Lists.map(alternatives, route -> new Search(route, left));
                }
            } catch (VarveException perhapsOfARowThatNeverGetsThere) {
                // The plain route computes a branch's keys only for the pairs that reach them.
            }
            return List.of(new Search(plain, left));
        }

        @Override
        public @Nullable Batch next() {
            for (Search search : searches) {
                if (search.hasNext()) {
                    return nextPairs(search);
                }
            }
            Batch last = finished ? null : conclude();
            finished = true;
            return last;
        }

        private Batch nextPairs(Search search) {
            int count = search.next(foundLeft, foundRight, partners);
            int[] leftRows = Arrays.copyOf(foundLeft, count);
            int[] rightRows = Arrays.copyOf(foundRight, count);
            if (search.rest != null && count > 0) {
                int[] passed = search.rest.select(pair(leftRows, rightRows));
                leftRows = Rows.take(leftRows, passed);
                rightRows = Rows.take(rightRows, passed);
            }
            for (int i = 0; i < leftRows.length; i++) {
                if (kind == JoinKind.SINGLE && partners[leftRows[i]] != table.nullRow()) {
                    throw tooManyRows();
                }
                partners[leftRows[i]] = rightRows[i];
            }
            table.markMatched(rightRows);
            return kind.givesRight() && kind != JoinKind.SINGLE ? pair(leftRows, rightRows) : new Batch(0);
        }

        private Batch pair(int[] leftRows, int[] rightRows) {
            return left.select(leftRows).beside(table.select(rightRows));
        }

        /** The rows that follow from knowing which left rows have a match. */
        private @Nullable Batch conclude() {
            if (kind == JoinKind.INNER || kind == JoinKind.RIGHT) {
                return null;
            }
            if (kind == JoinKind.SINGLE) {
                return left.beside(table.select(partners));
            }
            boolean[] found = new boolean[partners.length];
            long[] marks = new long[kind == JoinKind.MARK ? partners.length : 0];
            for (int i = 0; i < found.length; i++) {
                found[i] = partners[i] != table.nullRow();
            }
            if (kind == JoinKind.MARK) {
                Arrays.setAll(marks, i -> found[i] ? 1 : 0);
                return left.beside(new Batch(marks.length, LongVector.of(marks)));
            }
            int[] rows = Rows.where(found, found.length, kind == JoinKind.SEMI);
            return kind.givesRight() ? pair(rows, Rows.take(partners, rows)) : Selections.keep(left, rows);
        }
    }
}
