package dev.varve.internal.sql.plan;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Predicate;

/** What streams would do, without their cost to a process that has just started. */
public final class Lists {
    private Lists() {}

    public static <A, B> List<B> map(Collection<? extends A> items, Function<? super A, ? extends B> step) {
        List<B> mapped = new ArrayList<>(items.size());
        for (A item : items) {
            mapped.add(step.apply(item));
        }
        return mapped;
    }

    public static <T> List<T> concat(Collection<? extends T> first, Collection<? extends T> second) {
        List<T> both = new ArrayList<>(first);
        both.addAll(second);
        return both;
    }

    /** Removes the items that pass the test, and returns them. */
    public static <T> List<T> extract(List<T> items, Predicate<? super T> test) {
        List<T> passed = new ArrayList<>();
        for (Iterator<T> rest = items.iterator(); rest.hasNext(); ) {
            T item = rest.next();
            if (test.test(item)) {
                passed.add(item);
                rest.remove();
            }
        }
        return passed;
    }

    /** Each key with the value at the same position. */
    public static <K, V> Map<K, V> zip(List<? extends K> keys, List<? extends V> values) {
        Map<K, V> pairs = new HashMap<>();
        for (int i = 0; i < keys.size(); i++) {
            pairs.put(keys.get(i), values.get(i));
        }
        return pairs;
    }
}
