package dev.varve.internal.parquet.read.column;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ScanCacheTest {
    private final ScanCache cache = new ScanCache(3500);

    /** Reads five entries of which three fit, and returns the number found. */
    private int scan(String table) {
        long scan = cache.nextScan();
        int hits = 0;
        for (int part = 0; part < 5; part++) {
            ScanCache.Entry entry = cache.find(table + part, 1, scan);
            hits += entry.get(0) == null ? 0 : 1;
            cache.put(entry, 0, "item", 900, scan);
        }
        assertThat(cache.usedBytes()).isLessThanOrEqualTo(3500);
        return hits;
    }

    @Test
    void keepsPartOfATableThatDoesNotFitUntilAnotherNeedsTheRoom() {
        assertThat(List.of(scan("a"), scan("a"), scan("a"), scan("b"), scan("b")))
                .containsExactly(0, 3, 3, 0, 3);
    }
}
