package dev.varve.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class VariantPathTest {
    @Test
    void aDotInAKeyIsNotNesting() {
        Variant variant = Variant.parseJson("{\"a.b\":1,\"a\":{\"b\":[0,2]},\"\":3}");
        assertThat(variant.get(VariantPath.parse("$[\"a.b\"]")).getLong()).isEqualTo(1);
        assertThat(variant.get(VariantPath.parse("$.a.b[1]")).getLong()).isEqualTo(2);
        assertThat(variant.get(VariantPath.parse("$['']")).getLong()).isEqualTo(3);
        assertThat(variant.get(VariantPath.parse("$.A"))).isNull();
        assertThat(variant.get(VariantPath.parse("$.a[0]"))).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"plain", "", "two words", "a.b", "x[0]", "it's", "\"q\"", "'\"", "7", "naïve"})
    void printsWhatParsesBack(String key) {
        VariantPath path = VariantPath.ROOT.key(key).index(12).key(key);
        assertThat(VariantPath.parse(path.toString())).isEqualTo(path).hasSameHashCodeAs(path);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "a", "$.", "$..a", "$a", "$[-1]", "$[*]", "$[0", "$['a]", "$[99999999999]", "$x1]"})
    void refusesOtherSyntax(String text) {
        assertThatThrownBy(() -> VariantPath.parse(text)).hasMessageStartingWith("[INVALID_VARIANT_GET_PATH]");
    }
}
