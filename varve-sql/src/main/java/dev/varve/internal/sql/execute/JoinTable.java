package dev.varve.internal.sql.execute;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import java.util.List;

/** The right side of a join, indexed. Any number of threads can probe it. */
final class JoinTable {
    private final Batch rows;
    private final JoinIndex index;
    private final List<JoinIndex> alternatives;
    private final boolean[] matched;

    /** The last of {@code rows} is all NULLs, for outer joins to pad with, and matches nothing. */
    JoinTable(Batch rows, Plan.Join plan, JoinKeys keys) {
        this.rows = rows;
        Batch real = rows.slice(0, nullRow());
        index = new JoinIndex(real, plan.right().output(), keys, plan.extremes());
        alternatives = keys.rest().isEmpty() || !index.isCrowded() ? List.of() : indexAlternatives(real, plan);
        matched = new boolean[plan.kind().keepsRight() ? real.size() : 0];
    }

    private static List<JoinIndex> indexAlternatives(Batch rows, Plan.Join plan) {
        List<JoinKeys> alternatives = JoinKeys.alternatives(plan);
        try {
            return JoinIndex.canAfford(rows, alternatives)
                    ? Lists.map(
                            alternatives,
                            keys -> new JoinIndex(rows, plan.right().output(), keys, null))
                    : List.of();
        } catch (VarveException perhapsOfARowThatNeverGetsThere) {
            return List.of();
        }
    }

    Batch rows() {
        return rows;
    }

    int nullRow() {
        return rows.size() - 1;
    }

    JoinIndex index() {
        return index;
    }

    /** None, or indexes that together find the same matches as {@link #index} among fewer candidates. */
    List<JoinIndex> alternatives() {
        return alternatives;
    }

    void markMatched(int[] matches) {
        for (int i = 0; matched.length > 0 && i < matches.length; i++) {
            matched[matches[i]] = true;
        }
    }

    int[] unmatched() {
        return Rows.where(matched, matched.length, false);
    }

    /** Some rows. A small side comes as dictionaries, so that what reads it works once per row of this side. */
    Batch select(int[] chosen) {
        if (rows.size() > Batch.TARGET_ROWS) {
            return rows.select(chosen);
        }
        Vector[] columns = new Vector[rows.columnCount()];
        for (int i = 0; i < columns.length; i++) {
            columns[i] = new DictionaryVector(chosen.length, chosen, rows.column(i));
        }
        return new Batch(chosen.length, columns);
    }
}
