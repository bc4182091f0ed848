package dev.varve.internal.parquet.read;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.PercentEncoding;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The columns that folders named {@code name=value} give to the files under them. */
final class PartitionFolders {
    private static final String NULL_VALUE = "__HIVE_DEFAULT_PARTITION__";
    private static final CastOptions LENIENT = new CastOptions(false, ZoneOffset.UTC);
    private static final List<DataType> INFERRED_TYPES =
            List.of(Primitive.INT, Primitive.BIGINT, Primitive.DOUBLE, Primitive.DATE);

    private final List<FileInfo> files;
    private final List<Field> fields;
    private final Map<Integer, Vector> valuesByColumn = new HashMap<>();

    /** Folders that the pattern spells out do not count, as in Spark. Nor do those that name a stored column. */
    PartitionFolders(String pattern, List<FileInfo> files, StructType stored) {
        this.files = files;
        this.fields = new ArrayList<>(stored.fields());
        Set<String> spelledOut = new HashSet<>(Arrays.asList(pattern.split("/", -1)));
        Map<String, String[]> texts = new LinkedHashMap<>();
        for (int file = 0; file < files.size(); file++) {
            String[] parts = files.get(file).path().split("/", -1);
            for (int i = 0; i < parts.length - 1; i++) {
                int equals = parts[i].indexOf('=');
                if (equals > 0 && !spelledOut.contains(parts[i])) {
                    String value = PercentEncoding.decode(parts[i].substring(equals + 1));
                    String name = PercentEncoding.decode(parts[i].substring(0, equals));
                    String[] column = texts.computeIfAbsent(name, key -> new String[files.size()]);
                    column[file] = value.equals(NULL_VALUE) ? null : value;
                }
            }
        }
        texts.forEach((name, column) -> {
            if (stored.indexOf(name) < 0) {
                add(name, Values.vector(Primitive.STRING, Arrays.asList(column)).asBytes());
            }
        });
    }

    /** Takes the first type that prints every value back as it was written, so that {@code 007} stays text. */
    private void add(String name, BytesVector texts) {
        DataType type = Primitive.STRING;
        for (DataType candidate : INFERRED_TYPES) {
            if (type == Primitive.STRING && survives(texts, candidate)) {
                type = candidate;
            }
        }
        valuesByColumn.put(fields.size(), Casts.cast(texts, Primitive.STRING, type, LENIENT));
        fields.add(new Field(name, type));
    }

    private static boolean survives(BytesVector texts, DataType type) {
        Vector typed = Casts.cast(texts, Primitive.STRING, type, LENIENT);
        BytesVector printed = Casts.cast(typed, type, Primitive.STRING, LENIENT).asBytes();
        for (int row = 0; row < texts.size(); row++) {
            if (!texts.isNull(row) && (printed.isNull(row) || texts.compare(row, printed, row) != 0)) {
                return false;
            }
        }
        return true;
    }

    StructType schema() {
        return new StructType(fields);
    }

    DataFile file(int position) {
        return new DataFile() {
            @Override
            public FileInfo info() {
                return files.get(position);
            }

            @Override
            public @Nullable Vector partitionValue(int column) {
                Vector values = valuesByColumn.get(column);
                return values == null ? null : values.take(new int[] {position});
            }
        };
    }
}
