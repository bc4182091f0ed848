package dev.varve.internal.sql.execute;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BINARY;

import dev.varve.internal.columnar.key.Hashes;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Projection;
import dev.varve.internal.sql.plan.JoinKeys;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.variant.Inline;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The right side of a join, chained by the hash of its keys. Any number of threads can probe it. */
final class JoinTable {
    static final int END = -1;

    private final Batch rows;
    private final FlatVector[] keys;
    private final int[] hashes;
    private final int[] heads;
    private final int[] next;
    private final boolean[] matched;

    /** The last of {@code rows} is all NULLs, for outer joins to pad with, and matches nothing. */
    JoinTable(Batch rows, Plan.Join plan, JoinKeys joinKeys) {
        this.rows = rows;
        int size = rows.size() - 1;
        keys = keyForms(new Projection(joinKeys.right(), plan.right().output()).apply(rows.slice(0, size)), joinKeys);
        hashes = hashes(keys, size);
        boolean[] hopeless = unmatchable(keys, joinKeys, size);
        heads = new int[keys.length == 0 ? 1 : Integer.highestOneBit(Math.min(size, 1 << 28) + 1) * 4];
        Arrays.fill(heads, END);
        next = new int[size];
        for (int row = size - 1; row >= 0; row--) {
            if (hopeless == null || !hopeless[row]) {
                int slot = hashes[row] & (heads.length - 1);
                next[row] = heads[slot];
                heads[slot] = row;
            }
        }
        matched = new boolean[plan.kind().keepsRight() ? size : 0];
    }

    static FlatVector[] keyForms(Batch values, JoinKeys joinKeys) {
        FlatVector[] forms = new FlatVector[values.columnCount()];
        for (int i = 0; i < forms.length; i++) {
            forms[i] = Keys.of(values.column(i), joinKeys.left().get(i).type());
        }
        return forms;
    }

    static int[] hashes(FlatVector[] forms, int size) {
        List<DataType> types = Lists.map(Arrays.asList(forms), form -> form instanceof LongVector ? BIGINT : BINARY);
        return Hashes.ofRows(new Batch(size, forms), types);
    }

    private static boolean @Nullable [] unmatchable(FlatVector[] forms, JoinKeys joinKeys, int size) {
        boolean[] nulls = null;
        for (int i = 0; i < forms.length; i++) {
            nulls = joinKeys.nullsMatch().get(i) ? nulls : Nulls.union(nulls, forms[i].nulls(), size);
        }
        return nulls;
    }

    Batch rows() {
        return rows;
    }

    int nullRow() {
        return next.length;
    }

    int first(int hash) {
        return heads[hash & (heads.length - 1)];
    }

    int after(int row) {
        return next[row];
    }

    /** The first row of a chain, from {@code row} on, whose keys are those of a probing row; or {@link #END}. */
    @Inline
    int seek(int row, int hash, FlatVector[] probeKeys, int probeRow) {
        int at = row;
        while (at != END && !(hashes[at] == hash && sameKeys(at, probeKeys, probeRow))) {
            at = next[at];
        }
        return at;
    }

    @Inline
    private boolean sameKeys(int row, FlatVector[] probeKeys, int probeRow) {
        for (int i = 0; i < keys.length; i++) {
            if (!Keys.same(keys[i], row, probeKeys[i], probeRow)) {
                return false;
            }
        }
        return true;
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
