package dev.varve.internal.columnar.vector;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.variant.Values;
import dev.varve.variant.VariantPath;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A column of variants. {@link BinaryVariantVector} defines every answer; a subclass that knows a better layout, such
 * as shredded columns, overrides what it can do faster. A NULL row is SQL NULL, which is not the variant null.
 */
public abstract class VariantVector extends Vector {
    /** The type of {@link #entries}. */
    public static final ArrayType ENTRIES =
            new ArrayType(StructType.of(new Field("key", Primitive.STRING), new Field("value", Primitive.VARIANT)));

    protected VariantVector(int size) {
        super(size);
    }

    /** The same values in the binary encoding. An implementation should remember the result. */
    public abstract BinaryVariantVector binary();

    @Override
    public abstract VariantVector take(int[] rows);

    @Override
    public boolean isNull(int row) {
        return binary().isNull(row);
    }

    @Override
    public boolean @Nullable [] nulls() {
        return binary().nulls();
    }

    /** {@link #nulls}, for a vector that answers {@link #isNull} itself. */
    protected final boolean @Nullable [] nullsOfRows() {
        boolean[] nulls = new boolean[size()];
        boolean any = false;
        for (int row = 0; row < nulls.length; row++) {
            nulls[row] = isNull(row);
            any |= nulls[row];
        }
        return any ? nulls : null;
    }

    /** The same, with the flagged rows NULL as well. */
    public VariantVector masked(boolean[] nulls) {
        BinaryVariantVector variants = binary();
        return new BinaryVariantVector(
                variants.metadata(), variants.values().withNulls(Nulls.union(variants.nulls(), nulls, size())));
    }

    /** A function of each row, computed for the rows of one layout at a time. */
    public Vector byLayout(DataType type, Function<VariantVector, Vector> function) {
        return function.apply(this);
    }

    /** {@code variant_get}: NULL where the path is missing, else what is there cast to {@code type}. */
    public Vector extract(VariantPath path, DataType type, CastOptions options) {
        return binary().extract(path, type, options);
    }

    /** {@code is_variant_null}: whether each row is the JSON null, which a NULL row is not. */
    public LongVector areVariantNull() {
        BytesVector values = binary().values();
        long[] results = new long[size()];
        for (int row = 0; row < results.length; row++) {
            results[row] = !values.isNull(row) && Values.isNull(values.data(), values.start(row)) ? 1 : 0;
        }
        return LongVector.of(results);
    }

    /**
     * Flags rows that are known, without being read, to be scalars that all have one schema; null if none are. Other
     * rows may have it too.
     */
    public boolean @Nullable [] alikeScalars() {
        return null;
    }

    public BytesVector toJson(ZoneId zone) {
        return binary().toJson(zone);
    }

    /**
     * What {@code variant_explode} lists: for each row an array of (key STRING, value VARIANT) structs. The key is
     * NULL for the elements of an array, and anything but an object or array has no entries.
     */
    public ArrayVector entries() {
        return binary().entries();
    }
}
