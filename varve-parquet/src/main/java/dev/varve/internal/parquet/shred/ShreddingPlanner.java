package dev.varve.internal.parquet.shred;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.TreeMap;

/** Spends a budget of columns on the fields of a sample, the most frequent first. */
final class ShreddingPlanner {
    /** An object with this many keys, of which a typical instance has few, is a map. */
    private static final int MAP_MIN_KEYS = 64;

    private static final double MAP_MAX_DENSITY = 0.02;
    /** The share of a map's instances that a key must be in to count as a field after all. */
    private static final double MAP_FIELD_SHARE = 0.05;
    /**
     * Every column repeats, in its levels, where its ancestors come and go. A field gets a column only if it occurs at
     * least once for this many such changes; otherwise the levels would dwarf the values.
     */
    private static final int MAX_LEVEL_CHANGES_PER_VALUE = 16;

    private static final int SHORT_STRING_BYTES = 32;

    /** Queries filter and group on categories more than on anything else, and containers lead to them. */
    private static final double FAVOURED_WEIGHT = 4;

    private record Candidate(PathSample sample, VariantPath path, double priority, long levelChanges, int arrival)
            implements Comparable<Candidate> {
        @Override
        public int compareTo(Candidate other) {
            int order = Double.compare(other.priority, priority);
            return order != 0 ? order : Integer.compare(arrival, other.arrival);
        }
    }

    private final ShreddingOptions options;
    private final PriorityQueue<Candidate> candidates = new PriorityQueue<>();
    private final Set<PathSample> chosen = new HashSet<>();
    private int arrivals;
    private int rows;

    ShreddingPlanner(ShreddingOptions options) {
        this.options = options;
    }

    /** Returns how many it chose. */
    int chooseFields(PathSample root) {
        rows = root.count;
        choose(root, VariantPath.ROOT, Double.MAX_VALUE, 0);
        int count = 0;
        for (; count < options.maxColumns() && !candidates.isEmpty(); count++) {
            Candidate next = candidates.remove();
            choose(next.sample, next.path, next.priority, next.levelChanges);
        }
        return count;
    }

    Shredding plan(PathSample root) {
        chooseFields(root);
        Shredding shredding = build(root);
        for (Map.Entry<VariantPath, DataType> pin : options.pinned().entrySet()) {
            shredding = pin(shredding, pin.getKey(), 0, pin.getValue());
        }
        return shredding;
    }

    private boolean isExcluded(VariantPath path) {
        return !options.excluded().isEmpty() && options.excluded().contains(path);
    }

    private void choose(PathSample sample, VariantPath path, double priority, long levelChanges) {
        if (isExcluded(path)) {
            return;
        }
        chosen.add(sample);
        VariantType type = sample.commonType();
        if (type == VariantType.ARRAY && sample.element != null) {
            choose(sample.element, path.index(0), priority, levelChanges + sample.count(type));
        } else if (type == VariantType.OBJECT) {
            offerFields(sample, path, priority, levelChanges + sample.objectRuns);
        }
    }

    private void offerFields(PathSample object, VariantPath path, double priority, long levelChanges) {
        int instances = object.count(VariantType.OBJECT);
        double minCount = Math.max(
                (double) levelChanges / MAX_LEVEL_CHANGES_PER_VALUE,
                isMap(object, instances) ? Math.max(2, instances * MAP_FIELD_SHARE) : Math.min(2, instances / 100.0));
        // Other engines match column names in any letter case, so of keys that differ only so, one gets the column.
        Map<String, PathSample> byName = new LinkedHashMap<>();
        for (PathSample field : object.fields) {
            String name = field.key.toLowerCase(Locale.ROOT);
            PathSample rival = byName.get(name);
            if (rival == null || rival.count < field.count) {
                byName.put(name, field);
            }
        }
        for (PathSample field : byName.values()) {
            if (field.count >= minCount && !isEcho(field)) {
                boolean isFavoured = field.isCategory() || field.commonType().isContainer();
                double own = Math.min(priority, field.count * (isFavoured ? FAVOURED_WEIGHT : 1));
                candidates.add(new Candidate(field, path.key(field.key), own, levelChanges, arrivals++));
            }
        }
    }

    /**
     * Whether a field is a long string that mostly repeats its neighbour, as in a list of links to one resource. Beside
     * that neighbour it compresses to almost nothing; in a column of its own it would not.
     */
    private boolean isEcho(PathSample field) {
        return field.count * 2L < rows
                && field.stringBytes > (long) SHORT_STRING_BYTES * field.count
                && field.echoedBytes * 3 > field.stringBytes;
    }

    private static boolean isMap(PathSample object, int instances) {
        long occurrences = 0;
        for (PathSample field : object.fields) {
            occurrences += field.count;
        }
        int keys = object.fields.size();
        boolean sparse = occurrences < MAP_MAX_DENSITY * keys * instances || (instances > 1 && occurrences == keys);
        return object.overflowed || (keys >= MAP_MIN_KEYS && sparse);
    }

    private Shredding build(PathSample sample) {
        if (!chosen.contains(sample)) {
            return Shredding.NONE;
        }
        VariantType type = sample.commonType();
        if (type == VariantType.ARRAY) {
            Shredding element = sample.element == null ? Shredding.NONE : build(sample.element);
            return element instanceof Shredding.None ? element : new Shredding.Elements(element);
        } else if (type != VariantType.OBJECT) {
            return sample.scalarShredding();
        }
        Map<String, Shredding> fields = new TreeMap<>();
        for (PathSample field : sample.fields) {
            if (chosen.contains(field)) {
                fields.put(field.key, build(field));
            }
        }
        return fields.isEmpty() ? Shredding.NONE : new Shredding.Fields(fields);
    }

    private static Shredding pin(Shredding inferred, VariantPath path, int step, DataType type) {
        if (step == path.size()) {
            return type == Primitive.VARIANT ? Shredding.NONE : new Shredding.Scalar(type);
        }
        if (path.step(step) instanceof VariantPath.Key key) {
            Map<String, Shredding> fields =
                    new TreeMap<>(inferred instanceof Shredding.Fields object ? object.fields() : Map.of());
            fields.put(key.name(), pin(fields.getOrDefault(key.name(), Shredding.NONE), path, step + 1, type));
            return new Shredding.Fields(fields);
        }
        Shredding element = inferred instanceof Shredding.Elements array ? array.element() : Shredding.NONE;
        return new Shredding.Elements(pin(element, path, step + 1, type));
    }
}
