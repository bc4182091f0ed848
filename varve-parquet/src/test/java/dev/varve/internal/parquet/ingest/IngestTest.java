package dev.varve.internal.parquet.ingest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.github.luben.zstd.Zstd;
import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

class IngestTest {
    @TempDir
    Path folder;

    private final Progress progress = new Progress();

    private List<String> read(List<Input> inputs, IngestOptions options, Ingest.Mode mode) {
        List<String> rows = new ArrayList<>();
        try (Morsels morsels = new Ingest(inputs, options, mode, progress)) {
            for (Morsel morsel; (morsel = morsels.next()) != null; ) {
                for (Batch batch; (batch = morsel.next()) != null; ) {
                    addRows(batch.column(0).asVariants(), rows);
                }
            }
        }
        return rows;
    }

    private static void addRows(VariantVector variants, List<String> rows) {
        BytesVector json = variants.toJson(ZoneOffset.UTC);
        IntStream.range(0, json.size()).forEach(row -> rows.add(json.string(row)));
    }

    private List<String> read(byte[] content, Map<String, String> options) {
        Input input = new Input.Piped("in", new ByteArrayInputStream(content));
        return read(List.of(input), IngestOptions.forJson(options), Ingest.Mode.DEFERRED);
    }

    private List<String> read(String text, Map<String, String> options) {
        return read(text.getBytes(UTF_8), options);
    }

    private List<String> readFiles(String pattern, Ingest.Mode mode) {
        return read(Input.list(Storage.LOCAL, folder + "/" + pattern), IngestOptions.JSON, mode);
    }

