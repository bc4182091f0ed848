package dev.varve.internal.sql.function.aggregate;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BINARY;

import dev.varve.internal.columnar.build.StructBuilder;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.variant.Inline;
import java.util.Arrays;

/**
 * Keeps one row's value for each group: that with the best key, or the first or last. A batch's winners are found from
 * the keys alone, so only their values are read. They are appended to a store, which is compacted as they are beaten.
 */
public final class Pick implements Accumulator {
    private static final int NONE = -1;

    /** The value and then its key in key form, unless it is that itself. A row whose key is NULL takes no part. */
    private final StructType entry;

    private final DataType keyType;

    /** Above zero if a later or larger key wins, below zero if an earlier or smaller one does. */
    private final int direction;

    private final boolean comparesKeys;
    private final boolean ignoreNulls;
    private StructBuilder store;
    private int[] stored = Rows.NONE;
    private int[] challengers = Rows.NONE;
    private int groupCount;

    private Pick(StructType entry, DataType keyType, boolean later, boolean comparesKeys, boolean ignoreNulls) {
        this.entry = entry;
        this.keyType = keyType;
        direction = later ? 1 : -1;
        this.comparesKeys = comparesKeys;
        this.ignoreNulls = ignoreNulls;
        store = newStore();
    }

    /** Of one argument, which is its own key. */
    static AggregateFunction extreme(String name, DataType type, boolean largest) {
        return type.storage() == Storage.BYTES
                ? ofEntries(name, StructType.of(new Field("value", type)), type, largest)
                : byKey(name, type, type, largest);
    }

    /** Of a value and a key. */
    static AggregateFunction byKey(String name, DataType value, DataType key, boolean largest) {
        return ofEntries(name, entry(value, key), key, largest);
    }

    private static AggregateFunction ofEntries(String name, StructType entry, DataType key, boolean largest) {
        return new AggregateFunction(
                name, entry.field(0).type(), entry, () -> new Pick(entry, key, largest, true, true), false);
    }

    public static AggregateFunction byPosition(DataType value, boolean last, boolean ignoreNulls) {
        StructType entry = entry(value, BIGINT);
        String name = (last ? "last" : "first") + (ignoreNulls ? "_present" : "");
        return new AggregateFunction(name, value, entry, () -> new Pick(entry, BIGINT, last, false, ignoreNulls), true);
    }

    private static StructType entry(DataType value, DataType key) {
        boolean isLong = key.storage() == Storage.LONG || key.storage() == Storage.DOUBLE;
        return StructType.of(new Field("value", value), new Field("key", isLong ? BIGINT : BINARY));
    }

    private StructBuilder newStore() {
        return new StructBuilder(entry.children(), 16);
    }

    @Override
    public void reserve(int groups) {
        groupCount = groups;
        int before = stored.length;
        if (groups > before) {
            stored = Arrays.copyOf(stored, Growth.length(before, groups));
            challengers = new int[stored.length];
            Arrays.fill(stored, before, stored.length, NONE);
            Arrays.fill(challengers, NONE);
        }
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        Vector values = arguments.lazyColumn(0);
        int size = arguments.size();
        Vector keys = comparesKeys
                ? arguments.column(arguments.columnCount() - 1)
                : new LongVector(size, new long[size], ignoreNulls ? values.nulls() : null);
        offer(groups, values, Keys.of(keys, keyType));
    }

    @Override
    public void merge(int[] groups, Vector states) {
        StructVector entries = states.asStructs();
        offer(groups, entries.field(0), (FlatVector)
                entries.field(entry.size() - 1).flat());
    }

    private void offer(int[] groups, Vector values, FlatVector keys) {
        FlatVector storedKeys = (FlatVector) store.field(entry.size() - 1).build();
        int[] winners = new int[keys.size()];
        int count = 0;
        for (int row = 0; row < keys.size(); row++) {
            int group = groups[row];
            int rival = challengers[group];
            if (keys.isNull(row)) {
                continue;
            }
            if (rival != NONE) {
                challengers[group] = beats(keys, row, keys, rival) ? row : rival;
            } else if (stored[group] == NONE || beats(keys, row, storedKeys, stored[group])) {
                challengers[group] = row;
                winners[count++] = group;
            }
        }
        int[] rows = new int[count];
        for (int i = 0; i < count; i++) {
            rows[i] = challengers[winners[i]];
            challengers[winners[i]] = NONE;
            stored[winners[i]] = store.size() + i;
        }
        if (count > 0) {
            Batch entries = entry.size() == 1 ? new Batch(keys.size(), keys) : new Batch(keys.size(), values, keys);
            store.appendRows(entries.select(rows));
        }
        if (store.size() > 2 * groupCount + 64) {
            compact();
        }
    }

    /** Of equal keys the later wins, as in Spark. */
    @Inline
    private boolean beats(FlatVector keys, int row, FlatVector rivals, int rival) {
        return comparesKeys ? direction * Keys.compare(keys, row, rivals, rival) >= 0 : direction > 0;
    }

    private void compact() {
        int[] live = new int[groupCount];
        int count = 0;
        for (int group = 0; group < groupCount; group++) {
            if (stored[group] != NONE) {
                live[count] = stored[group];
                stored[group] = count++;
            }
        }
        Batch old = store.buildRows();
        store = newStore();
        store.appendRows(old.select(Rows.trim(live, count)));
    }

    @Override
    public Vector states(int groups) {
        return entry.size() == 1
                ? StructVector.of(results(groups))
                : StructVector.of(results(groups), field(1, groups));
    }

    @Override
    public Vector results(int groups) {
        return field(0, groups);
    }

    private Vector field(int index, int groups) {
        return Kernels.takeOrNull(
                store.field(index).build(),
                Arrays.copyOf(stored, groups),
                entry.field(index).type());
    }

    @Override
    public long retainedBytes() {
        return 8L * stored.length + store.retainedBytes();
    }
}
