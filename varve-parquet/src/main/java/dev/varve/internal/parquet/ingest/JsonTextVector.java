package dev.varve.internal.parquet.ingest;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.FromVariant;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.json.JsonException;
import dev.varve.internal.variant.json.JsonParser;
import dev.varve.internal.variant.json.JsonText;
import dev.varve.internal.variant.json.JsonTokenizer;
import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import org.jspecify.annotations.Nullable;

/**
 * Variants that are still JSON text. The Parquet writer shreds them straight from it; anything else parses them first.
 * A row that is not valid JSON fails only when one of the two reaches it.
 */
public final class JsonTextVector extends VariantVector {
    /** The part of a file that the text is. */
    interface Origin {
        /** Words the error for a bad record, which lies between two indexes of the text's array. */
        VarveException explain(VarveException failure, int start, int end);

        /** Lets the text's array be overwritten. */
        void release();
    }

    private static final double MOST_PASSES = 3;

    private final BytesVector source;
    private final @Nullable Origin origin;
    private @Nullable BinaryVariantVector binary;
    /** How many times over the text has been read in search of paths. */
    private double passes;

    /** Whether another vector has the same text, which must then stay as it is. */
    private boolean isShared;

    private boolean isReleased;

    /** {@code parse_json} of each string, put off. */
    public JsonTextVector(BytesVector text) {
        this(text, null);
    }

    JsonTextVector(BytesVector text, @Nullable Origin origin) {
        super(text.size());
        this.source = text;
        this.origin = origin;
    }

    public BytesVector text() {
        if (isReleased) {
            throw new IllegalStateException("The text of these records has been overwritten.");
        }
        return source;
    }

    /** Says that the rows have been written and will not be read again, so that their memory can take the next ones. */
    public void release() {
        if (origin != null && !isShared && !isReleased) {
            isReleased = true;
            origin.release();
        }
    }

    /** Files may hold NaN and Infinity; the argument of {@code parse_json} may not. */
    public boolean allowsNonFinite() {
        return origin != null;
    }

    /** The error for the user, given what parsing a row threw. */
    public VarveException explain(VarveException failure, int row) {
        return origin == null ? failure : origin.explain(failure, source.start(row), source.end(row));
    }

    @Override
    public BinaryVariantVector binary() {
        if (binary == null) {
            BytesVector text = text();
            JsonParser parser = new JsonParser(allowsNonFinite(), false);
            VariantVectorBuilder rows = new VariantVectorBuilder(size());
            for (int row = 0; row < size(); row++) {
                if (text.isNull(row)) {
                    rows.appendNull();
                    continue;
                }
                try {
                    rows.append(parser.parse(text.data(), text.start(row), text.length(row)));
                } catch (VarveException e) {
                    throw explain(e, row);
                }
            }
            binary = rows.build();
        }
        return binary;
    }

    /**
     * Reads each row only as far as the path, and builds only what is there. What follows is checked when the row is
     * written. Once many or late paths have cost about as much as parsing everything would, it does that.
     */
    @Override
    public Vector extract(VariantPath path, DataType type, CastOptions options) {
        if (binary == null && !path.isRoot() && passes < MOST_PASSES) {
            try {
                BinaryVariantVector parts = find(path);
                return type == Primitive.VARIANT ? parts : FromVariant.cast(parts, type, options, path);
            } catch (JsonException explainedBelow) {
                // Parsing the whole row says where it is bad.
            }
        }
        return binary().extract(path, type, options);
    }

    private BinaryVariantVector find(VariantPath path) {
        BytesVector text = text();
        JsonTokenizer tokens = new JsonTokenizer(allowsNonFinite());
        JsonParser parser = new JsonParser(allowsNonFinite(), false);
        VariantVectorBuilder parts = new VariantVectorBuilder(size());
        long read = 0;
        long total = 1;
        for (int row = 0; row < size(); row++) {
            boolean isFound = !text.isNull(row);
            if (isFound) {
                tokens.reset(text.data(), text.start(row), text.length(row));
                for (int step = 0; isFound && step < path.size(); step++) {
                    isFound = enter(tokens, path.step(step), text.end(row));
                }
                read += tokens.position() - text.start(row);
                total += text.length(row);
            }
            if (isFound) {
                parts.append(parser.parseFirst(text.data(), tokens.position(), text.end(row) - tokens.position()));
            } else {
                parts.appendNull();
            }
        }
        passes += (double) read / (double) total;
        return parts.build();
    }

    /** Moves to just before the value at the step, or returns false if there is none. */
    private boolean enter(JsonTokenizer tokens, VariantPath.Step step, int end) {
        VariantType type = tokens.next();
        if (step instanceof VariantPath.Key key) {
            for (boolean more = type == VariantType.OBJECT && tokens.firstField(); more; more = tokens.nextField()) {
                tokens.readKey();
                if (tokens.textEquals(key.utf8())) {
                    return true;
                }
                skipValue(tokens, end);
            }
            return false;
        }
        boolean more = type == VariantType.ARRAY && tokens.firstElement();
        for (int left = ((VariantPath.Index) step).index(); more && left > 0; left--) {
            skipValue(tokens, end);
            more = tokens.nextElement();
        }
        return more;
    }

    /** Only matches quotes and brackets, which is twice as quick as reading the value. */
    private void skipValue(JsonTokenizer tokens, int end) {
        int start = JsonText.skipWhiteSpace(source.data(), tokens.position(), end);
        int after = start == end ? end : RecordScanner.valueEnd(source.data(), start, end);
        int next = after == RecordScanner.INCOMPLETE ? end : after;
        tokens.reset(source.data(), next, end - next);
    }

    @Override
    public VariantVector take(int[] rows) {
        if (binary != null) {
            return binary.take(rows);
        }
        JsonTextVector taken = new JsonTextVector(text().take(rows), origin);
        isShared = true;
        taken.isShared = true;
        return taken;
    }

    @Override
    public boolean isNull(int row) {
        return source.isNull(row);
    }

    @Override
    public boolean @Nullable [] nulls() {
        return source.nulls();
    }

    @Override
    public long retainedBytes() {
        return source.retainedBytes() + (binary == null ? 0 : binary.retainedBytes());
    }
}
