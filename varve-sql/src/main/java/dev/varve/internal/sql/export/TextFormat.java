package dev.varve.internal.sql.export;

import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.variant.ByteBuilder;
import java.time.ZoneId;

/** Turns batches into lines of UTF-8 text. One thread uses an instance. */
public interface TextFormat {
    /** Appends the line of column names, if the format has one. */
    void header(ByteBuilder out);

    void rows(Batch batch, ByteBuilder out);

    static TextFormat tsv(StructType schema, ZoneId zone) {
        return new SeparatedValues.Tabs(schema, zone);
    }

    static TextFormat csv(StructType schema, ZoneId zone, boolean escapeFormulas) {
        return new SeparatedValues.Commas(schema, zone, escapeFormulas);
    }

    static TextFormat jsonLines(StructType schema, ZoneId zone) {
        return new JsonLines(schema, zone);
    }
}
