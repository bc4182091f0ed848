package dev.varve.internal.sql.runtime;

import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.internal.columnar.build.DecimalBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.ByteBuilder;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Batches as bytes in a spill file: each vector's NULL flags, then its arrays as they are in memory. */
final class BatchCodec {
    private BatchCodec() {}

    static void write(Batch batch, ByteBuilder out) {
        out.appendInt(batch.size());
        for (int i = 0; i < batch.columnCount(); i++) {
            write(batch.column(i).flat(), out);
        }
    }

    private static void write(Vector vector, ByteBuilder out) {
        if (vector instanceof VariantVector variants) {
            write(variants.binary().metadata(), out);
            write(variants.binary().values(), out);
            return;
        }
        int size = vector.size();
        boolean[] nulls = vector.nulls();
        out.appendByte(nulls == null ? 0 : 1);
        for (int row = 0; nulls != null && row < size; row++) {
            out.appendByte(nulls[row] ? 1 : 0);
        }
        switch (vector) {
            case LongVector longs ->
                window(out, Long.BYTES * size).asLongBuffer().put(longs.values(), 0, size);
            case DoubleVector doubles ->
                window(out, Double.BYTES * size).asDoubleBuffer().put(doubles.values(), 0, size);
            case BytesVector bytes -> writeBytes(bytes, out);
            case StructVector structs -> {
                for (int i = 0; i < structs.fieldCount(); i++) {
                    write(structs.field(i).flat(), out);
                }
            }
            case ArrayVector arrays -> {
                for (int row = 0; row < size; row++) {
                    out.appendInt(arrays.length(row));
                }
                write(arrays.compact().elements().flat(), out);
            }
            default -> {
                for (int row = 0; row < size; row++) {
                    byte[] unscaled = vector.isNull(row)
                            ? new byte[1]
                            : vector.asDecimals().get(row).unscaledValue().toByteArray();
                    out.appendByte(unscaled.length);
                    out.append(unscaled);
                }
            }
        }
    }

    private static void writeBytes(BytesVector bytes, ByteBuilder out) {
        for (int row = 0; row < bytes.size(); row++) {
            out.appendInt(bytes.isNull(row) ? 0 : bytes.length(row));
        }
        for (int row = 0; row < bytes.size(); row++) {
            out.append(bytes.data(), bytes.start(row), bytes.isNull(row) ? 0 : bytes.length(row));
        }
    }

    private static ByteBuffer window(ByteBuilder out, int length) {
        ByteBuffer window =
                ByteBuffer.wrap(out.reserve(length), out.length(), length).order(ByteOrder.LITTLE_ENDIAN);
        out.setLength(out.length() + length);
        return window;
    }

    static Batch read(byte[] bytes, List<DataType> types) {
        ByteBuffer in = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        int size = in.getInt();
        return new Batch(size, readAll(in, types, size));
    }

    private static Vector[] readAll(ByteBuffer in, List<DataType> types, int size) {
        Vector[] vectors = new Vector[types.size()];
        for (int i = 0; i < vectors.length; i++) {
            vectors[i] = read(in, types.get(i), size);
        }
        return vectors;
    }

    private static Vector read(ByteBuffer in, DataType type, int size) {
        boolean[] nulls = type == VARIANT || in.get() == 0 ? null : new boolean[size];
        for (int row = 0; nulls != null && row < size; row++) {
            nulls[row] = in.get() != 0;
        }
        return switch (type.storage()) {
            case VARIANT ->
                new BinaryVariantVector(
                        read(in, BINARY, size).asBytes(), read(in, BINARY, size).asBytes());
            case STRUCT -> new StructVector(size, readAll(in, type.children(), size), nulls);
            case LONG -> {
                long[] values = new long[size];
                advance(in, Long.BYTES * size).asLongBuffer().get(values);
                yield new LongVector(size, values, nulls);
            }
            case DOUBLE -> {
                double[] values = new double[size];
                advance(in, Double.BYTES * size).asDoubleBuffer().get(values);
                yield new DoubleVector(size, values, nulls);
            }
            case DECIMAL -> {
                int scale = ((DecimalType) type).scale();
                DecimalBuilder values = new DecimalBuilder(scale, size);
                for (int row = 0; row < size; row++) {
                    byte[] unscaled = new byte[in.get()];
                    in.get(unscaled);
                    values.append(new BigDecimal(new BigInteger(unscaled), scale));
                }
                yield values.build().withNulls(nulls);
            }

            case BYTES, ARRAY -> readRanges(in, type, size, nulls);
        };
    }

    @SuppressWarnings("ByteBufferBackingArray") // It wraps a whole array.
    private static Vector readRanges(ByteBuffer in, DataType type, int size, boolean @Nullable [] nulls) {
        int[] lengths = new int[size];
        advance(in, Integer.BYTES * size).asIntBuffer().get(lengths);
        int[] starts = new int[size];
        int end = type.isNested() ? 0 : in.position();
        for (int row = 0; row < size; row++) {
            starts[row] = end;
            end += lengths[row];
        }
        return type.isNested()
                ? new ArrayVector(size, starts, lengths, read(in, Values.elementOf(type), end), nulls)
                : new BytesVector(size, in.position(end).array(), starts, lengths, nulls);
    }

    private static ByteBuffer advance(ByteBuffer in, int length) {
        ByteBuffer window = in.slice(in.position(), length).order(ByteOrder.LITTLE_ENDIAN);
        in.position(in.position() + length);
        return window;
    }
}
