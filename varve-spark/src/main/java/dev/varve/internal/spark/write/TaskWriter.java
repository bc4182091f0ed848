package dev.varve.internal.spark.write;

import dev.varve.internal.columnar.build.ArrayBuilder;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.build.DoubleBuilder;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.delta.data.DataWriter;
import dev.varve.internal.delta.data.PartitionSink;
import dev.varve.internal.delta.log.TableMetadata;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.cluster.Shipment;
import java.util.function.Consumer;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.SpecializedGetters;
import org.apache.spark.sql.catalyst.util.ArrayData;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.connector.write.WriterCommitMessage;
import org.apache.spark.unsafe.types.VariantVal;

/**
 * One attempt at one task. Its files have names of their own and count only once the driver commits them, and Spark
 * hands the driver one attempt's files for each task. So a failed, retried or speculative attempt adds no rows.
 */
final class TaskWriter implements org.apache.spark.sql.connector.write.DataWriter<InternalRow> {
    private static final long MAX_BATCH_BYTES = 16 << 20;
    private static final int ROWS_BETWEEN_SIZE_CHECKS = 16;

    private final TableMetadata table;
    private final DataWriter writer;
    private final PartitionSink sink;
    private StructBuilder rows;

    record Written(Shipment files) implements WriterCommitMessage {}

    TaskWriter(Destination destination) {
        Place place = destination.place();
        table = destination.table().metadata();
        writer = new DataWriter(place.storage(), place.path(), table, destination.shreds(), destination.tag());
        sink = writer.openSink();
        rows = newRows();
    }

    private StructBuilder newRows() {
        return new StructBuilder(table.schema().children(), Batch.TARGET_ROWS);
    }

    @Override
    public void write(InternalRow row) {
        appendFields(row, table.schema(), rows);
        if (rows.size() == Batch.TARGET_ROWS
                || (rows.size() % ROWS_BETWEEN_SIZE_CHECKS == 0 && rows.retainedBytes() > MAX_BATCH_BYTES)) {
            write(rows.buildRows());
            rows = newRows();
        }
    }

    void write(Batch batch) {
        if (batch.size() > 0) {
            sink.accept(batch);
        }
    }

    private static void appendFields(InternalRow row, StructType type, StructBuilder structs) {
        for (int i = 0; i < type.size(); i++) {
            append(row, i, type.field(i).type(), structs.field(i));
        }
        structs.endStruct();
    }

    private static void append(SpecializedGetters from, int at, DataType type, VectorBuilder to) {
        if (from.isNullAt(at)) {
            to.appendNull();
            return;
        }
        switch (type) {
            case Primitive primitive -> appendPrimitive(from, at, primitive, to);
            case DecimalType decimal ->
                Values.append(
                        to,
                        from.getDecimal(at, decimal.precision(), decimal.scale())
                                .toJavaBigDecimal(),
                        decimal);
            case StructType struct -> appendFields(from.getStruct(at, struct.size()), struct, (StructBuilder) to);
            case MapType map -> {
                MapData entries = from.getMap(at);
                StructBuilder pairs = (StructBuilder) ((ArrayBuilder) to).elements();
                for (int i = 0; i < entries.numElements(); i++) {
                    append(entries.keyArray(), i, map.key(), pairs.field(0));
                    append(entries.valueArray(), i, map.value(), pairs.field(1));
                    pairs.endStruct();
                }
                ((ArrayBuilder) to).endArray();
            }
            case ArrayType array -> {
                ArrayData elements = from.getArray(at);
                for (int i = 0; i < elements.numElements(); i++) {
                    append(elements, i, array.element(), ((ArrayBuilder) to).elements());
                }
                ((ArrayBuilder) to).endArray();
            }
            case IntervalType _ -> throw new IllegalArgumentException("A table holds no intervals");
        }
    }

    private static void appendPrimitive(SpecializedGetters from, int at, Primitive type, VectorBuilder to) {
        switch (type) {
            case VOID -> to.appendNull();
            case BOOLEAN -> ((LongBuilder) to).appendBoolean(from.getBoolean(at));
            case TINYINT -> ((LongBuilder) to).append(from.getByte(at));
            case SMALLINT -> ((LongBuilder) to).append(from.getShort(at));
            case INT, DATE -> ((LongBuilder) to).append(from.getInt(at));
            case BIGINT, TIMESTAMP, TIMESTAMP_NTZ -> ((LongBuilder) to).append(from.getLong(at));
            case FLOAT -> ((DoubleBuilder) to).append(from.getFloat(at));
            case DOUBLE -> ((DoubleBuilder) to).append(from.getDouble(at));
            case STRING -> ((BytesBuilder) to).append(from.getUTF8String(at).getBytes());
            case BINARY -> ((BytesBuilder) to).append(from.getBinary(at));
            case VARIANT -> {
                VariantVal variant = from.getVariant(at);
                byte[] metadata = variant.getMetadata();
                byte[] value = variant.getValue();
                ((VariantVectorBuilder) to).append(metadata, 0, metadata.length, value, 0, value.length);
            }
        }
    }

    @Override
    public Written commit() {
        write(rows.buildRows());
        return new Written(Shipment.of(writer.finish(sink), table));
    }

    @Override
    public void abort() {
        sink.close();
        writer.discard();
    }

    @Override
    public void close() {
        sink.close();
    }

    /** Runs a whole task, for a job that Spark's SQL writer does not drive. */
    Written run(Consumer<TaskWriter> work) {
        boolean done = false;
        try {
            work.accept(this);
            Written written = commit();
            done = true;
            return written;
        } finally {
            if (!done) {
                abort();
            }
        }
    }
}
