package dev.varve.internal.parquet.write;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LazyVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.shred.ShapeSample;
import dev.varve.internal.parquet.shred.ShreddingOptions;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Samples of the variants that get shredded: like Spark, those that are not inside an array or map. */
final class Samples {
    private final Map<List<String>, ShapeSample> byColumn = new HashMap<>();

    /** Samples about {@code maxBytes} of each variant column of the batches. */
    Samples(StructType schema, List<Batch> batches, long maxBytes) {
        for (Batch batch : batches) {
            for (int i = 0; i < schema.size(); i++) {
                add(List.of(), schema.field(i), batch.lazyColumn(i), maxBytes / batches.size());
            }
        }
    }

    private void add(List<String> parent, Field field, Vector vector, long maxBytes) {
        List<String> path = FieldWriters.extend(parent, field.name());
        if (field.type() == Primitive.VARIANT) {
            byColumn.putIfAbsent(path, new ShapeSample());
            requireNonNull(byColumn.get(path)).add(vector, maxBytes);
        } else if (field.type() instanceof StructType struct) {
            StructVector structs = vector.asStructs();
            int[] present = IntStream.range(0, structs.size())
                    .filter(row -> !structs.isNull(row))
                    .toArray();
            for (int i = 0; i < struct.size(); i++) {
                add(path, struct.field(i), LazyVector.take(structs.field(i), present), maxBytes);
            }
        }
    }

    Map<List<String>, ShapeSample> byColumn() {
        return byColumn;
    }

    /** Whether the two sets of options lead to as many columns. */
    boolean planAlike(ShreddingOptions first, ShreddingOptions second) {
        for (ShapeSample sample : byColumn.values()) {
            if (sample.columnCount(first) != sample.columnCount(second)) {
                return false;
            }
        }
        return true;
    }

    boolean haveDriftedFrom(Samples earlier) {
        for (Map.Entry<List<String>, ShapeSample> column : byColumn.entrySet()) {
            ShapeSample before = earlier.byColumn.get(column.getKey());
            if (before != null && column.getValue().hasDriftedFrom(before)) {
                return true;
            }
        }
        return false;
    }
}
