package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.parse.Parsing;
import java.time.ZoneOffset;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StrictReaderTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "a STRING, b DOUBLE",
                "a TINYINT, b BOOLEAN",
                "a DATE, b STRUCT<a: DOUBLE, b: BIGINT>",
                "a ARRAY<STRING>, b VARIANT",
                "MAP<STRING, DOUBLE>",
                "ARRAY<STRUCT<a: STRING>>"
            })
    void answersAsJacksonDoes(String text) {
        compare(Parsing.schema(text), "FAILFAST");
        compare(Parsing.schema(text), "PERMISSIVE");
    }

    private static void compare(DataType schema, String mode) {
        Constant options = Constant.of(List.of(List.of("mode", mode)), new MapType(STRING, STRING));
        JsonRecords records = new JsonRecords(
                new Invocation(
                        "from_json",
                        List.of(Constant.NULL, Constant.NULL, options),
                        new Environment(ZoneOffset.UTC, 0, "default"),
                        Invocation.Written.PLAIN),
                schema);
        boolean showsReason = mode.equals("FAILFAST");
        Random random = new Random(7);
        for (int i = 0; i < 10_000; i++) {
            String json = RandomJson.document(random, i % 3) + (i % 10 == 0 ? " trailing" : "");
            assertThat(read(records.reader(), json, schema, showsReason))
                    .as(json)
                    .isEqualTo(read(records.lenientReader(), json, schema, showsReason));
        }
    }

    private static String read(Records.Reader reader, String json, DataType schema, boolean showsReason) {
        Object value = reader.read(BytesVector.of(json.getBytes(UTF_8)), 0);
        return (showsReason || reader.problem == null ? reader.problem : "malformed") + ": "
                + (Records.MISFIT.equals(value)
                        ? value
                        : Values.get(Values.vector(schema, Collections.singletonList(value)), 0, schema));
    }
}