    private static List<String> split(String text, int chunkBytes, Ingest.Mode mode) throws IOException {
        JsonContext context = new JsonContext("in", IngestOptions.JSON, mode, null);
        List<String> rows = new ArrayList<>();
        try (JsonSplitter splitter =
                new JsonSplitter(context, new ByteArrayInputStream(text.getBytes(UTF_8)), chunkBytes, null)) {
            for (JsonChunk chunk; (chunk = splitter.next()) != null; ) {
                addRows(chunk.toVector(), rows);
            }
        }
        return rows;
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            BOM{"a":1}CRLFCRLF{"a":2} | {"a":1} {"a":2}
            {"a":1}{"a":2} {"a":"} {"}LF{"a":3}LFLFLFLFLFLFLFLFLFLF | {"a":1} {"a":2} {"a":"} {"} {"a":3}
            BOM[LF  {LF    "a": 1LF  },LF  {"a": 2}, 3, "]", [4]LF]LF | {"a":1} {"a":2} 3 "]" [4]
            [1,2]LF[3]LF | [1,2] [3]
            {LF"a": {LF"b": 1LF}LF}LF{LF"a": 2LF} | {"a":{"b":1}} {"a":2}
            1LF"two"LFnull trueLFBOM-4.5 | 1 "two" null true -4.5
            {"a":NaN,"b":-Infinity} | {"a":"NaN","b":"-Infinity"}
            []LF | ''
            """)
    void readsEveryLayoutWhereverTheBufferEnds(String layout, String expected) throws IOException {
        String text = layout.replace("BOM", "\uFEFF").replace("CR", "\r").replace("LF", "\n");
        for (int chunkBytes = 1; chunkBytes < text.length() + 8; chunkBytes++) {
            for (Ingest.Mode mode : Ingest.Mode.values()) {
                assertThat(String.join(" ", split(text, chunkBytes, mode))).isEqualTo(expected);
            }
        }
    }

    /** Jackson reads a sequence of documents, so it knows where each of them ends. */
    @Test
    void cutsWhereJacksonDoes() throws IOException {
        Random random = new Random(3);
        ObjectMapper jackson = new ObjectMapper();
        String[] documents = {
            "{}",
            "{\"a\":{\"b\":[{},{}]}}",
            "{\"s\":\"}\\n{\\\"} {\\\\\"}",
            "{\n \"a\": [\n  {}\n ]\n}",
            "{\"a\":{} }",
            "[{},[]]",
            "\"}\""
        };
        String[] separators = {"", " ", "\n", "\r\n", "\n\n "};
        for (int round = 0; round < 300; round++) {
            StringBuilder text = new StringBuilder("{\"first\":true}");
            for (int i = random.nextInt(12); i > 0; i--) {
                text.append(separators[random.nextInt(separators.length)])
                        .append(documents[random.nextInt(documents.length)]);
            }
            if (round % 2 == 1) {
                text.setCharAt(1 + random.nextInt(text.length() - 1), "{}[]\",\n".charAt(random.nextInt(7)));
            }
            List<String> expected = new ArrayList<>();
            try {
                jackson.readerFor(JsonNode.class)
                        .readValues(text.toString())
                        .readAll()
                        .forEach(node -> expected.add(node.toString()));
            } catch (IOException _) {
                expected.clear();
            }
            for (int size = 1; size < text.length() + 8; size++) {
                int chunkBytes = size;
                if (expected.isEmpty()) {
                    assertThatThrownBy(() -> split(text.toString(), chunkBytes, Ingest.Mode.DEFERRED))
                            .isInstanceOf(VarveException.class);
                } else {
                    assertThat(split(text.toString(), chunkBytes, Ingest.Mode.DEFERRED))
                            .isEqualTo(expected);
                }
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"a":1}LF{"a":LF{"a":3}LF{"a":4} | in, line 2, column 6: the record is cut off
            {"a":1}LF{"é":"xLF{"a":3} | in, line 2, column 8: the line ends inside a string
            {LF  "a": 1,LF  "b" 2LF} | in, line 3, column 7: expected ':'
            {"a":1,"a":2} | in, line 1, column 13: an object has the key "a" twice
            [{"a":1},LF{"a":2} | in, line 2, column 8: the file ends before its array does
            [1,2,] | in, line 1, column 6: expected an element
            {"a":1},LF{"a":2} | in, line 1, column 8: expected
            """)
    void saysWhereARecordIsBad(String layout, String message) {
        for (int size : new int[] {1, 9, 1000}) {
            for (Ingest.Mode mode : Ingest.Mode.values()) {
                assertThatThrownBy(() -> split(layout.replace("LF", "\n"), size, mode))
                        .hasMessageContaining(message);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 600_000})
    void theFirstLineEndShowsThatLinesEndWithReturn(int firstLength) throws IOException {
        Path rejects = folder.resolve("rejects");
        String first = "{\"a\":\"" + "x".repeat(firstLength) + "\"}";
        assertThat(read(
                        first + "\r{\"a\":\r{\"a\":3}\r{bad}\r{\"a\":5}\r\n",
                        Map.of("rejectsFile", rejects.toString())))
                .containsExactly(first, "{\"a\":3}", "{\"a\":5}");
        assertThat(Files.readAllLines(rejects)).hasSize(2);
    }

    @ParameterizedTest
    @ValueSource(strings = {"\n", "\r\n", "\r"})
    void setsBadRecordsAsideAndKeepsTheirNeighbours(String lineEnd) throws IOException {
        Path rejects = folder.resolve("rejects.jsonl");
        String text =
                "{\"a\":1}\n{\"a\":\n{\"a\":3}\nnot json\n\"b\": 1\n{\n  \"a\": oops\n}\n{\"a\":\"x\n{\"a\":5}\n{\"a";
        assertThat(read(text.replace("\n", lineEnd), Map.of("rejectsFile", rejects.toString())))
                .containsExactly("{\"a\":1}", "{\"a\":3}", "{\"a\":5}");
        List<Variant> rejected =
                Files.readAllLines(rejects).stream().map(Variant::parseJson).toList();
        assertThat(rejected)
                .extracting(reject -> reject.field("line").getLong())
                .containsExactly(2L, 4L, 5L, 7L, 9L, 11L);
        assertThat(rejected.get(0).field("record").getString()).isEqualTo("{\"a\":");
        assertThat(List.of(progress.rows(), progress.rejects())).containsExactly(3L, 6L);
    }

    @Test
    void checkedModeFailsEvenIfNobodyLooks() {
        Input input = new Input.Piped("in", new ByteArrayInputStream("{\"a\":tru}".getBytes(UTF_8)));
        try (Morsels morsels = new Ingest(List.of(input), IngestOptions.JSON, Ingest.Mode.CHECKED, progress)) {
            assertThatThrownBy(() -> morsels.next().next()).hasMessageContaining("line 1, column 6");
        }
    }

    @Test
    void takesOptions() {
        assertThat(read("[1,2]", Map.of("keepArray", "true"))).containsExactly("[1,2]");
        assertThat(read("{\"a\":1,\"a\":2}", Map.of("allowDuplicateKeys", "true")))
                .containsExactly("{\"a\":2}");
        assertThat(read("\"é\"".getBytes(ISO_8859_1), Map.of("encoding", "latin1")))
                .containsExactly("\"é\"");
        assertThat(read("\uFEFF[\"🦔\"]".getBytes(Charset.forName("UTF-16LE")), Map.of()))
                .containsExactly("\"🦔\"");
        assertThatThrownBy(() -> read("\"é\"".getBytes(ISO_8859_1), Map.of())).hasMessageContaining("not UTF-8");
        assertThatThrownBy(() -> read("1", Map.of("keepArrays", "true"))).hasMessageStartingWith("[INVALID_OPTIONS]");
    }

    private static byte[] gzip(String... members) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        for (String member : members) {
            try (OutputStream out = new GZIPOutputStream(bytes)) {
                out.write(member.getBytes(UTF_8));
            }
        }
        return bytes.toByteArray();
    }

