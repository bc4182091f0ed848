package dev.varve.internal.parquet.ingest;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.variant.json.JsonParser;
import org.jspecify.annotations.Nullable;

/**
 * Variants that are still JSON text. The Parquet writer shreds them straight from it; anything else parses them first.
 * A row that is not valid JSON fails only when one of the two reaches it.
 */
public final class JsonTextVector extends VariantVector {
    /** Words the error for a bad record, which lies between two indexes of the text's array. */
    interface Origin {
        VarveException explain(VarveException failure, int start, int end);
    }

    private final BytesVector text;
    private final @Nullable Origin origin;
    private @Nullable BinaryVariantVector binary;

    /** {@code parse_json} of each string, put off. */
    public JsonTextVector(BytesVector text) {
        this(text, null);
    }

    JsonTextVector(BytesVector text, @Nullable Origin origin) {
        super(text.size());
        this.text = text;
        this.origin = origin;
    }

    public BytesVector text() {
        return text;
    }

    /** Files may hold NaN and Infinity; the argument of {@code parse_json} may not. */
    public boolean allowsNonFinite() {
        return origin != null;
    }

    /** The error for the user, given what parsing a row threw. */
    public VarveException explain(VarveException failure, int row) {
        return origin == null ? failure : origin.explain(failure, text.start(row), text.end(row));
    }

    @Override
    public BinaryVariantVector binary() {
        if (binary == null) {
            JsonParser parser = new JsonParser(allowsNonFinite(), false);
            ParsedRows rows = new ParsedRows(size());
            for (int row = 0; row < size(); row++) {
                if (text.isNull(row)) {
                    rows.appendNull();
                    continue;
                }
                try {
                    parser.parse(text.data(), text.start(row), text.length(row), rows.metadata, rows.value);
                } catch (VarveException e) {
                    throw explain(e, row);
                }
                rows.endRow();
            }
            binary = rows.build();
        }
        return binary;
    }

    @Override
    public VariantVector take(int[] rows) {
        return binary != null ? binary.take(rows) : new JsonTextVector(text.take(rows), origin);
    }

    @Override
    public boolean isNull(int row) {
        return text.isNull(row);
    }

    @Override
    public boolean @Nullable [] nulls() {
        return text.nulls();
    }

    @Override
    public long retainedBytes() {
        return text.retainedBytes() + (binary == null ? 0 : binary.retainedBytes());
    }
}
