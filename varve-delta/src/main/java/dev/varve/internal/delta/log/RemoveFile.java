package dev.varve.internal.delta.log;

import dev.varve.variant.Variant;
import org.jspecify.annotations.Nullable;

/** The tombstone of a file, which keeps VACUUM away from it for a while. */
public record RemoveFile(String path, @Nullable DeletionVector deletionVector, long deletedMillis) {
    static RemoveFile read(Variant action) {
        return new RemoveFile(
                Json.required(action, "path").getString(),
                DeletionVector.of(action),
                Json.number(action, "deletionTimestamp", 0));
    }

    String key() {
        return DeletionVector.key(path, deletionVector);
    }
}
