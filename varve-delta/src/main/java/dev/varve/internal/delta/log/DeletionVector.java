package dev.varve.internal.delta.log;

import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import org.jspecify.annotations.Nullable;

/**
 * Where the set of a file's deleted rows is kept.
 *
 * @param offset -1 if the set is inline
 */
public record DeletionVector(String storageType, String pathOrInline, int offset, int sizeInBytes, long cardinality) {
    static @Nullable DeletionVector of(Variant fileAction) {
        Variant vector = Json.optional(fileAction, "deletionVector");
        return vector == null
                ? null
                : new DeletionVector(
                        Json.required(vector, "storageType").getString(),
                        Json.required(vector, "pathOrInlineDv").getString(),
                        (int) Json.number(vector, "offset", -1),
                        (int) Json.required(vector, "sizeInBytes").getLong(),
                        Json.required(vector, "cardinality").getLong());
    }

    /** What identifies a logical file: its path together with its deletion vector. */
    static String key(String path, @Nullable DeletionVector vector) {
        return vector == null ? path : path + " " + vector.storageType + vector.pathOrInline + "@" + vector.offset;
    }

    void write(VariantBuilder out) {
        out.key("deletionVector").beginObject();
        out.key("storageType").appendString(storageType).key("pathOrInlineDv").appendString(pathOrInline);
        if (offset >= 0) {
            out.key("offset").appendLong(offset);
        }
        out.key("sizeInBytes").appendLong(sizeInBytes).key("cardinality").appendLong(cardinality);
        out.endObject();
    }
}
