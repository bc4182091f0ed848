package dev.varve.internal.delta.log;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.internal.columnar.cast.ToVariant;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.read.ParquetScan;

/** Reads the actions of a Parquet checkpoint, in which each kind is a column. */
final class CheckpointReader {
    private static final DataType STRINGS = new ArrayType(STRING);
    private static final DataType STRING_MAP = new MapType(STRING, STRING);
    private static final Field PATH = new Field("path", STRING);
    private static final Field DELETION_VECTOR = struct(
            "deletionVector",
            new Field("storageType", STRING),
            new Field("pathOrInlineDv", STRING),
            new Field("offset", INT),
            new Field("sizeInBytes", INT),
            new Field("cardinality", BIGINT));

    /** The actions that describe the table as a whole. */
    static final StructType TABLE_ACTIONS = StructType.of(
            struct(
                    "protocol",
                    new Field("minReaderVersion", INT),
                    new Field("minWriterVersion", INT),
                    new Field("readerFeatures", STRINGS),
                    new Field("writerFeatures", STRINGS)),
            struct(
                    "metaData",
                    new Field("id", STRING),
                    new Field("name", STRING),
                    new Field("description", STRING),
                    new Field("schemaString", STRING),
                    new Field("partitionColumns", STRINGS),
                    new Field("configuration", STRING_MAP),
                    new Field("createdTime", BIGINT)),
            struct("txn", new Field("appId", STRING), new Field("version", BIGINT)));

    static final StructType FILE_ACTIONS = StructType.of(
            struct(
                    "add",
                    PATH,
                    new Field("partitionValues", STRING_MAP),
                    new Field("size", BIGINT),
                    new Field("modificationTime", BIGINT),
                    new Field("stats", STRING),
                    new Field("tags", STRING_MAP),
                    DELETION_VECTOR),
            struct("remove", PATH, new Field("deletionTimestamp", BIGINT), DELETION_VECTOR),
            struct("sidecar", PATH));

    private CheckpointReader() {}

    private static Field struct(String name, Field... fields) {
        return new Field(name, StructType.of(fields));
    }

    /** Adds the actions of the given kinds, and returns the number of all actions in the file. */
    static long read(Storage storage, FileInfo file, StructType kinds, Actions actions) {
        long count = 0;
        for (Batch batch : ParquetScan.batches(storage, file, kinds)) {
            count += batch.size();
            for (int column = 0; column < kinds.size(); column++) {
                Field kind = kinds.field(column);
                Vector structs = batch.column(column);
                boolean[] nulls = structs.nulls();
                Vector present = nulls == null ? structs : structs.take(Rows.where(nulls, batch.size(), false));
                if (present.size() > 0) {
                    BinaryVariantVector rows = ToVariant.convert(present, kind.type());
                    for (int row = 0; row < rows.size(); row++) {
                        actions.add(kind.name(), rows.get(row));
                    }
                }
            }
        }
        return count;
    }
}
