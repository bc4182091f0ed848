package dev.varve.internal.delta.log;

import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import org.jspecify.annotations.Nullable;

/** The tombstone of a file, which keeps VACUUM away from it for a while. */
public record RemoveFile(String path, @Nullable DeletionVector deletionVector, long deletedMillis) {
    static RemoveFile read(Variant action) {
        return new RemoveFile(
                Json.required(action, "path").getString(),
                DeletionVector.of(action),
                Json.number(action, "deletionTimestamp", 0));
    }

    /** The action as a checkpoint holds it. */
    public Variant toAction() {
        VariantBuilder out = new VariantBuilder().beginObject().key("path").appendString(path);
        out.key("deletionTimestamp").appendLong(deletedMillis).key("dataChange").appendBoolean(false);
        if (deletionVector != null) {
            deletionVector.write(out);
        }
        return out.endObject().build();
    }

    String key() {
        return DeletionVector.key(path, deletionVector);
    }
}
