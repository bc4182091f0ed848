package dev.varve.internal.columnar.vector;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.variant.VariantPath;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Variants from several vectors, as CASE gives them, or the fields of objects. Each part answers for its own rows. */
public final class MixedVariantVector extends VariantVector {
    private final Mixture rows;
    private @Nullable BinaryVariantVector binary;

    /** The parts are not lazy. */
    public MixedVariantVector(Mixture rows) {
        super(rows.size());
        this.rows = rows;
    }

    @Override
    public BinaryVariantVector binary() {
        if (binary == null) {
            binary = rows.map(part -> part, pieces -> VectorBuilder.concatenate(Primitive.VARIANT, pieces))
                    .asVariants()
                    .binary();
        }
        return binary;
    }

    @Override
    public VariantVector take(int[] chosen) {
        return binary != null ? binary.take(chosen) : new MixedVariantVector(rows.take(chosen));
    }

    @Override
    public VariantVector masked(boolean[] nulls) {
        List<Vector> parts = new ArrayList<>(rows.parts());
        parts.add(VectorBuilder.nulls(Primitive.VARIANT, 1));
        Mixture masked =
                new Mixture(parts, rows.partOfRow().clone(), rows.rowInPart().clone());
        for (int row : Rows.where(nulls, size(), true)) {
            masked.partOfRow()[row] = parts.size() - 1;
            masked.rowInPart()[row] = 0;
        }
        return new MixedVariantVector(masked);
    }

    @Override
    public boolean isNull(int row) {
        return rows.parts().get(rows.partOfRow()[row]).isNull(rows.rowInPart()[row]);
    }

    @Override
    public boolean @Nullable [] nulls() {
        return nullsOfRows();
    }

    @Override
    public Vector byLayout(DataType type, Function<VariantVector, Vector> function) {
        return rows.map(type, part -> part.asVariants().byLayout(type, function));
    }

    @Override
    public Vector extract(VariantPath path, DataType type, CastOptions options) {
        return byLayout(type, part -> part.extract(path, type, options));
    }

    @Override
    public LongVector areVariantNull() {
        return byLayout(Primitive.BOOLEAN, VariantVector::areVariantNull).asLongs();
    }

    @Override
    public BytesVector toJson(ZoneId zone) {
        return byLayout(Primitive.STRING, part -> part.toJson(zone)).asBytes();
    }

    @Override
    public ArrayVector entries() {
        return byLayout(ENTRIES, VariantVector::entries).asArrays();
    }

    @Override
    public long retainedBytes() {
        long bytes = 8L * size() + (binary == null ? 0 : binary.retainedBytes());
        for (Vector part : rows.parts()) {
            bytes += part.retainedBytes();
        }
        return bytes;
    }
}