    @Test
    void readsFoldersGlobsAndCompressedFiles() throws IOException {
        Files.createDirectories(folder.resolve("día [1]"));
        Files.write(folder.resolve("a.JSON.GZ"), gzip("1\n", "2\n"));
        Files.write(folder.resolve("b.zst"), Zstd.compress("3".getBytes(UTF_8)));
        Files.writeString(folder.resolve("día [1]/c.json"), "4");
        Files.writeString(folder.resolve("empty.json"), "");
        Files.writeString(folder.resolve("_SUCCESS"), "not data");
        assertThat(readFiles("", Ingest.Mode.CHECKED)).containsExactly("1", "2", "3", "4");
        assertThat(readFiles("{a,b}.*", Ingest.Mode.CHECKED)).containsExactly("1", "2", "3");
        assertThat(readFiles("**/*.json", Ingest.Mode.CHECKED)).containsExactly("4");
        assertThat(readFiles("día [1]/*", Ingest.Mode.CHECKED)).containsExactly("4");
        assertThatThrownBy(() -> readFiles("*.xml", Ingest.Mode.CHECKED)).hasMessageStartingWith("[PATH_NOT_FOUND]");
    }

    @Test
    void aCutOffCompressedFileIsAnError() throws IOException {
        for (byte[] whole : List.of(gzip("1\n2\n"), Zstd.compress("1\n2\n".getBytes(UTF_8)))) {
            assertThatThrownBy(() -> read(Arrays.copyOf(whole, whole.length - 2), Map.of()))
                    .hasMessageContaining("Cannot read in");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"DEFERRED", "CHECKED"})
    void aFileCutIntoRangesKeepsItsOrderAndLineNumbers(Ingest.Mode mode) throws IOException {
        List<String> lines = new ArrayList<>(IntStream.range(0, 60_000)
                .mapToObj(i -> "{\"i\":" + i + ",\"s\":\"" + "x".repeat(200) + "\"}")
                .toList());
        Path file = Files.write(folder.resolve("large.jsonl"), lines);
        assertThat(readFiles("large.jsonl", mode).equals(lines)).isTrue();
        assertThat(progress.bytes()).isEqualTo(progress.totalBytes()).isEqualTo(Files.size(file));

        lines.set(54_320, "{\"i\":oops}");
        Files.write(file, lines);
        assertThatThrownBy(() -> readFiles("large.jsonl", mode))
                .hasMessageContainingAll("large.jsonl, line 54321, column 6", "oops");
    }

    @Test
    void streamsAnArrayThatIsLongerThanTheLookahead() {
        String element = "{\"s\":\"" + "x".repeat(1000) + "\"}";
        String array = "[" + String.join(",", Collections.nCopies(20_000, element)) + "]";
        assertThat(read(array, Map.of())).hasSize(20_000).containsOnly(element);
        assertThatThrownBy(() -> read(array + "[]", Map.of())).hasMessageContaining("keepArray");
    }

    @Test
    void refusesAnEndlessRecord() {
        InputStream endless = new BulkInputStream() {
            @Override
            public int read(byte[] target, int offset, int length) {
                Arrays.fill(target, offset, offset + length, (byte) 'x');
                return length;
            }
        };
        InputStream record = new SequenceInputStream(new ByteArrayInputStream("{\"a\":\"".getBytes(UTF_8)), endless);
        assertThatThrownBy(() -> read(List.of(new Input.Piped("in", record)), IngestOptions.JSON, Ingest.Mode.DEFERRED))
                .hasMessageContaining("line 1, column 1: a record is longer than 128 MiB");
    }

    @Test
    void readsEachFileOfTheJsonTestSuiteAsOneRow() throws IOException {
        Path suite = Path.of(System.getProperty("varve.shared"), "testdata/json-test-suite/test_parsing");
        assumeTrue(Files.isDirectory(suite), "The JSON test suite is absent");
        List<Input> files = Input.list(Storage.LOCAL, suite + "/y_*");
        List<String> expected = new ArrayList<>();
        for (Input file : files) {
            byte[] json = Files.readAllBytes(Path.of(file.name()));
            expected.add(new VariantBuilder()
                    .allowDuplicateKeys(true)
                    .appendJson(json, 0, json.length)
                    .build()
                    .toJson());
        }
        IngestOptions options = IngestOptions.forJson(Map.of("keepArray", "true", "allowDuplicateKeys", "true"));
        assertThat(read(files, options, Ingest.Mode.DEFERRED)).hasSize(95).isEqualTo(expected);
    }

