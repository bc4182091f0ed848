package dev.varve.internal.parquet.shred;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.BytesInterner;
import dev.varve.internal.variant.ValueCursor;
import dev.varve.variant.VariantType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a sample of rows holds at one path. All the elements of an array are one path. */
@SuppressWarnings("EnumOrdinal") // Counted per value, where an EnumMap would box.
final class PathSample {
    private static final int MAX_FIELDS = 1024;
    private static final long HASH_MULTIPLIER = 0x9E3779B97F4A7C15L;
    private static final int MAX_CATEGORIES = 40;
    private static final int MAX_CATEGORY_BYTES = 16;
    private static final VariantType[] TYPES = VariantType.values();
    /**
     * A scalar left in {@code value} is nearly as quick to read as a typed one, but a container left there must be
     * searched for every path below it. So a container wins the type even as a minority.
     */
    private static final int CONTAINER_WEIGHT = 5;

    final List<PathSample> fields = new ArrayList<>(0);
    final String key;

    @Nullable
    PathSample element;

    int count;
    long stringBytes;
    /** How much of that repeats the start of the string before it in the same row. */
    long echoedBytes;
    /** Whether there were more distinct keys than are kept. */
    boolean overflowed;
    /** The stretches of neighbouring slots that hold an object. */
    int objectRuns;

    private final int[] typeCounts = new int[TYPES.length];
    private @Nullable BytesInterner keys;
    private @Nullable DecimalSample decimals;
    /** One bit for each distinct string, or group of strings that collide. */
    private long stringHashes;

    private int lastObjectSlot = -1;

    PathSample(String key) {
        this.key = key;
    }

    /** Takes in the cursor's next value. */
    void add(ValueCursor cursor, int slot, int depth, ShapeSample owner) {
        VariantType type = cursor.next();
        count++;
        typeCounts[type.ordinal()]++;
        if (type == VariantType.STRING) {
            stringBytes += cursor.textLength();
            long word = Bytes.firstWord(cursor.text(), cursor.textStart(), cursor.textLength());
            stringHashes |= 1L << (((word + cursor.textLength()) * HASH_MULTIPLIER) >>> 58);
            echoedBytes += owner.sharedWithPreviousString(cursor);
        } else if (type == VariantType.DECIMAL) {
            if (decimals == null) {
                decimals = new DecimalSample();
            }
            decimals.add(cursor.decimalValue());
        } else if (depth == ShreddingOptions.MAX_DEPTH) {
            cursor.skip(type);
        } else if (type == VariantType.OBJECT) {
            addObject(cursor, slot, depth, owner);
        } else if (type == VariantType.ARRAY) {
            for (boolean more = cursor.firstElement(); more; more = cursor.nextElement()) {
                if (element == null) {
                    element = new PathSample("");
                }
                element.add(cursor, element.count, depth + 1, owner);
            }
        }
    }

    private void addObject(ValueCursor cursor, int slot, int depth, ShapeSample owner) {
        objectRuns += slot == lastObjectSlot + 1 ? 0 : 1;
        lastObjectSlot = slot;
        if (keys == null) {
            keys = new BytesInterner();
        }
        for (boolean more = cursor.firstField(); more; more = cursor.nextField()) {
            cursor.readKey();
            int index = keys.find(cursor.text(), cursor.textStart(), cursor.textLength());
            if (index < 0 && fields.size() < MAX_FIELDS && owner.admitPath(cursor.textLength())) {
                index = keys.intern(cursor.text(), cursor.textStart(), cursor.textLength());
                fields.add(new PathSample(new String(cursor.text(), cursor.textStart(), cursor.textLength(), UTF_8)));
            }
            if (index < 0) {
                overflowed = true;
                cursor.skip(cursor.next());
            } else {
                fields.get(index).add(cursor, slot, depth + 1, owner);
            }
        }
    }

    int count(VariantType type) {
        return typeCounts[type.ordinal()];
    }

    @Nullable
    PathSample field(String name) {
        byte[] utf8 = name.getBytes(UTF_8);
        int index = keys == null ? -1 : keys.find(utf8, 0, utf8.length);
        return index < 0 ? null : fields.get(index);
    }

    /** Whether the values are a few short strings that recur, such as statuses or countries. */
    boolean isCategory() {
        int strings = count(VariantType.STRING);
        int distinct = Long.bitCount(stringHashes);
        return distinct > 1
                && distinct <= Math.min(MAX_CATEGORIES, strings / 2)
                && stringBytes <= (long) MAX_CATEGORY_BYTES * strings;
    }

    /** The type to shred as, or NULL if there were only nulls. */
    VariantType commonType() {
        VariantType best = VariantType.NULL;
        long bestScore = 0;
        for (VariantType type : TYPES) {
            long score = (long) count(type) * (type.isContainer() ? CONTAINER_WEIGHT : 1);
            if (score > bestScore && type != VariantType.NULL) {
                best = type;
                bestScore = score;
            }
        }
        return best;
    }

    /** The column for the common type, if that is a scalar which Spark can read shredded. */
    Shredding scalarShredding() {
        DataType type = switch (commonType()) {
            case BOOLEAN -> Primitive.BOOLEAN;
            case LONG -> Primitive.BIGINT;
            case DECIMAL -> requireNonNull(decimals).type();
            case FLOAT -> Primitive.FLOAT;
            case DOUBLE -> Primitive.DOUBLE;
            case STRING -> Primitive.STRING;
            case BINARY -> Primitive.BINARY;
            case DATE -> Primitive.DATE;
            case TIMESTAMP -> Primitive.TIMESTAMP;
            case TIMESTAMP_NTZ -> Primitive.TIMESTAMP_NTZ;
            default -> null;
        };
        return type == null ? Shredding.NONE : new Shredding.Scalar(type);
    }
}
