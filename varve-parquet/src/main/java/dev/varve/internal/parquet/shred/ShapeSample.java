package dev.varve.internal.parquet.shred;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.ValueCursor;
import dev.varve.variant.VariantType;
import java.util.List;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/** The paths and types in some rows of a variant column, in bounded memory. */
public final class ShapeSample {
    private static final int MAX_PATHS = 20_000;
    private static final int MAX_KEY_BYTES = 256;
    private static final double NOW_COMMON = 0.25;
    private static final double ONCE_RARE = 0.02;

    private final PathSample root = new PathSample("");
    private final ByteBuilder previousString = new ByteBuilder();
    private int pathCount;

    /** Takes in rows spread over the whole vector, of about {@code maxBytes} in all. */
    public void add(Vector variants, long maxBytes) {
        VariantRows rows = new VariantRows(variants);
        long totalBytes = 0;
        for (int row = 0; row < rows.size(); row++) {
            totalBytes += rows.length(row);
        }
        // Chosen at random, since a fixed stride could fall in step with the kinds of row.
        SplittableRandom random = new SplittableRandom(0);
        for (int row = 0; row < rows.size(); row++) {
            if (!rows.isNull(row) && (root.count == 0 || random.nextDouble() * totalBytes <= maxBytes)) {
                try {
                    previousString.clear();
                    root.add(rows.open(row), root.count, 0, this);
                } catch (VarveException | IndexOutOfBoundsException _) {
                    // Shredding will meet this row too, and report it unless an earlier one is bad.
                    return;
                }
            }
        }
    }

    /** The length of the prefix that the cursor's string shares with the last one in its row. */
    int sharedWithPreviousString(ValueCursor cursor) {
        int previousLength = previousString.length();
        int length = Math.min(cursor.textLength(), MAX_KEY_BYTES);
        previousString.append(cursor.text(), cursor.textStart(), length);
        int shared = Bytes.commonPrefix(previousString.array(), 0, previousLength, Math.min(previousLength, length));
        previousString.clear();
        previousString.append(cursor.text(), cursor.textStart(), length);
        return shared;
    }

    boolean admitPath(int keyBytes) {
        return keyBytes <= MAX_KEY_BYTES && pathCount++ < MAX_PATHS;
    }

    public Shredding plan(ShreddingOptions options) {
        return options.enabled() ? new ShreddingPlanner(options).plan(root) : Shredding.NONE;
    }

    /** The number of fields that inference gives columns. */
    public int columnCount(ShreddingOptions options) {
        return new ShreddingPlanner(options).chooseFields(root);
    }

    /** Whether a path, with its type, is common in this sample and was rare in the earlier one. */
    public boolean hasDriftedFrom(ShapeSample earlier) {
        return hasDrifted(root, earlier.root, earlier.root.count);
    }

    private boolean hasDrifted(PathSample now, @Nullable PathSample before, int rowsBefore) {
        VariantType type = now.commonType();
        if (type == VariantType.NULL || now.count(type) <= NOW_COMMON * root.count) {
            return false;
        } else if (before == null || before.count(type) <= ONCE_RARE * rowsBefore) {
            return true;
        } else if (type == VariantType.ARRAY) {
            return now.element != null && hasDrifted(now.element, before.element, rowsBefore);
        }
        for (PathSample field : before.overflowed ? List.<PathSample>of() : now.fields) {
            if (hasDrifted(field, before.field(field.key), rowsBefore)) {
                return true;
            }
        }
        return false;
    }
}
