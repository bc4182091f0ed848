package dev.varve.internal.sql.function;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.function.aggregate.BasicAggregates;
import dev.varve.internal.sql.function.aggregate.ListAggregates;
import dev.varve.internal.sql.function.aggregate.Statistics;
import dev.varve.internal.sql.function.collection.ArrayFunctions;
import dev.varve.internal.sql.function.collection.ArraySets;
import dev.varve.internal.sql.function.collection.HigherOrder;
import dev.varve.internal.sql.function.collection.MapFunctions;
import dev.varve.internal.sql.function.core.Arithmetic;
import dev.varve.internal.sql.function.core.Comparisons;
import dev.varve.internal.sql.function.core.Constructors;
import dev.varve.internal.sql.function.core.Generators;
import dev.varve.internal.sql.function.core.Logic;
import dev.varve.internal.sql.function.core.Miscellany;
import dev.varve.internal.sql.function.core.Patterns;
import dev.varve.internal.sql.function.json.JsonFunctions;
import dev.varve.internal.sql.function.number.Mathematics;
import dev.varve.internal.sql.function.number.Rounding;
import dev.varve.internal.sql.function.text.Encodings;
import dev.varve.internal.sql.function.text.Formatting;
import dev.varve.internal.sql.function.text.RegularExpressions;
import dev.varve.internal.sql.function.text.Slices;
import dev.varve.internal.sql.function.text.Strings;
import dev.varve.internal.sql.function.time.Calendar;
import dev.varve.internal.sql.function.time.DateParts;
import dev.varve.internal.sql.function.time.DatetimeFormats;
import dev.varve.internal.sql.function.time.Epochs;
import dev.varve.internal.sql.function.variant.VariantEdits;
import dev.varve.internal.sql.function.variant.VariantFunctions;
import dev.varve.internal.sql.function.window.WindowFunctions;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;

/** Finds functions by name. Families load in turn until one has the name, so a query pays only for the common ones. */
public final class Functions {
    private static final Map<String, Definition> BY_NAME = new ConcurrentHashMap<>();
    private static final List<Family> LOADED = new ArrayList<>();

    private Functions() {}

    /** Every family, the most used first. A switch, because a list of constructors would load them all. */
    private static @Nullable Family family(int index) {
        return switch (index) {
            case 0 -> new Comparisons();
            case 1 -> new Logic();
            case 2 -> new BasicAggregates();
            case 3 -> new VariantFunctions();
            case 4 -> new Arithmetic();
            case 5 -> new Patterns();
            case 6 -> new Strings();
            case 7 -> new Epochs();
            case 8 -> new DateParts();
            case 9 -> new Generators();
            case 10 -> new WindowFunctions();
            case 11 -> new Constructors();
            case 12 -> new Slices();
            case 13 -> new Rounding();
            case 14 -> new ArrayFunctions();
            case 15 -> new DatetimeFormats();
            case 16 -> new Calendar();
            case 17 -> new ListAggregates();
            case 18 -> new RegularExpressions();
            case 19 -> new JsonFunctions();
            case 20 -> new ArraySets();
            case 21 -> new HigherOrder();
            case 22 -> new MapFunctions();
            case 23 -> new VariantEdits();
            case 24 -> new Mathematics();
            case 25 -> new Statistics();
            case 26 -> new Formatting();
            case 27 -> new Encodings();
            case 28 -> new Miscellany();
            default -> null;
        };
    }

    public static @Nullable Definition find(String name) {
        Definition found = BY_NAME.get(name);
        while (found == null) {
            boolean more = loadNext();
            found = BY_NAME.get(name);
            if (!more) {
                break;
            }
        }
        return found;
    }

    public static synchronized List<Family> families() {
        while (loadNext()) {
            // Loads the rest.
        }
        return List.copyOf(LOADED);
    }

    /** The names that can be called, sorted. */
    public static List<String> names() {
        families();
        return BY_NAME.keySet().stream()
                .filter(name -> Character.isLetter(name.charAt(0)))
                .sorted()
                .toList();
    }

    private static synchronized boolean loadNext() {
        Family family = family(LOADED.size());
        if (family == null) {
            return false;
        }
        LOADED.add(family);
        for (Definition definition : family.definitions()) {
            for (String name : definition.names()) {
                if (BY_NAME.put(name, definition) != null) {
                    throw new IllegalStateException(name + " is defined twice");
                }
            }
        }
        return true;
    }

    static VarveException unknown(String name) {
        String problem = sparkNames().contains(name)
                ? "Spark has a function `" + name + "`, but Varve does not."
                : "There is no function `" + name + "`.";
        return new VarveException("UNRESOLVED_ROUTINE", problem + Suggestions.sentence(name, names()));
    }

    private static List<String> sparkNames() {
        try (InputStream names = requireNonNull(Functions.class.getResourceAsStream("spark-functions.txt"))) {
            return List.of(new String(names.readAllBytes(), UTF_8).split("\\s+", -1));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
