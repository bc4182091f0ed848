package dev.varve.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.variant.Metadata;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The Parquet project's shredded files, against the variants that it expects. */
class ShreddedVariantCasesTest {
    @TestFactory
    List<DynamicTest> everyCase() throws IOException {
        Path folder = Scans.testdata("shredded_variant");
        List<DynamicTest> tests = new ArrayList<>();
        for (JsonNode test :
                new ObjectMapper().readTree(folder.resolve("cases.json").toFile())) {
            if (test.has("parquet_file")) {
                tests.add(DynamicTest.dynamicTest(test.get("parquet_file").asText(), () -> check(folder, test)));
            }
        }
        assertThat(tests).hasSize(137);
        return tests;
    }

    private static void check(Path folder, JsonNode test) throws IOException {
        Path file = folder.resolve(test.get("parquet_file").asText());
        // Cases 43 and 125 hold a field twice, which a reader may refuse.
        if (test.has("error_message")
                || Set.of(43, 125).contains(test.get("case_number").asInt())) {
            assertThatThrownBy(() -> Scans.rows(file))
                    .isInstanceOf(VarveException.class)
                    .hasMessageContainingAll("MALFORMED_VARIANT", file.toString());
            return;
        }
        List<Variant> expected = new ArrayList<>();
        for (JsonNode name :
                test.has("variant_files") ? test.get("variant_files") : List.of(test.get("variant_file"))) {
            byte[] bytes = name.isNull() ? null : Files.readAllBytes(folder.resolve(name.asText()));
            expected.add(bytes == null ? null : Variant.of(bytes, 0, bytes, Metadata.byteLength(bytes, 0)));
        }
        VariantVector reference = Values.vector(Primitive.VARIANT, expected).asVariants();
        VariantVector actual =
                Scans.batches(Scans.open(file)).getFirst().column(1).asVariants();
        assertThat(Scans.texts(actual, Primitive.VARIANT)).isEqualTo(Scans.texts(reference, Primitive.VARIANT));
        assertThat(Scans.texts(actual.toJson(ZoneOffset.UTC), Primitive.STRING))
                .isEqualTo(Scans.texts(reference.toJson(ZoneOffset.UTC), Primitive.STRING));
        for (String path : List.of("$", "$.a", "$.b", "$.d", "$.c.a", "$[0]", "$[1].b", "$[0][1]")) {
            for (Primitive type : Primitive.values()) {
                VariantPath parsed = VariantPath.parse(path);
                assertThat(Scans.texts(actual.extract(parsed, type, Scans.STRICT.lenient()), type))
                        .as(path + " as " + type)
                        .isEqualTo(Scans.texts(reference.extract(parsed, type, Scans.STRICT.lenient()), type));
            }
        }
    }
}
