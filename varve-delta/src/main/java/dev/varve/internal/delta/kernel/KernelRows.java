package dev.varve.internal.delta.kernel;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.cast.ToVariant;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.log.DeltaField;
import dev.varve.internal.delta.log.Json;
import dev.varve.internal.delta.log.RemoveFile;
import dev.varve.internal.parquet.write.ParquetWriter;
import dev.varve.internal.parquet.write.WriteOptions;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import io.delta.kernel.data.ColumnVector;
import io.delta.kernel.data.FilteredColumnarBatch;
import io.delta.kernel.data.Row;
import io.delta.kernel.internal.actions.SingleAction;
import io.delta.kernel.internal.data.StructRow;
import io.delta.kernel.internal.util.VectorUtils;
import io.delta.kernel.utils.CloseableIterator;
import java.io.IOException;
import java.io.OutputStream;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Moves actions between Kernel's rows and Varve's vectors, JSON and Parquet. */
final class KernelRows {
    private static final CastOptions STRICT = new CastOptions(true, ZoneOffset.UTC);

    /** Kernel passes the same few schemas again and again, once for each commit that it reads. */
    private static final Map<io.delta.kernel.types.StructType, StructType> TYPES = new ConcurrentHashMap<>();

    private KernelRows() {}

    static StructType typeOf(io.delta.kernel.types.StructType schema) {
        return TYPES.computeIfAbsent(schema, key ->
                (StructType) DeltaField.parseSchema(key.toJson()).type().nullable());
    }

    /** Parses lines of JSON into a vector of structs. */
    static Vector parse(byte[] lines, io.delta.kernel.types.StructType schema) {
        return Casts.cast(
                Values.vector(Primitive.VARIANT, Json.parseLines(lines)), Primitive.VARIANT, typeOf(schema), STRICT);
    }

    /** Leaves out the fields that are null. */
    static String toJson(Row row) {
        StructType type = typeOf(row.getSchema());
        Variant all = ToVariant.convert(Values.vector(type, List.of(fields(row, type))), type)
                .get(0);
        VariantBuilder out = new VariantBuilder().beginObject();
        for (String key : all.keys()) {
            Variant value = Json.optional(all, key);
            if (value != null) {
                out.key(key).append(value);
            }
        }
        return out.endObject().build().toJson();
    }

    /** Writes a checkpoint of Kernel's actions, but with the given tombstones in place of its own. */
    static void writeCheckpoint(
            CloseableIterator<FilteredColumnarBatch> batches, List<RemoveFile> tombstones, OutputStream out)
            throws IOException {
        StructType type = typeOf(SingleAction.CHECKPOINT_SCHEMA);
        int remove = type.indexOf("remove");
        try (ParquetWriter writer = new ParquetWriter(type, WriteOptions.DEFAULT, out)) {
            List<List<@Nullable Object>> pending = new ArrayList<>();
            while (batches.hasNext()) {
                try (CloseableIterator<Row> rows = batches.next().getRows()) {
                    while (rows.hasNext()) {
                        Row row = rows.next();
                        if (row.isNullAt(remove)) {
                            pending.add(fields(row, type));
                        }
                    }
                }
                if (pending.size() >= Batch.TARGET_ROWS) {
                    write(pending, type, writer);
                }
            }
            for (RemoveFile tombstone : tombstones) {
                Vector action = Values.vector(Primitive.VARIANT, List.of(tombstone.toAction()));
                List<@Nullable Object> row = new ArrayList<>(Collections.nCopies(type.size(), null));
                DataType removeType = type.field(remove).type();
                row.set(remove, Values.get(Casts.cast(action, Primitive.VARIANT, removeType, STRICT), 0, removeType));
                pending.add(row);
            }
            write(pending, type, writer);
            writer.finish();
        }
    }

    private static void write(List<List<@Nullable Object>> pending, StructType type, ParquetWriter writer)
            throws IOException {
        Morsel rows = Morsel.of(Values.batch(type, pending));
        for (Batch batch = rows.next(); batch != null; batch = rows.next()) {
            writer.write(batch);
        }
        pending.clear();
    }

    /** A row boxed as {@link Values} describes. */
    private static List<@Nullable Object> fields(Row row, StructType type) {
        List<@Nullable Object> fields = new ArrayList<>(type.size());
        for (int i = 0; i < type.size(); i++) {
            fields.add(row.isNullAt(i) ? null : field(row, i, type.field(i).type()));
        }
        return fields;
    }

    private static Object field(Row row, int ordinal, DataType type) {
        return switch (type) {
            case StructType struct -> fields(row.getStruct(ordinal), struct);
            case ArrayType array -> elements(row.getArray(ordinal).getElements(), array.element());
            case MapType map -> {
                List<@Nullable Object> keys = elements(row.getMap(ordinal).getKeys(), map.key());
                List<@Nullable Object> values = elements(row.getMap(ordinal).getValues(), map.value());
                yield IntStream.range(0, keys.size())
                        .mapToObj(i -> Arrays.asList(keys.get(i), values.get(i)))
                        .toList();
            }
            default ->
                switch ((Primitive) type) {
                    case BOOLEAN -> row.getBoolean(ordinal);
                    case INT -> (long) row.getInt(ordinal);
                    case BIGINT -> row.getLong(ordinal);
                    default -> row.getString(ordinal);
                };
        };
    }

    private static List<@Nullable Object> elements(ColumnVector vector, DataType type) {
        List<@Nullable Object> elements = new ArrayList<>();
        for (int i = 0; i < vector.getSize(); i++) {
            if (vector.isNullAt(i)) {
                elements.add(null);
            } else if (type instanceof StructType struct) {
                elements.add(fields(StructRow.fromStructVector(vector, i), struct));
            } else {
                elements.add(VectorUtils.getValueAsObject(vector, vector.getDataType(), i));
            }
        }
        return elements;
    }
}
