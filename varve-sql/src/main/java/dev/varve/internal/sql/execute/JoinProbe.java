package dev.varve.internal.sql.execute;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.sql.expression.Condition;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.expression.Selections;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.JoinKind;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Joins one thread's batches to a {@link JoinTable}, a bounded number of pairs at a time. */
final class JoinProbe {
    private final JoinKind kind;
    private final JoinKeys joinKeys;
    private final JoinTable table;
    private final Projection keyValues;
    private final @Nullable Condition rest;

    JoinProbe(Plan.Join plan, JoinKeys joinKeys, JoinTable table) {
        kind = plan.kind();
        this.joinKeys = joinKeys;
        this.table = table;
        keyValues = new Projection(joinKeys.left(), plan.left().output());
        rest = joinKeys.rest().isEmpty()
                ? null
                : new Condition(
                        joinKeys.rest(),
                        Lists.concat(plan.left().output(), plan.right().output()));
    }

    Morsel join(Batch left) {
        return new Pairs(left);
    }

    private final class Pairs implements Morsel {
        private final Batch left;
        private final FlatVector[] keys;
        private final int[] hashes;

        /** For each left row, where it has got to in its chain. */
        private final int[] cursors;

        /** For each left row, the last right row that it matched, or the row of NULLs. */
        private final int[] partners;

        /** Where one match is enough, the rows take turns with this many candidates each, and more in each round. */
        private int quota = kind.givesRight() || rest == null ? Integer.MAX_VALUE : 2;

        private int takenThisTurn;
        private boolean needsRound;
        private int row;
        private boolean finished;

        Pairs(Batch left) {
            this.left = left;
            keys = JoinTable.keyForms(keyValues.apply(left), joinKeys);
            hashes = JoinTable.hashes(keys, left.size());
            cursors = new int[left.size()];
            for (int i = 0; i < cursors.length; i++) {
                cursors[i] = table.first(hashes[i]);
            }
            partners = new int[left.size()];
            Arrays.fill(partners, table.nullRow());
        }

        @Override
        public @Nullable Batch next() {
            if (row == left.size() && needsRound) {
                row = 0;
                needsRound = false;
                quota = Math.min(4 * quota, Batch.TARGET_ROWS);
            }
            if (row < left.size()) {
                return nextPairs();
            }
            Batch last = finished ? null : conclude();
            finished = true;
            return last;
        }

        private Batch nextPairs() {
            int[] leftRows = new int[Batch.TARGET_ROWS];
            int[] rightRows = new int[Batch.TARGET_ROWS];
            int count = findCandidates(leftRows, rightRows);
            leftRows = Rows.trim(leftRows, count);
            rightRows = Rows.trim(rightRows, count);
            if (rest != null && count > 0) {
                int[] passed = rest.select(pair(leftRows, rightRows));
                leftRows = Rows.take(leftRows, passed);
                rightRows = Rows.take(rightRows, passed);
            }
            for (int i = 0; i < leftRows.length; i++) {
                if (kind == JoinKind.SINGLE && partners[leftRows[i]] != table.nullRow()) {
                    throw new VarveException(
                            "SCALAR_SUBQUERY_TOO_MANY_ROWS",
                            "A subquery used as a value gave more than one row. Aggregate it, or add LIMIT 1.");
                }
                partners[leftRows[i]] = rightRows[i];
            }
            table.markMatched(rightRows);
            return kind.givesRight() && kind != JoinKind.SINGLE ? pair(leftRows, rightRows) : new Batch(0);
        }

        private int findCandidates(int[] leftRows, int[] rightRows) {
            boolean oneIsEnough = !kind.givesRight();
            int count = 0;
            while (row < cursors.length && count < leftRows.length) {
                int match = oneIsEnough && partners[row] != table.nullRow()
                        ? JoinTable.END
                        : table.seek(cursors[row], hashes[row], keys, row);
                if (match == JoinTable.END || takenThisTurn == quota) {
                    needsRound |= match != JoinTable.END;
                    cursors[row++] = match;
                    takenThisTurn = 0;
                } else {
                    takenThisTurn++;
                    leftRows[count] = row;
                    rightRows[count++] = match;
                    cursors[row] = oneIsEnough && rest == null ? JoinTable.END : table.after(match);
                }
            }
            return count;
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
