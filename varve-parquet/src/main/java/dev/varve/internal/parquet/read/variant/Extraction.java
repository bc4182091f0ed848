package dev.varve.internal.parquet.read.variant;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.FromVariant;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.Item;
import dev.varve.internal.parquet.read.column.LeafValues;
import dev.varve.internal.parquet.read.column.ScanMetrics;
import dev.varve.internal.parquet.read.column.ScanMetrics.PathSource;
import dev.varve.internal.parquet.read.column.Sized;
import dev.varve.internal.parquet.read.column.Window;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.page.Gather;
import dev.varve.internal.parquet.read.page.LeafTypes;
import dev.varve.internal.parquet.read.page.Presence;
import dev.varve.variant.VariantPath;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A path cast to a scalar type for every slot of a window. It is computed without regard to any selection, so that it
 * can be cached, and so it cannot raise cast errors; it notes the slots that would.
 *
 * @param failed the slots that are NULL because their value cannot be cast, or null if there are none
 */
record Extraction(Vector values, boolean @Nullable [] failed) {
    static Extraction of(Window window, VariantNode node, VariantPath path, DataType type, ZoneId zone) {
        Item item = new Item(Item.Kind.EXTRACTION, node.group, path, type, zone);
        if (!window.reader().hasSeen(item)) {
            report(window, node, path);
        }
        return window.get(item, () -> {
            Location location = Location.of(window, node, null, path);
            Extraction found = atNode(window, location, type, zone);
            int[] slots = location.slots();
            Extraction result = slots == null ? found : found.take(slots, type);
            return new Sized<>(
                    result, Sized.bytesOf(result.values) + (result.failed == null ? 0 : result.failed.length));
        });
    }

    /** Tells the metrics which columns serve a path in this row group. */
    static void report(Window window, VariantNode start, VariantPath path) {
        VariantNode node = start;
        boolean shredded = true;
        for (int i = 0; i < path.size() && shredded; i++) {
            VariantNode child = node.child(path.step(i));
            shredded = child != null;
            node = child == null ? node : child;
        }
        String label = start.label + path.toString().substring(1);
        ScanMetrics metrics = window.reader().file().metrics();
        boolean typed = shredded && node.typed != null;
        if (typed) {
            metrics.addPath(label, PathSource.TYPED_COLUMN);
        }
        if (!window.isEmpty(node.value)) {
            metrics.addPath(label, PathSource.REMAINDER);
        } else if (!typed) {
            metrics.addPath(label, PathSource.ABSENT);
        }
    }

    private static Extraction atNode(Window window, Location location, DataType type, ZoneId zone) {
        VariantNode node = location.node();
        Remainder remainder = Remainder.of(window, node);
        Part fallback = Part.NONE;
        if (remainder.presence().count() > 0) {
            fallback = fromBinary(remainder, location.rest(), type, new CastOptions(false, zone));
        }
        Part typed = Part.NONE;
        if (location.rest().isRoot() && node.isShreddedScalar()) {
            typed = fromTyped(window, node, type, zone);
            int filled = typed.presence.count() + remainder.presence().count();
            if (typed.presence.or(remainder.presence()).count() != filled) {
                throw Assembler.conflict(node);
            }
        }
        int size = remainder.presence().size();
        boolean[] failed = fallback.markFailures(typed.markFailures(null));
        return new Extraction(merge(typed, fallback, size, type), failed);
    }

    private static Part fromTyped(Window window, VariantNode node, DataType type, ZoneId zone) {
        SchemaNode leaf = requireNonNull(node.typed);
        LeafValues read = window.read(leaf);
        Vector cast = window.convert(
                leaf,
                read.values(),
                values -> node.hasSqlScalars()
                        ? FromVariant.tryCastShredded(values, LeafTypes.typeOf(leaf), type, zone)
                        : new TypedScalars(node, values)
                                .toVariants()
                                .extract(VariantPath.ROOT, type, new CastOptions(false, zone)),
                type,
                zone);
        boolean cannotFail = node.hasSqlScalars() && (type == Primitive.STRING || type.equals(LeafTypes.typeOf(leaf)));
        return new Part(read.presence(), cast, cannotFail ? null : cast.nulls(), false);
    }

