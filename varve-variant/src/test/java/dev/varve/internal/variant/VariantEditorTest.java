package dev.varve.internal.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.variant.Variant;
import dev.varve.variant.VariantPath;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class VariantEditorTest {
    private static final Variant DOCUMENT = Variant.parseJson("{\"a\":[1,null],\"o\":{\"n\":null}}");

    private static Variant edit(String operation, String pathText) {
        VariantEditor editor = new VariantEditor();
        VariantPath path = VariantEditor.parsePath(pathText);
        Variant value = Variant.parseJson("9");
        VariantWriter edited = switch (operation) {
            case "set" -> editor.set(DOCUMENT, path, value, true);
            case "replace" -> editor.set(DOCUMENT, path, value, false);
            case "insert" -> editor.insert(DOCUMENT, path, value);
            case "append" -> editor.arrayAppend(DOCUMENT, path, value);
            case "delete" -> editor.delete(DOCUMENT, path);
            default -> editor.stripNulls(DOCUMENT, operation.equals("strip all"));
        };
        return edited.build();
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            set | $.a[1] | {"a":[1,9],"o":{"n":null}}
            set | $.a[3].k | {"a":[1,null,null,{"k":9}],"o":{"n":null}}
            replace | $.o.n | {"a":[1,null],"o":{"n":9}}
            replace | $.x.y | {"a":[1,null],"o":{"n":null}}
            insert | $.a[0] | {"a":[9,1,null],"o":{"n":null}}
            insert | $.b[1] | {"a":[1,null],"b":[null,9],"o":{"n":null}}
            append | $.a | {"a":[1,null,9],"o":{"n":null}}
            append | $.x | {"a":[1,null],"o":{"n":null}}
            delete | $.a[0] | {"a":[null],"o":{"n":null}}
            delete | $.o.n | {"a":[1,null],"o":{}}
            delete | $.a.k | {"a":[1,null],"o":{"n":null}}
            strip all | $ | {"a":[1],"o":{}}
            strip fields | $ | {"a":[1,null],"o":{}}
            """)
    void editsAsSparkDoes(String operation, String path, String expected) {
        assertThat(edit(operation, path).toJson()).isEqualTo(expected);
    }

    @ParameterizedTest
    @CsvSource({
        "insert, $.o.n, VARIANT_DUPLICATE_KEY",
        "set, $.a.k, VARIANT_PATH_TYPE_MISMATCH",
        "append, $.o, VARIANT_PATH_TYPE_MISMATCH",
        "delete, $, INVALID_VARIANT_PATH",
        "set, a, INVALID_VARIANT_PATH",
        "set, $.a[2000000000], VARIANT_SIZE_LIMIT"
    })
    void refusesWhatCannotBeDone(String operation, String path, String condition) {
        assertThatThrownBy(() -> edit(operation, path)).hasMessageStartingWith("[" + condition + "]");
    }

    /** The documents share one array of metadata, as in a vector, and have more keys than a writer remembers. */
    @Test
    void oneEditorKeepsTheKeysOfManyDocumentsApart() {
        Random random = new Random(1);
        List<Variant> documents = new ArrayList<>();
        ByteBuilder metadata = new ByteBuilder(16);
        for (int i = 0; i < 30_000; i++) {
            documents.add(
                    Variant.parseJson("{\"k%d\":{\"j%d\":%d},\"gone\":0}".formatted(i, random.nextInt(100_000), i)));
            metadata.append(
                    documents.getLast().metadataBytes(), 0, documents.getLast().metadataLength());
        }
        VariantEditor editor = new VariantEditor();
        VariantPath path = VariantPath.ROOT.key("gone");
        int offset = 0;
        for (Variant document : documents) {
            Variant packed = Variant.of(metadata.array(), offset, document.valueBytes(), 0);
            offset += document.metadataLength();
            assertThat(editor.delete(packed, path).build().toJson())
                    .isEqualTo(document.toJson().replace("\"gone\":0,", ""));
        }
    }

    @Test
    void editsAnObjectWhoseKeysAreInSparksOrder() {
        String emoji = "😀";
        String wideA = "Ａ";
        byte[] metadata =
                Variant.parseJson("{\"" + emoji + "\":1,\"" + wideA + "\":2}").metadataBytes();
        // Ids 0 and 1, in the order of UTF-16, with the integers 1 and 2.
        Variant spark = Variant.of(metadata, new byte[] {2, 2, 0, 1, 0, 2, 4, 12, 1, 12, 2});
        VariantEditor editor = new VariantEditor();
        assertThat(editor.set(spark, VariantPath.ROOT.key(wideA), Variant.NULL, true)
                        .build()
                        .toJson())
                .isEqualTo("{\"" + wideA + "\":null,\"" + emoji + "\":1}");
        assertThat(editor.delete(spark, VariantPath.ROOT.key(emoji)).build().toJson())
                .isEqualTo("{\"" + wideA + "\":2}");
    }
}
