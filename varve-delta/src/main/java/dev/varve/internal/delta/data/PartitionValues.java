package dev.varve.internal.delta.data;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.log.FileNames;
import dev.varve.internal.variant.Utf8;
import java.time.ZoneOffset;
import java.util.Collections;
import org.jspecify.annotations.Nullable;

/** Partition values as the log spells them. */
final class PartitionValues {
    private static final CastOptions STRICT = new CastOptions(true, ZoneOffset.UTC);
    private static final int MAX_FOLDER_NAME = 200;

    private PartitionValues() {}

    /** A vector of one row. */
    static Vector parse(@Nullable String text, DataType type) {
        return text == null || text.isEmpty()
                ? Values.vector(type, Collections.singletonList(null))
                : Casts.cast(BytesVector.of(text.getBytes(UTF_8)), Primitive.STRING, type, STRICT);
    }

    /** Returns null for NULL and for the empty string, which Delta does not tell apart. */
    static @Nullable String format(Vector vector, int row, DataType type) {
        Object value = Values.get(vector, row, type);
        if (value == null) {
            return null;
        }
        if (value instanceof byte[] bytes && !Utf8.isValid(bytes, 0, bytes.length)) {
            throw new VarveException(
                    "INVALID_PARTITION_VALUE",
                    "Delta keeps partition values as text, so a BINARY one must be valid UTF-8. Partition by its hex().");
        }
        String text = type == Primitive.TIMESTAMP
                ? Datetimes.instant((Long) value).toString()
                : value instanceof byte[] bytes
                        ? new String(bytes, UTF_8)
                        : ValueText.cast(value, type, ZoneOffset.UTC);
        return text.isEmpty() ? null : text;
    }

    /** Only people read these names, so any text is made safe for every file system, and long text is cut. */
    static String folderName(String column, @Nullable String value) {
        String name = FileNames.escape(column, "-_.") + "="
                + (value == null ? "__HIVE_DEFAULT_PARTITION__" : FileNames.escape(value, "-_."));
        return name.substring(0, Math.min(name.length(), MAX_FOLDER_NAME));
    }
}
