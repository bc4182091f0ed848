package dev.varve.internal.sql.function.variant;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.variant.PathSink;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.Values;
import dev.varve.variant.VariantType;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The type that covers some variants, widened in place as each is added, by Spark's rules. */
final class VariantSchema implements PathSink {
    private static final int BIGINT_DIGITS = 20;

    /** Null once the values are of types that only VARIANT covers. */
    private @Nullable VariantType type = VariantType.NULL;

    private int wholeDigits;
    private int scale;

    /** An object's fields, or an array's element type under the empty name. */
    private @Nullable Map<String, VariantSchema> parts;

    /** Of rows that are known to be alike, it reads only the first. */
    static Vector describeEach(VariantVector variants) {
        boolean[] alike = variants.alikeScalars();
        if (alike == null) {
            return describeAll(variants.binary());
        }
        int[] read = new int[alike.length];
        int[] positions = new int[alike.length];
        int count = 0;
        int firstAlike = -1;
        for (int row = 0; row < alike.length; row++) {
            if (alike[row] && firstAlike >= 0) {
                positions[row] = firstAlike;
            } else {
                firstAlike = alike[row] ? count : firstAlike;
                positions[row] = count;
                read[count++] = row;
            }
        }
        return describeAll(variants.take(Rows.trim(read, count)).binary()).take(positions);
    }

    private static Vector describeAll(BinaryVariantVector variants) {
        BytesBuilder texts = new BytesBuilder(16);
        texts.appendNull();
        Outlines outlines = new Outlines(variants);
        int[] ids = new int[variants.size()];
        for (int row = 0; row < ids.length; row++) {
            ids[row] = variants.isNull(row) ? 0 : 1 + outlines.number(row);
            if (ids[row] == texts.size()) {
                VariantSchema schema = new VariantSchema();
                schema.add(variants, row);
                texts.append(schema.toString());
            }
        }
        return new DictionaryVector(ids.length, ids, texts.build());
    }

    void add(BinaryVariantVector variants, int row) {
        add(
                variants.metadata().data(),
                variants.metadata().start(row),
                variants.values().data(),
                variants.values().start(row));
    }

    @Override
    public void add(byte[] metadata, int metadataStart, byte[] value, int offset) {
        VariantType found = Values.type(value, offset);
        if (found == VariantType.DECIMAL) {
            DecimalType digits = DecimalType.of(Values.getDecimal(value, offset).stripTrailingZeros());
            widen(found, digits.wholeDigits(), digits.scale());
        } else {
            addCount(found, 1);
        }
        if (found.isContainer() && type == found) {
            for (int i = 0, size = Values.size(value, offset); i < size; i++) {
                String key = found == VariantType.ARRAY
                        ? ""
                        : Metadata.key(metadata, metadataStart, Values.fieldId(value, offset, i));
                part(key).add(metadata, metadataStart, value, Values.child(value, offset, i));
            }
        }
    }

    @Override
    public void addScalar(byte[] value, int times) {
        add(value, 0, value, 0); // A scalar reads no metadata.
    }

    /** A decimal's schema depends on its digits. */
    @Override
    public boolean ignoresValuesOf(VariantType found) {
        return found != VariantType.DECIMAL;
    }

    @Override
    public void addCount(VariantType found, int count) {
        if (count > 0) {
            widen(found, found == VariantType.LONG ? BIGINT_DIGITS : 0, 0);
        }
    }

    @Override
    public PathSink field(byte[] key) {
        return inside(VariantType.OBJECT, new String(key, UTF_8));
    }

    @Override
    public PathSink elements() {
        return inside(VariantType.ARRAY, "");
    }

    private VariantSchema inside(VariantType container, String key) {
        addCount(container, 1);
        return type == container ? part(key) : new VariantSchema();
    }

    private VariantSchema part(String key) {
        if (parts == null) {
            parts = new HashMap<>();
        }
        return parts.computeIfAbsent(key, _ -> new VariantSchema());
    }

    private void widen(@Nullable VariantType other, int otherWholeDigits, int otherScale) {
        wholeDigits = Math.max(wholeDigits, otherWholeDigits);
        scale = Math.max(scale, otherScale);
        if (other != type && other != VariantType.NULL) {
            type = type == VariantType.NULL ? other : type == null || other == null ? null : common(type, other);
            parts = null;
        }
    }

    private static @Nullable VariantType common(VariantType left, VariantType right) {
        Set<VariantType> both = EnumSet.of(left, right);
        if (EnumSet.of(VariantType.LONG, VariantType.DECIMAL, VariantType.FLOAT, VariantType.DOUBLE)
                .containsAll(both)) {
            return both.remove(VariantType.LONG) ? both.iterator().next() : VariantType.DOUBLE;
        }
        if (EnumSet.of(VariantType.DATE, VariantType.TIMESTAMP, VariantType.TIMESTAMP_NTZ)
                .containsAll(both)) {
            return both.contains(VariantType.TIMESTAMP) ? VariantType.TIMESTAMP : VariantType.TIMESTAMP_NTZ;
        }
        return null;
    }

    void write(DataOutputStream out) throws IOException {
        out.writeUTF(type == null ? "" : type.name());
        out.writeByte(wholeDigits);
        out.writeByte(scale);
        out.writeInt(parts == null ? 0 : parts.size());
        for (var part : Objects.requireNonNullElse(parts, Map.<String, VariantSchema>of())
                .entrySet()) {
            byte[] key = part.getKey().getBytes(UTF_8);
            out.writeInt(key.length);
            out.write(key);
            part.getValue().write(out);
        }
    }

    /** Widens this schema by one that {@link #write} wrote. */
    void merge(DataInputStream in) throws IOException {
        String name = in.readUTF();
        widen(name.isEmpty() ? null : VariantType.valueOf(name), in.readByte(), in.readByte());
        for (int count = in.readInt(); count > 0; count--) {
            String key = new String(in.readNBytes(in.readInt()), UTF_8);
            (type == null ? new VariantSchema() : part(key)).merge(in);
        }
    }

    @Override
    public String toString() {
        if (type == null) {
            return "VARIANT";
        }
        return switch (type) {
            case NULL -> "VOID";
            case LONG -> "BIGINT";
            case DECIMAL ->
                wholeDigits + scale > DecimalType.MAX_PRECISION
                        ? "DOUBLE"
                        : new DecimalType(wholeDigits + scale, scale).sql();
            case ARRAY -> "ARRAY<" + part("") + ">";
            case OBJECT -> {
                StringJoiner fields = new StringJoiner(", ", "OBJECT<", ">");
                new TreeMap<>(parts == null ? Map.<String, VariantSchema>of() : parts)
                        .forEach((key, part) -> fields.add(Field.quote(key) + ": " + part));
                yield fields.toString();
            }
            default -> type.name();
        };
    }
}
