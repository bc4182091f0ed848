package dev.varve.internal.sql.function.json;

import java.util.List;
import java.util.Random;
import java.util.StringJoiner;

/** Small documents with the keys a and b, some of which are lenient JSON or malformed. */
final class RandomJson {
    private static final List<String> SCALARS = List.of(
            "null",
            "true",
            "-0",
            "-0.00",
            "0",
            "300",
            "0.0001",
            "12345678.90",
            "0.1234567890123456789",
            "\"2030-01-02\"",
            "NaN",
            "12",
            "1.50",
            "1e2",
            "99999999999999999999",
            "\"x\\n\\u00e9\"",
            "'lenient'",
            "\"\"",
            "nul");

    static String document(Random random, int depth) {
        if (depth == 3 || random.nextInt(4) == 0) {
            return " " + SCALARS.get(random.nextInt(SCALARS.size()));
        }
        boolean isObject = random.nextInt(5) > 0;
        StringJoiner parts = new StringJoiner(",", isObject ? "{" : "[", isObject ? " }" : "]");
        for (int left = random.nextInt(4); left > 0; left--) {
            parts.add((isObject ? List.of("\"a\":", "\"b\" :", "\"\\u0061\":").get(random.nextInt(3)) : "")
                    + document(random, depth + 1));
        }
        return parts.toString();
    }

    private RandomJson() {}
}