    private static Part fromBinary(Remainder remainder, VariantPath path, DataType type, CastOptions lenient) {
        BinaryVariantVector found = remainder
                .variants()
                .extract(path, Primitive.VARIANT, lenient)
                .asVariants()
                .binary();
        Vector cast = found.extract(VariantPath.ROOT, type, lenient);
        boolean[] failures = null;
        boolean onlyNulls = true;
        for (int i = 0; i < found.size(); i++) {
            if (!cast.isNull(i)) {
                onlyNulls = false;
            } else if (!found.isNull(i) && !found.get(i).isNull()) {
                failures = failures == null ? new boolean[found.size()] : failures;
                failures[i] = true;
            }
        }
        return new Part(remainder.presence(), cast, failures, onlyNulls);
    }

    /** The typed column keeps its dictionary unless some fallback row really has a value. */
    private static Vector merge(Part typed, Part fallback, int size, DataType type) {
        if (typed.isEmpty() && fallback.isEmpty()) {
            return VectorBuilder.nulls(type, size);
        }
        if (typed.isEmpty() || fallback.isEmpty()) {
            Part only = fallback.isEmpty() ? typed : fallback;
            return Gather.scatter(only.values, only.presence, type);
        }
        if (type.storage() == Storage.LONG) {
            long[] values = new long[size];
            boolean[] nulls = new boolean[size];
            Arrays.fill(nulls, true);
            typed.spread(values, nulls);
            fallback.spread(values, nulls);
            boolean isFull = typed.presence.count() + fallback.presence.count() == size
                    && typed.values.nulls() == null
                    && fallback.values.nulls() == null;
            return new LongVector(size, values, isFull ? null : nulls);
        }
        int[] sources = new int[size];
        Arrays.fill(sources, -1);
        int next = 0;
        for (int slot : typed.presence.slots()) {
            sources[slot] = next++;
        }
        for (int slot : fallback.presence.slots()) {
            sources[slot] = next++;
        }
        return Gather.take(Gather.concatenate(List.of(typed.values, fallback.values), type), sources, type);
    }

    /** The given slots; -1 gives NULL. */
    Extraction take(int[] slots, DataType type) {
        boolean[] taken = null;
        for (int i = 0; failed != null && i < slots.length; i++) {
            if (slots[i] >= 0 && failed[slots[i]]) {
                taken = taken == null ? new boolean[slots.length] : taken;
                taken[i] = true;
            }
        }
        return new Extraction(Gather.take(values, slots, type), taken);
    }

    /** What one of a node's two columns contributes: a value, and whether its cast failed, for each filled slot. */
    private record Part(Presence presence, Vector values, boolean @Nullable [] failures, boolean onlyNulls) {
        static final Part NONE = new Part(Presence.none(0), LongVector.of(), null, true);

        boolean isEmpty() {
            return onlyNulls || presence.count() == 0;
        }

        void spread(long[] target, boolean[] nulls) {
            LongVector longs = values.asLongs();
            int[] slots = presence.slots();
            for (int i = 0; i < slots.length; i++) {
                target[slots[i]] = longs.get(i);
                nulls[slots[i]] = longs.isNull(i);
            }
        }

        boolean @Nullable [] markFailures(boolean @Nullable [] marked) {
            if (failures == null) {
                return marked;
            }
            boolean[] result = marked;
            int[] slots = presence.slots();
            for (int i = 0; i < slots.length; i++) {
                if (failures[i]) {
                    result = result == null ? new boolean[presence.size()] : result;
                    result[slots[i]] = true;
                }
            }
            return result;
        }
    }
}
