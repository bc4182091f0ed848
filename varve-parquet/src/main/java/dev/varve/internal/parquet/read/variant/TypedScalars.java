package dev.varve.internal.parquet.read.variant;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.Scalars;
import dev.varve.internal.variant.json.JsonText;
import dev.varve.variant.VariantType;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** The values of a typed column as variant scalars: in the binary encoding, or as JSON. */
final class TypedScalars {
    private final VariantType type;
    private final int scale;
    private final Vector entries;
    private final int @Nullable [] ids;
    private final int size;

    TypedScalars(VariantNode node, Vector values) {
        type = node.type;
        scale = requireNonNull(node.typed).annotation().scale();
        size = values.size();
        entries = values instanceof DictionaryVector encoded ? encoded.dictionary() : values;
        ids = values instanceof DictionaryVector encoded ? encoded.ids() : null;
    }

    void encode(int position, ByteBuilder out) {
        int entry = ids == null ? position : ids[position];
        if (entries instanceof BytesVector bytes) {
            switch (type) {
                case STRING -> Scalars.appendString(out, bytes.data(), bytes.start(entry), bytes.length(entry));
                case UUID -> Scalars.appendUuid(out, bytes.data(), bytes.start(entry));
                default -> Scalars.appendBinary(out, bytes.data(), bytes.start(entry), bytes.length(entry));
            }
        } else if (entries instanceof LongVector longs) {
            switch (type) {
                case LONG -> Scalars.appendLong(out, longs.get(entry));
                case BOOLEAN -> Scalars.appendBoolean(out, longs.get(entry) != 0);
                case DECIMAL -> Scalars.appendDecimal(out, longs.get(entry), scale);
                default -> Scalars.appendTemporal(out, type, longs.get(entry));
            }
        } else if (type == VariantType.FLOAT) {
            Scalars.appendFloat(out, (float) entries.asDoubles().get(entry));
        } else if (type == VariantType.DOUBLE) {
            Scalars.appendDouble(out, entries.asDoubles().get(entry));
        } else {
            Scalars.appendDecimal(out, entries.asDecimals().get(entry));
        }
    }

    /** Prints the common types directly. Returns false, having printed nothing, for the others. */
    boolean print(int position, ByteBuilder out) {
        int entry = ids == null ? position : ids[position];
        if (type == VariantType.STRING) {
            BytesVector bytes = (BytesVector) entries;
            JsonText.appendString(out, bytes.data(), bytes.start(entry), bytes.length(entry));
        } else if (type == VariantType.LONG) {
            JsonText.appendLong(out, ((LongVector) entries).get(entry));
        } else if (type == VariantType.DECIMAL && entries instanceof LongVector unscaled) {
            JsonText.appendDecimal(out, unscaled.get(entry), scale);
        } else {
            return false;
        }
        return true;
    }

    /** Encodes each entry of a small dictionary once, however often it is used. */
    void addTo(PathSink sink) {
        if (sink.ignoresValuesOf(type)) {
            sink.addCount(type, size);
            return;
        }
        int[] times = null;
        if (ids != null && entries.size() <= size) {
            times = new int[entries.size()];
            for (int i = 0; i < size; i++) {
                times[ids[i]]++;
            }
        }
        ByteBuilder value = new ByteBuilder();
        for (int i = 0; i < size; i++) {
            int count = 1;
            if (ids != null && times != null) {
                count = times[ids[i]];
                times[ids[i]] = 0;
            }
            if (count > 0) {
                value.clear();
                encode(i, value);
                sink.addScalar(value.array(), count);
            }
        }
    }

    BinaryVariantVector toVariants() {
        VariantVectorBuilder variants = new VariantVectorBuilder(size);
        byte[] metadata = Metadata.empty();
        ByteBuilder value = new ByteBuilder();
        for (int i = 0; i < size; i++) {
            if (entries.isNull(ids == null ? i : ids[i])) {
                variants.appendNull();
            } else {
                value.clear();
                encode(i, value);
                variants.append(metadata, 0, metadata.length, value.array(), 0, value.length());
            }
        }
        return variants.build();
    }
}
