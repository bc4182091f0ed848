package dev.varve.internal.parquet.shred;

import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.ingest.JsonTextVector;
import dev.varve.internal.variant.ValueCursor;
import dev.varve.internal.variant.VariantCursor;
import dev.varve.internal.variant.VariantErrors;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.internal.variant.json.JsonException;
import dev.varve.internal.variant.json.JsonTokenizer;
import org.jspecify.annotations.Nullable;

/** Opens a cursor on each row of a vector of variants: on its JSON text where it still has that, else on its bytes. */
final class VariantRows {
    private final @Nullable JsonTextVector json;
    private final BytesVector values;
    private final BytesVector metadata;
    private final JsonTokenizer tokenizer;
    private @Nullable VariantCursor binaryCursor;

    VariantRows(Vector vector) {
        VariantVector variants = vector.asVariants();
        if (variants instanceof JsonTextVector text && !hasHugeRow(text.text())) {
            json = text;
            values = text.text();
            metadata = values;
        } else {
            json = null;
            values = variants.binary().values();
            metadata = variants.binary().metadata();
            binaryCursor = new VariantCursor();
        }
        tokenizer = new JsonTokenizer(json != null && json.allowsNonFinite());
    }

    private static boolean hasHugeRow(BytesVector text) {
        for (int row = 0; row < text.size() && text.data().length > VariantFormat.MAX_SAFE_JSON_BYTES; row++) {
            if (text.length(row) > VariantFormat.MAX_SAFE_JSON_BYTES) {
                return true;
            }
        }
        return false;
    }

    int size() {
        return values.size();
    }

    boolean isNull(int row) {
        return values.isNull(row);
    }

    int length(int row) {
        return values.length(row);
    }

    ValueCursor open(int row) {
        if (binaryCursor != null) {
            binaryCursor.reset(metadata.data(), metadata.start(row), values.data(), values.start(row));
            return binaryCursor;
        }
        tokenizer.reset(values.data(), values.start(row), values.length(row));
        return tokenizer;
    }

    /** Checks that the row held nothing after the value that was read. */
    void finishRow() {
        if (json != null) {
            tokenizer.expectEnd();
        }
    }

    /** The error for the user, given what reading a row threw. */
    RuntimeException explain(RuntimeException failure, int row) {
        if (json != null) {
            return failure instanceof JsonException malformed ? json.explain(malformed, row) : failure;
        }
        return failure instanceof IndexOutOfBoundsException ? VariantErrors.truncated() : failure;
    }
}
