package dev.varve.internal.columnar.vector;

import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.FromVariant;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.Values;
import dev.varve.internal.variant.json.JsonPrinter;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantPath;
import java.time.ZoneId;
import org.jspecify.annotations.Nullable;

/** Variants in the Parquet Variant encoding: a slice of metadata and a slice of value for each row. */
public final class BinaryVariantVector extends VariantVector {
    private final BytesVector metadata;
    private final BytesVector values;

    /** The rows that are NULL in {@code values} are the NULL rows. Rows may share one slice of metadata. */
    public BinaryVariantVector(BytesVector metadata, BytesVector values) {
        super(values.size());
        this.metadata = metadata;
        this.values = values;
    }

    public BytesVector metadata() {
        return metadata;
    }

    public BytesVector values() {
        return values;
    }

    /** A view of a row that is not NULL. */
    public Variant get(int row) {
        return Variant.of(metadata.data(), metadata.start(row), values.data(), values.start(row));
    }

    @Override
    public Vector extract(VariantPath path, DataType type, CastOptions options) {
        BinaryVariantVector found = path.isRoot() ? this : find(path);
        return type == VARIANT ? found : FromVariant.cast(found, type, options, path);
    }

    /** The parts at a path, as slices of the same bytes. */
    private BinaryVariantVector find(VariantPath path) {
        int size = size();
        int[] starts = new int[size];
        int[] lengths = new int[size];
        boolean[] missing = new boolean[size];
        byte[] data = values.data();
        for (int row = 0; row < size; row++) {
            int found = isNull(row)
                    ? Values.MISSING
                    : Values.find(metadata.data(), metadata.start(row), data, values.start(row), path);
            missing[row] = found == Values.MISSING;
            if (!missing[row]) {
                starts[row] = found;
                lengths[row] = Values.byteLength(data, found);
            }
        }
        return new BinaryVariantVector(metadata, new BytesVector(size, data, starts, lengths, missing));
    }

    @Override
    public BytesVector toJson(ZoneId zone) {
        int size = size();
        int[] starts = new int[size];
        int[] lengths = new int[size];
        JsonPrinter printer = new JsonPrinter(zone);
        ByteBuilder out = new ByteBuilder();
        for (int row = 0; row < size; row++) {
            if (!isNull(row)) {
                starts[row] = out.length();
                printer.print(metadata.data(), metadata.start(row), values.data(), values.start(row), out);
                lengths[row] = out.length() - starts[row];
            }
        }
        return new BytesVector(size, out.array(), starts, lengths, nulls());
    }

    @Override
    public ArrayVector entries() {
        byte[] data = values.data();
        int[] firsts = new int[size()];
        int[] counts = new int[size()];
        int total = 0;
        for (int row = 0; row < size(); row++) {
            firsts[row] = total;
            if (!isNull(row) && Values.type(data, values.start(row)).isContainer()) {
                counts[row] = Values.size(data, values.start(row));
                total = Math.addExact(total, counts[row]);
            }
        }
        int[] owners = new int[total];
        int[] starts = new int[total];
        int[] lengths = new int[total];
        int[] keyStarts = new int[total];
        int[] keyLengths = new int[total];
        boolean[] keyless = new boolean[total];
        for (int row = 0; row < size(); row++) {
            int container = values.start(row);
            for (int i = 0, entry = firsts[row]; i < counts[row]; i++, entry++) {
                owners[entry] = row;
                starts[entry] = Values.child(data, container, i);
                lengths[entry] = Values.byteLength(data, starts[entry]);
                keyless[entry] = Values.isArray(data, container);
                if (!keyless[entry]) {
                    int id = Values.fieldId(data, container, i);
                    keyStarts[entry] = Metadata.keyStart(metadata.data(), metadata.start(row), id);
                    keyLengths[entry] = Metadata.keyLength(metadata.data(), metadata.start(row), id);
                }
            }
        }
        StructVector entries = StructVector.of(
                new BytesVector(total, metadata.data(), keyStarts, keyLengths, keyless),
                new BinaryVariantVector(metadata.take(owners), new BytesVector(total, data, starts, lengths, null)));
        return new ArrayVector(size(), firsts, counts, entries, null);
    }

    @Override
    public BinaryVariantVector binary() {
        return this;
    }

    @Override
    public BinaryVariantVector take(int[] rows) {
        return new BinaryVariantVector(metadata.take(rows), values.take(rows));
    }

    @Override
    public boolean isNull(int row) {
        return values.isNull(row);
    }

    @Override
    public boolean @Nullable [] nulls() {
        return values.nulls();
    }

    @Override
    public long retainedBytes() {
        return metadata.retainedBytes() + values.retainedBytes();
    }
}
