package dev.varve.internal.parquet.read;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import dev.varve.variant.VariantPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;

/** Seeded documents whose paths drift, mix types, go missing and fall back to the remainder. */
final class Documents {
    static final StructType SCHEMA =
            StructType.of(new Field("id", Primitive.BIGINT), new Field("v", Primitive.VARIANT));

    static final List<VariantPath> PATHS = Stream.of(
                    "$",
                    "$.seq",
                    "$.kind",
                    "$.n",
                    "$.rarely",
                    "$.nullish",
                    "$.price",
                    "$.x",
                    "$.box",
                    "$.box.w",
                    "$.box.in.ok",
                    "$.box[0]",
                    "$.lines",
                    "$.lines[0]",
                    "$.lines[1].q",
                    "$.lines[0].tags[1]",
                    "$.lines[9]",
                    "$.map.k3",
                    "$.late",
                    "$.absent",
                    "$.seq.absent",
                    "$['a.b']",
                    "$[0]")
            .map(VariantPath::parse)
            .toList();

    private Documents() {}

    static List<List<Object>> rows(long seed, int count) {
        Random random = new Random(seed);
        List<List<Object>> rows = new ArrayList<>();
        for (int id = 0; id < count; id++) {
            rows.add(Arrays.asList((long) id, random.nextInt(97) == 0 ? null : document(random, id, count)));
        }
        return rows;
    }

    private static Variant document(Random random, int id, int count) {
        if (random.nextInt(200) == 0 && id < count / 3) {
            return Variant.parseJson(pick(random, "null", "7", "[1,{\"seq\":2}]", "{}"));
        }
        VariantBuilder out = new VariantBuilder().beginObject();
        out.key("seq").appendLong(id).key("kind").appendString("kind" + (id / 3000 * 2 + random.nextInt(2) * 4));
        out.key("x").appendDouble(id % 5000 == 4999 ? Double.NaN : id % 7 == 0 ? -0.0 : id / 100.0);
        put(out, "n", pick(random, "1", "2", "300", "70000", "5000000000", "\"12\"", "\"n/a\"", "2.5", "null", null));
        put(out, "rarely", id % 6000 == 5999 ? "\"900000\"" : Integer.toString(id));
        put(out, "nullish", random.nextInt(9) == 0 ? "null" : Integer.toString(id));
        put(out, "price", pick(random, id + ".25", id + ".50", id + ".75", id % 4000 == 0 ? "3" : null));
        put(
                out,
                "box",
                pick(
                        random,
                        "{\"w\":3,\"in\":{\"ok\":true}}",
                        "{\"w\":null,\"in\":{}}",
                        "{}",
                        "{\"w\":4}",
                        "\"flat\"",
                        "[1]"));
        put(
                out,
                "lines",
                pick(
                        random,
                        "[]",
                        "[{\"q\":1,\"tags\":[\"a\",\"b\\n\"]},{\"q\":\"2\",\"k" + id + "\":0}]",
                        "[{\"q\":5,\"tags\":[]},{\"q\":6},null,4]",
                        "null",
                        id > count / 2 ? "{\"q\":1}" : null));
        put(out, "map", "{\"k" + random.nextInt(2000) + "\":" + id + "}");
        put(out, "late", id > count * 0.9 ? "\"é" + id + "\"" : null);
        put(out, "a.b", pick(random, "true", "false", "1"));
        return out.endObject().build();
    }

    private static void put(VariantBuilder out, String key, String json) {
        if (json != null) {
            out.key(key).append(Variant.parseJson(json));
        }
    }

    private static String pick(Random random, String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