    @Test
    void readsXmlRecords() throws IOException {
        IngestOptions options = IngestOptions.forXml(Map.of("rowTag", "r"));
        Path file = Files.writeString(
                folder.resolve("a.xml"), "<all><r a=\"1\"/><other/>\n<deep><r><r>2</r></r></deep></all>");
        assertThat(read(Input.list(Storage.LOCAL, file.toString()), options, Ingest.Mode.CHECKED))
                .containsExactly("{\"_a\":1}", "{\"r\":2}");
        Files.writeString(file, "<all>\n<r>1</x></all>");
        assertThatThrownBy(() -> read(Input.list(Storage.LOCAL, file.toString()), options, Ingest.Mode.CHECKED))
                .hasMessageContaining("a.xml, line 2");
    }

    @Test
    void readsMedline() {
        Path file = Path.of(System.getProperty("varve.shared"), "data/medline-citations.xml.gz");
        assumeTrue(Files.exists(file), "The MEDLINE file is absent");
        IngestOptions options = IngestOptions.forXml(Map.of("rowTag", "MedlineCitation"));
        assertThat(read(Input.list(Storage.LOCAL, file.toString()), options, Ingest.Mode.CHECKED))
                .hasSize(604);
    }

    @Test
    void nothingAfterAGzipMemberIsDropped() throws IOException {
        byte[] first = gzip("1\n");
        byte[] both = gzip("1\n", "2\n");
        for (int length = first.length + 1; length < both.length; length++) {
            byte[] cut = Arrays.copyOf(both, length);
            assertThatThrownBy(() -> read(cut, Map.of())).isInstanceOf(VarveException.class);
        }
        assertThat(read(Arrays.copyOf(both, 300_000), Map.of())).containsExactly("1", "2");
        both[first.length] = 0;
        assertThatThrownBy(() -> read(both, Map.of()))
                .hasMessageContaining("damaged or cut off after byte " + first.length);
    }

    @Test
    void readsGzipMembersWhereverTheBufferEnds() throws IOException {
        for (int size = 1; size < 100; size++) {
            try (InputStream in = new WholeGzipStream(new ByteArrayInputStream(gzip("1\n", "", "2\n", "")), size)) {
                assertThat(in.readAllBytes()).asString(UTF_8).isEqualTo("1\n2\n");
                assertThat(in.read()).isEqualTo(-1);
            }
        }
    }

    @Test
    void textInAnotherEncodingLeadsToTheOption() {
        assertThatThrownBy(() -> read("{\"a\":\"é\"}".getBytes(StandardCharsets.ISO_8859_1), Map.of()))
                .hasMessageContaining("--encoding");
    }

    private List<String> readXmlWithRejects(byte[] xml) {
        return read(
                List.of(new Input.Piped("in", new ByteArrayInputStream(xml))),
                IngestOptions.forXml(Map.of("rowTag", "r", "rejectsFile", folder + "/rejects")),
                Ingest.Mode.CHECKED);
    }

    @ParameterizedTest
    @CsvSource({"UTF-8", "UTF-16", "ISO-8859-1"})
    void setsBadXmlRecordsAside(String encoding) throws IOException {
        String xml = """
                <?xml version="1.0" encoding="%s"?><!DOCTYPE all [<!-- it's --><!ENTITY e "<r>">]>
                <all><!-- <r> --><r a="/>">é</r><r>a & b</r><rr/>
                <r><r><![CDATA[</r>]]></r></r><r>
                <b>1 < 2</c></r><r a="1></r><x:r/></all>
                """.formatted(encoding);
        assertThat(readXmlWithRejects(xml.getBytes(Charset.forName(encoding))))
                .containsExactly("{\"_VALUE\":\"é\",\"_a\":\"/>\"}", "{\"r\":\"</r>\"}", "null");
        List<String> rejects = Files.readAllLines(folder.resolve("rejects"));
        assertThat(rejects).hasSize(3);
        assertThat(rejects.get(0)).contains("\"line\":2,\"column\":39", "\"record\":\"<r>a & b</r>\"");
        assertThat(rejects.get(1)).contains("\"line\":4,\"column\":7");
    }

    @ParameterizedTest
    @CsvSource({"<a><r>1<r>2</r></a>,never closed", "<a>r>1</r></a>,no start tag", "<a><r>1</r>,ends inside"})
    void xmlWhoseRecordsCannotBeToldApartFails(String xml, String message) {
        assertThatThrownBy(() -> readXmlWithRejects(xml.getBytes(UTF_8))).hasMessageContaining(message);
    }

    @Test
    void aLineOfTextThatStartsLikeJsonIsNoRow() throws IOException {
        Path rejects = folder.resolve("rejects.jsonl");
        assertThat(read("404 not found\n{}\n\"a\" : 1\n1 true \n2 x", Map.of("rejectsFile", rejects.toString())))
                .containsExactly("{}", "1", "true");
        assertThat(Files.readAllLines(rejects)).hasSize(3).first().asString().contains("404 not found");
    }
}
