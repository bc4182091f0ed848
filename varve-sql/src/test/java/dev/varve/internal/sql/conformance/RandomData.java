package dev.varve.internal.sql.conformance;

import java.math.BigDecimal;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Seeded JSON documents whose paths have mixed types, nulls and gaps, so that every kind of fallback occurs. */
public final class RandomData {
    /** Paths that the documents have often, seldom or never. */
    public static final List<String> PATHS = List.of(
            "$.n",
            "$.d",
            "$.s",
            "$.b",
            "$.m",
            "$.t",
            "$.o",
            "$.o.n",
            "$.o.s",
            "$.o.o.d",
            "$.l",
            "$.l[0]",
            "$.l[1]",
            "$.l[0].n",
            "$.l[2].s",
            "$.k[1]",
            "$.N",
            "$.rare",
            "$.none",
            "$.s.x",
            "$");

    private static final List<String> WORDS =
            List.of("", "a", "ab", "abc", "B", "é", "true", "12", " 7 ", "1.5", "x y", "2030-01-02");

    private final Random random;

    public RandomData(long seed) {
        random = new Random(seed);
    }

    /** A query of (id, g, v) with this many rows. */
    public String rows(int firstId, int count) {
        StringJoiner rows =
                new StringJoiner(", ", "SELECT id, g, parse_json(json) AS v FROM VALUES ", " AS given(id, g, json)");
        for (int id = firstId; id < firstId + count; id++) {
            String group = random.nextInt(8) == 0 ? "NULL" : "'g" + random.nextInt(4) + "'";
            rows.add("(" + id + ", " + group + ", " + (random.nextInt(25) == 0 ? "NULL" : "'" + document(id) + "'")
                    + ")");
        }
        return rows.toString();
    }

    private String document(int id) {
        return random.nextInt(20) == 0 ? anything(1) : object(id, 2);
    }

    private String object(int id, int depth) {
        StringJoiner fields = new StringJoiner(",", "{", "}");
        field(fields, "n", 85, () -> Integer.toString(id / 3 - random.nextInt(20)));
        field(fields, "d", 70, this::decimal);
        field(fields, "s", 80, this::word);
        if (depth > 0) {
            field(fields, "o", 70, () -> object(id, depth - 1));
        }
        if (depth == 2) {
            field(fields, "b", 60, () -> Boolean.toString(random.nextBoolean()));
            field(fields, "m", 90, () -> anything(1));
            field(
                    fields,
                    "t",
                    60,
                    () -> "\"2030-0" + (1 + random.nextInt(9)) + "-1" + random.nextInt(9) + "T0" + random.nextInt(9)
                            + ":30:00Z\"");
            field(fields, "l", 70, () -> array(() -> random.nextInt(6) == 0 ? anything(0) : object(id, 0)));
            field(fields, "k", 50, () -> array(() -> Integer.toString(random.nextInt(5))));
            field(fields, "N", 20, this::decimal);
            field(fields, "rare", 2, this::word);
        }
        return fields.toString();
    }

    private void field(StringJoiner fields, String key, int percent, Supplier<String> usual) {
        if (random.nextInt(100) < percent) {
            fields.add("\"" + key + "\":" + (random.nextInt(12) == 0 ? anything(1) : usual.get()));
        }
    }

    private String anything(int depth) {
        return switch (random.nextInt(depth > 0 ? 9 : 7)) {
            case 0 -> "null";
            case 1 -> Boolean.toString(random.nextBoolean());
            case 2 -> Integer.toString(random.nextInt(300) - 100);
            case 3 -> decimal();
            case 4 -> random.nextInt(40) + ".5e" + (random.nextInt(3) - 1);
            case 5 -> random.nextBoolean() ? "5000000000" : "123456789012345678901.25";
            case 6 -> word();
            case 7 -> array(() -> anything(depth - 1));
            default -> random.nextBoolean() ? "{}" : "{\"x\":" + anything(depth - 1) + "}";
        };
    }

    private String decimal() {
        return BigDecimal.valueOf(random.nextInt(4000) - 1000, 1 + random.nextInt(3))
                .toPlainString();
    }

    private String word() {
        return "\"" + WORDS.get(random.nextInt(WORDS.size())) + "\"";
    }

    private String array(Supplier<String> element) {
        return Stream.generate(element).limit(random.nextInt(4)).collect(Collectors.joining(",", "[", "]"));
    }
}
