package dev.varve.internal.sql.explore;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.parquet.read.variant.PathSink;
import dev.varve.internal.variant.BytesInterner;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.Values;
import dev.varve.variant.VariantType;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * What was found at one path and below it. Counts are exact.
 *
 * <p>An object that is used as a map would need a profile for each of its keys without end. Past a limit it is folded:
 * its common keys keep their profiles, and all others, from then on, share one.
 */
final class PathProfile {
    /** A key is kept through a fold if one object in this many has it. */
    private static final int COMMON_WHILE_READING = 100;
    /** Stricter, so that which keys are listed hardly depends on the rows that a thread happened to read first. */
    private static final int COMMON_AT_THE_END = 20;

    private static final int FEWEST_KEYS_OF_A_MAP = 50;

    final ValueSummary values = new ValueSummary();
    private final Limits limits;
    private final List<PathProfile> fields = new ArrayList<>(0);
    private @Nullable BytesInterner keys;
    private @Nullable PathProfile otherKeys;
    private @Nullable PathProfile elements;

    /** Shared by the profiles of one tree. */
    static final class Limits {
        static final int DEFAULT_KEYS = 2000;

        /** Maps within maps multiply, so with this many paths in all, objects fold much sooner. */
        private static final int MANY_PATHS = 100_000;

        private final int keys;
        private int paths;

        Limits(int keys) {
            this.keys = keys;
        }

        int keysOfAnObject() {
            return paths > Math.max(MANY_PATHS, keys) ? Math.min(keys, FEWEST_KEYS_OF_A_MAP) : keys;
        }
    }

    PathProfile(Limits limits) {
        this.limits = limits;
        limits.paths++;
    }

    void add(byte[] metadata, int metadataOffset, byte[] value, int offset, int order) {
        VariantType type = values.add(value, offset, order);
        int size = type.isContainer() ? Values.size(value, offset) : 0;
        for (int i = 0; i < size; i++) {
            PathProfile child;
            if (type == VariantType.ARRAY) {
                child = requireElements();
            } else {
                int id = Values.fieldId(value, offset, i);
                child = profileFor(
                        metadata,
                        Metadata.keyStart(metadata, metadataOffset, id),
                        Metadata.keyLength(metadata, metadataOffset, id));
            }
            child.add(metadata, metadataOffset, value, Values.child(value, offset, i), order);
        }
    }

    /** This profile for values that come column by column. */
    PathSink sink(int order) {
        return new PathSink() {
            @Override
            public void add(byte[] metadata, int metadataOffset, byte[] value, int offset) {
                PathProfile.this.add(metadata, metadataOffset, value, offset, order);
            }

            @Override
            public void addScalar(byte[] value, int times) {
                values.addCount(values.add(value, 0, order), times - 1);
            }

            @Override
            public void addCount(VariantType type, int count) {
                values.addCount(type, count);
            }

            @Override
            public PathSink field(byte[] key) {
                return profileFor(key, 0, key.length).sink(order);
            }

            @Override
            public PathSink elements() {
                return requireElements().sink(order);
            }
        };
    }

    private PathProfile requireElements() {
        if (elements == null) {
            elements = new PathProfile(limits);
        }
        return elements;
    }

    private PathProfile profileFor(byte[] key, int start, int length) {
        int known = keys == null ? -1 : keys.find(key, start, length);
        if (known >= 0) {
            return fields.get(known);
        }
        if (otherKeys == null && fields.size() >= limits.keysOfAnObject()) {
            keepCommon(COMMON_WHILE_READING);
        }
        return otherKeys != null ? otherKeys : put(key, start, length, new PathProfile(limits));
    }

    private PathProfile put(byte[] key, int start, int length, PathProfile field) {
        if (keys == null) {
            keys = new BytesInterner();
        }
        keys.intern(key, start, length);
        fields.add(field);
        return field;
    }

    private void keepCommon(int oneIn) {
        long least = Math.max(2, values.count(VariantType.OBJECT) / oneIn);
        fold((key, field) -> field.values.count() >= least);
    }

    private void fold(BiPredicate<String, PathProfile> keep) {
        Map<String, PathProfile> all = fields();
        PathProfile others = otherKeys != null ? otherKeys : new PathProfile(limits);
        otherKeys = others;
        keys = null;
        fields.clear();
        all.forEach((key, field) -> {
            if (keep.test(key, field)) {
                byte[] utf8 = key.getBytes(UTF_8);
                put(utf8, 0, utf8.length, field);
            } else {
                others.merge(field);
            }
        });
    }

    void merge(PathProfile other) {
        values.merge(other.values);
        limits.paths -= limits.equals(other.limits) ? 1 : 0;
        Map<String, PathProfile> theirs = other.fields();
        if (other.otherKeys != null) {
            for (String key : otherKeys == null ? theirs.keySet() : Set.<String>of()) {
                byte[] utf8 = key.getBytes(UTF_8);
                if (keys == null || keys.find(utf8, 0, utf8.length) < 0) {
                    put(utf8, 0, utf8.length, new PathProfile(limits));
                }
            }
            // The other side no longer knows how often it saw any key that it did not keep.
            fold((key, field) -> theirs.containsKey(key));
            requireNonNull(otherKeys).merge(other.otherKeys);
        }
        theirs.forEach((key, field) -> {
            byte[] utf8 = key.getBytes(UTF_8);
            profileFor(utf8, 0, utf8.length).merge(field);
        });
        if (other.elements != null) {
            requireElements().merge(other.elements);
        }
    }

    /** Also folds the smaller maps, which show in that nearly every key was seen just once. Call it last. */
    void settle() {
        long seenOnce =
                fields.stream().filter(field -> field.values.count() == 1).count();
        boolean isSmallMap = limits.keys == Limits.DEFAULT_KEYS
                && values.count(VariantType.OBJECT) >= COMMON_AT_THE_END
                && seenOnce >= Math.max(FEWEST_KEYS_OF_A_MAP, fields.size() * 9L / 10);
        if (isSmallMap || otherKeys != null) {
            keepCommon(COMMON_AT_THE_END);
            requireNonNull(otherKeys).settle();
        }
        fields.forEach(PathProfile::settle);
        if (elements != null) {
            elements.settle();
        }
    }

    /** In order of key. */
    Map<String, PathProfile> fields() {
        Map<String, PathProfile> byKey = new TreeMap<>();
        for (int id = 0; keys != null && id < fields.size(); id++) {
            byKey.put(new String(keys.array(), keys.start(id), keys.length(id), UTF_8), fields.get(id));
        }
        return byKey;
    }

    /** The values of all keys that were folded, or null if none were. */
    @Nullable
    PathProfile otherKeys() {
        return otherKeys;
    }

    @Nullable
    PathProfile elements() {
        return elements;
    }
}
