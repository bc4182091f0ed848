package dev.varve.internal.variant.xml;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.error.VarveException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class XmlParserTest {
    private final XmlParser parser = new XmlParser(XmlOptions.DEFAULT);

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            <r id="7" kind="x"><a>true</a></r> | {"_id":7,"_kind":"x","a":true}
            <r><i>1</i><j/><i>three</i><i><n>1</n><n>2</n></i></r> | {"i":[1,"three",{"n":[1,2]}],"j":null}
            <r><p>2.50</p><q>1e3</q><w unit="kg">12</w></r> | {"p":2.5,"q":1000,"w":{"_VALUE":12,"_unit":"kg"}}
            <r><t> a &amp; <![CDATA[<b>]]><!-- c -->d </t></r> | {"t":"a & <b>d"}
            <r>lead<k>1</k>tail</r> | {"_VALUE":["lead","tail"],"k":1}
            <r><c>0072</c><p>4,25</p><d>2030-01-02</d><e>1e400</e></r> | {"c":"0072","d":"2030-01-02","e":"1e400","p":"4,25"}
            <r><a>1</a><A>2</A><x:a>3</x:a></r> | {"A":2,"a":1,"x:a":3}
            """)
    void convertsElements(String xml, String json) {
        assertThat(parser.parse(xml).toJson()).isEqualTo(json);
    }

    @Test
    void takesSparksOptions() {
        XmlOptions options =
                XmlOptions.from(Map.of("ATTRIBUTEPREFIX", "@", "valueTag", "text", "inferSchema", "false"));
        assertThat(new XmlParser(options).parse("<r a=\"1\">2</r>").toJson())
                .isEqualTo("{\"@a\":\"1\",\"text\":\"2\"}");
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "<r><a>1</r>", "<r/><r/>", "<r>&unknown;</r>", "text"})
    void refusesWhatIsNotWellFormed(String xml) {
        assertThatThrownBy(() -> parser.parse(xml)).isInstanceOf(XmlException.class);
    }

    @Test
    void neverReadsADtdOrAnExternalEntity(@TempDir Path folder) throws IOException {
        Path file = Files.writeString(folder.resolve("other.txt"), "not a DTD");
        assertThat(parser.parse("<!DOCTYPE r SYSTEM \"" + file.toUri() + "\"><r>1</r>")
                        .toJson())
                .isEqualTo("1");
        assertThatThrownBy(() -> parser.parse("<!DOCTYPE r [<!ENTITY e SYSTEM \"" + file.toUri() + "\">]><r>&e;</r>"))
                .isInstanceOf(XmlException.class);
    }

    @Test
    void refusesDeepNesting() {
        assertThatThrownBy(() -> parser.parse("<a>".repeat(100_000))).isInstanceOf(VarveException.class);
    }
}
