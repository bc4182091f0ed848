package dev.varve.internal.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import java.util.List;
import java.util.concurrent.atomic.AtomicReferenceArray;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Something costly made from a string argument, such as a pattern. It is made once for a constant or for an entry of a
 * small dictionary, and otherwise whenever the argument changes. Threads share what is made.
 */
public final class Compiled<T> implements Function<Vector, IntFunction<T>> {
    private record Entries<T>(Vector dictionary, AtomicReferenceArray<@Nullable T> made) {}

    private final Function<byte[], T> compile;

    /** Each thread may have computed a dictionary of its own. */
    private volatile List<Entries<T>> latest = List.of();

    private Compiled(Function<byte[], T> compile) {
        this.compile = compile;
    }

    public static <T> Function<Vector, IntFunction<T>> ofText(Expression argument, Function<String, T> compile) {
        return ofBytes(argument, bytes -> compile.apply(new String(bytes, UTF_8)));
    }

    /** The same, but a constant that is not valid fails only for a row that uses it. */
    public static <T> Function<Vector, IntFunction<T>> onUse(Function<String, T> compile) {
        return new Compiled<>(bytes -> compile.apply(new String(bytes, UTF_8)));
    }

    public static <T> Function<Vector, IntFunction<T>> ofBytes(Expression argument, Function<byte[], T> compile) {
        if (argument instanceof Constant constant && !constant.isNull()) {
            T once = compile.apply(constant.vector().asBytes().copy(0));
            return texts -> row -> once;
        }
        return new Compiled<>(compile);
    }

    @Override
    public IntFunction<T> apply(Vector texts) {
        return texts instanceof DictionaryVector encoded && encoded.dictionary().size() <= Batch.TARGET_ROWS
                ? byEntry(encoded.dictionary(), encoded.ids())
                : byRow(texts.asBytes());
    }

    @SuppressWarnings("ReferenceEquality") // Ids mean the same only in the very same dictionary.
    private Entries<T> entriesOf(Vector dictionary) {
        List<Entries<T>> known = latest;
        for (Entries<T> entries : known) {
            if (entries.dictionary == dictionary) {
                return entries;
            }
        }
        Entries<T> entries = new Entries<>(dictionary, new AtomicReferenceArray<>(dictionary.size()));
        latest = Stream.concat(Stream.of(entries), known.stream().limit(Workers.COUNT))
                .toList();
        return entries;
    }

    private IntFunction<T> byEntry(Vector dictionary, int[] ids) {
        Entries<T> entries = entriesOf(dictionary);
        return row -> {
            T made = entries.made.get(ids[row]);
            if (made == null) {
                made = compile.apply(dictionary.asBytes().copy(ids[row]));
                entries.made.set(ids[row], made);
            }
            return made;
        };
    }

    private IntFunction<T> byRow(BytesVector texts) {
        return new IntFunction<>() {
            private int lastRow;
            private @Nullable T last;

            @Override
            public T apply(int row) {
                if (last == null || texts.compare(row, texts, lastRow) != 0) {
                    last = compile.apply(texts.copy(row));
                    lastRow = row;
                }
                return last;
            }
        };
    }
}
