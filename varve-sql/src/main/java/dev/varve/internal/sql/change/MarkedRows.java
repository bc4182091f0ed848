package dev.varve.internal.sql.change;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.log.AddFile;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.plan.Lists;
import java.util.BitSet;
import java.util.IdentityHashMap;
import java.util.List;

/** A set of a snapshot's rows, at one bit for each row of the files that have any. Threads may add to it at once. */
final class MarkedRows {
    private final List<AddFile> files;
    private final IdentityHashMap<AddFile, BitSet> rows = new IdentityHashMap<>();
    private long count;

    MarkedRows(Snapshot snapshot) {
        files = snapshot.files();
    }

    /** Adds the rows with these identities, and returns whether none of them was there already. */
    synchronized boolean add(LongVector fileIndexes, LongVector rowIndexes) {
        long expected = count + rowIndexes.size();
        BitSet marks = null;
        for (int i = 0; i < rowIndexes.size(); i++) {
            if (marks == null || fileIndexes.get(i) != fileIndexes.get(i - 1)) {
                marks = rows.computeIfAbsent(files.get((int) fileIndexes.get(i)), _ -> new BitSet());
            }
            int row = Math.toIntExact(rowIndexes.get(i));
            count += marks.get(row) ? 0 : 1;
            marks.set(row);
        }
        return count == expected;
    }

    synchronized long count() {
        return count;
    }

    /** The files with a marked row, in the table's order. */
    synchronized List<AddFile> files() {
        return files.stream().filter(rows::containsKey).toList();
    }

    /** The marked rows of one of {@link #files()}. */
    synchronized BitSet of(AddFile file) {
        return requireNonNull(rows.get(file));
    }

    /** Whether a row is marked, in a scan of some of {@link #files()}. */
    synchronized Expression test(List<AddFile> scanned, Column file, Column row) {
        List<BitSet> marks = Lists.map(scanned, this::of);
        return new Call("marked", List.of(file, row), Primitive.BOOLEAN, arguments -> {
            LongVector fileIndexes = arguments.longs(0);
            LongVector rowIndexes = arguments.longs(1);
            long[] results = new long[arguments.size()];
            for (int i = 0; i < results.length; i++) {
                results[i] = marks.get((int) fileIndexes.get(i)).get((int) rowIndexes.get(i)) ? 1 : 0;
            }
            return LongVector.of(results);
        });
    }
}
