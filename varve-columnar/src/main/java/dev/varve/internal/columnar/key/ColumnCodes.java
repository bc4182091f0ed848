package dev.varve.internal.columnar.key;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers the distinct values of one column of any type, looking each dictionary entry up only once. */
final class ColumnCodes {
    private final DataType type;
    private final Interner interner;

    /** The first value seen for each code, where the key form cannot be turned back. */
    private final @Nullable VectorBuilder examples;

    private @Nullable Vector dictionary;
    private long rowsOfDictionary;

    /** For each entry of the dictionary, its code plus one; zero until a row uses the entry. */
    private int[] entryCodes = Rows.NONE;

    /** Used again for each batch, so that it stays in the cache. */
    private int[] codes = Rows.NONE;

    ColumnCodes(DataType type, int expectedSize) {
        this.type = type;
        interner = Interner.of(type, expectedSize);
        examples = switch (type.storage()) {
            case LONG, DOUBLE, BYTES -> null;
            default -> VectorBuilder.of(type, 16);
        };
    }

    /** The code of each row, at the start of an array that the next call reuses. */
    @SuppressWarnings("ReferenceEquality") // Ids mean the same only in the very same dictionary.
    int[] codes(Vector column) {
        if (codes.length < column.size()) {
            codes = new int[Math.max(column.size(), Math.min(2 * codes.length, Batch.TARGET_ROWS))];
        }
        if (!(column instanceof DictionaryVector encoded)) {
            return intern(column, codes);
        }
        if (encoded.isConstant() && column.size() > 0) {
            Arrays.fill(codes, 0, column.size(), intern(encoded.dictionary(), codes)[0]);
            return codes;
        }
        if (encoded.dictionary() != dictionary) {
            dictionary = encoded.dictionary();
            entryCodes = Rows.NONE;
            rowsOfDictionary = 0;
        }
        if (entryCodes.length == 0) {
            rowsOfDictionary += column.size();
            if (dictionary.size() > 8 * rowsOfDictionary) {
                return intern(column, codes); // Too few rows so far to repay a table of all the entries.
            }
            entryCodes = new int[dictionary.size()];
        }
        if (!translate(encoded.ids(), column.size())) {
            internEntries(encoded, codes);
            translate(encoded.ids(), column.size());
        }
        return codes;
    }

    /** Returns whether every entry had a code. */
    private boolean translate(int[] ids, int size) {
        int[] known = entryCodes;
        int signs = 0;
        for (int row = 0; row < size; row++) {
            int code = known[ids[row]] - 1;
            codes[row] = code;
            signs |= code;
        }
        return signs >= 0;
    }

    private void internEntries(DictionaryVector encoded, int[] scratch) {
        int[] ids = encoded.ids();
        int count = 0;
        for (int row = 0; row < encoded.size(); row++) {
            // Without a branch, which half the rows of a large dictionary would mispredict.
            int id = ids[row];
            int known = entryCodes[id];
            scratch[count] = id;
            count += known == 0 ? 1 : 0;
            entryCodes[id] = known == 0 ? -1 : known;
        }
        int[] entries = Arrays.copyOf(scratch, count);
        int[] found = intern(encoded.dictionary().take(entries), scratch);
        for (int i = 0; i < count; i++) {
            entryCodes[entries[i]] = found[i] + 1;
        }
    }

    private int[] intern(Vector column, int[] found) {
        Vector flat = column.flat();
        interner.intern(Keys.of(flat, type), found);
        for (int row = 0; examples != null && row < flat.size(); row++) {
            if (found[row] == examples.size()) {
                examples.append(flat, row);
            }
        }
        return found;
    }

    int size() {
        return interner.size();
    }

    int[] hashes() {
        return interner.hashes();
    }

    /** The values, by code. */
    Vector values() {
        if (type.storage() != Storage.DOUBLE) {
            return examples == null ? interner.values() : examples.build();
        }
        return Keys.toDoubles(interner.values().asLongs());
    }

    long retainedBytes() {
        return interner.retainedBytes() + (examples == null ? 0 : examples.retainedBytes());
    }
}
