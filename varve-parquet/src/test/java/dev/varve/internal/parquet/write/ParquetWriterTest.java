package dev.varve.internal.parquet.write;

import static dev.varve.internal.parquet.write.WrittenFiles.query;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.Bytes;
import dev.varve.variant.VariantPath;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.LongFunction;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.Util;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ParquetWriterTest {
    private static final int ROWS = 40_000;

    @TempDir
    Path folder;

    private Path file() {
        return folder.resolve("data.parquet");
    }

    private FileSummary write(DataType type, Vector values, WriteOptions options) throws IOException {
        return WrittenFiles.write(
                file(), StructType.of(new Field("c", type)), options, new Batch(values.size(), values));
    }

    /** Checks a column against DuckDB's text, for values that repeat, that do not, and that start to differ late. */
    private void check(DataType type, String duckDbType, LongFunction<Object> value, LongFunction<String> text)
            throws Exception {
        Random random = new Random(4);
        for (int firstDistinctRow : new int[] {0, ROWS / 2, ROWS}) {
            long[] seeds = IntStream.range(0, ROWS)
                    .mapToLong(row -> row >= firstDistinctRow ? random.nextLong() : random.nextInt(300) - 100)
                    .toArray();
            write(
                    type,
                    Values.vector(
                            type,
                            LongStream.of(seeds)
                                    .mapToObj(seed -> seed % 7 == 0 ? null : value.apply(seed))
                                    .toList()),
                    WriteOptions.DEFAULT);
            assertThat(query(file(), "SELECT c::VARCHAR FROM FILE"))
                    .isEqualTo(LongStream.of(seeds)
                            .mapToObj(seed -> seed % 7 == 0 ? null : text.apply(seed))
                            .toList());
        }
        assertThat(query(file(), "SELECT typeof(c) FROM FILE LIMIT 1")).containsExactly(duckDbType);
    }

    @Test
    void writesNumbers() throws Exception {
        check(Primitive.BIGINT, "BIGINT", seed -> seed, seed -> "" + seed);
        check(Primitive.INT, "INTEGER", seed -> (int) seed, seed -> "" + (int) seed);
        check(Primitive.TINYINT, "TINYINT", seed -> (byte) seed, seed -> "" + (byte) seed);
        check(Primitive.BOOLEAN, "BOOLEAN", seed -> seed % 2 == 0, seed -> "" + (seed % 2 == 0));
        check(Primitive.DOUBLE, "DOUBLE", seed -> seed % 999_999 + 0.5, seed -> "" + (seed % 999_999 + 0.5));
        check(Primitive.FLOAT, "FLOAT", seed -> seed % 99_999 + 0.5f, seed -> "" + (seed % 99_999 + 0.5f));
    }

    @Test
    void numbersOfMixedSizesArePlain() throws Exception {
        check(Primitive.BIGINT, "BIGINT", seed -> seed >> (seed & 63), seed -> "" + (seed >> (seed & 63)));
        Random random = new Random(4);
        for (int spread : new int[] {1, 60}) {
            write(
                    Primitive.BIGINT,
                    LongVector.of(random.longs(ROWS)
                            .map(bits -> bits >> random.nextInt(spread))
                            .toArray()),
                    WriteOptions.DEFAULT);
            assertThat(query(file(), "SELECT encodings FROM parquet_metadata(FILE)")
                            .get(0))
                    .contains(spread == 1 ? "DELTA_BINARY_PACKED" : "PLAIN");
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {9, 18, 38})
    void writesDecimals(int precision) throws Exception {
        LongFunction<BigDecimal> value =
                seed -> new BigDecimal(BigInteger.valueOf(seed).pow(3).remainder(BigInteger.TEN.pow(precision)), 2);
        check(
                new DecimalType(precision, 2),
                "DECIMAL(" + precision + ",2)",
                value::apply,
                seed -> value.apply(seed).toPlainString());
    }

    @Test
    void writesStringsAndDates() throws Exception {
        for (String prefix : List.of("", "a long shared prefix, é: ".repeat(3))) {
            check(Primitive.STRING, "VARCHAR", seed -> prefix + seed, seed -> prefix + seed);
        }

        check(
                Primitive.DATE,
                "DATE",
                seed -> seed % 100_000,
                seed -> LocalDate.ofEpochDay(seed % 100_000).toString());
    }

    @Test
    void writesNestedTypesWithFieldIds() throws Exception {
        StructType type = StructType.of(
                new Field("l", new ArrayType(new ArrayType(Primitive.BIGINT))),
                new Field("m", new MapType(Primitive.STRING, StructType.of(new Field("t", Primitive.TIMESTAMP_NTZ)))));
        List<String> documents = List.of(
                "{\"l\":[[1,null],[],null,[2]],\"m\":{\"a\":{\"t\":\"2030-01-02 03:04:05\"},\"b\":null}}",
                "null",
                "{\"l\":[],\"m\":{}}",
                "{\"l\":null,\"m\":null}");
        List<String> rows = IntStream.range(0, 9000)
                .mapToObj(row -> documents.get(row * row % 7 % 4 + (row % 5 == 0 ? 1 : 0)))
                .toList();
        Vector values = WrittenFiles.text(rows).extract(VariantPath.ROOT, type, new CastOptions(true, ZoneOffset.UTC));
        write(
                type,
                values,
                WriteOptions.DEFAULT.withFieldIds(Map.of(List.of("c"), 1, List.of("c", "m", "value", "t"), 7)));
        assertThat(query(file(), "SELECT coalesce(to_json(c), 'null') FROM FILE"))
                .isEqualTo(rows);
        assertThat(query(file(), "SELECT name || field_id FROM parquet_schema(FILE) WHERE field_id IS NOT NULL"))
                .containsExactly("c1", "t7");
    }

    @Test
    void writesAFileWithoutRows() throws Exception {
        WrittenFiles.write(file(), WrittenFiles.VARIANTS, WriteOptions.DEFAULT);
        assertThat(query(file(), "SELECT count(*) FROM FILE")).containsExactly("0");
    }

    @Test
    void valuesWithNaNGetNoBounds() throws IOException {
        ColumnStatistics statistics = write(
                        Primitive.DOUBLE,
                        Values.vector(Primitive.DOUBLE, List.of(1.0, Double.NaN)),
                        WriteOptions.DEFAULT)
                .statistics()
                .get(0);
        assertThat(statistics.min()).isNull();
        assertThat(statistics.max()).isNull();
    }

    @ParameterizedTest
    @ValueSource(strings = {"x", "日", "🦔", "x¿"})
    void shortenedBoundsStillHold(String unit) throws IOException {
        String value = "a" + unit.repeat(100);
        ColumnStatistics statistics = write(
                        Primitive.STRING, Values.vector(Primitive.STRING, List.of(value)), WriteOptions.DEFAULT)
                .statistics()
                .get(0);
        assertThat(value).startsWith((String) statistics.min());
        assertThat((String) statistics.max())
                .hasSizeLessThan(50)
                .isGreaterThan(value)
                .doesNotContain("\uFFFD");
    }

    @Test
    void writesBloomFiltersOnRequest() throws Exception {
        Vector even =
                LongVector.of(LongStream.range(0, ROWS).map(row -> row * 2).toArray());
        write(Primitive.BIGINT, even, WriteOptions.fromProperties(Map.of("varve.bloomFilters", "c")));
        assertThat(query(file(), "SELECT bloom_filter_excludes FROM parquet_bloom_probe(FILE, 'c', 500)"))
                .containsExactly("false");
        assertThat(query(file(), "SELECT bloom_filter_excludes FROM parquet_bloom_probe(FILE, 'c', 501)"))
                .containsExactly("true");
    }

    @Test
    void pageIndexesAndChecksumsDescribeThePages() throws IOException {
        write(Primitive.BIGINT, LongVector.of(LongStream.range(0, ROWS).toArray()), WriteOptions.DEFAULT);
        byte[] bytes = Files.readAllBytes(file());
        FileMetaData footer =
                Util.readFileMetaData(from(bytes, bytes.length - 8 - Bytes.getInt(bytes, bytes.length - 8)));
        ColumnChunk chunk = footer.getRow_groups().getFirst().getColumns().getFirst();
        ColumnIndex index = Util.readColumnIndex(from(bytes, chunk.getColumn_index_offset()));
        List<PageLocation> pages = Util.readOffsetIndex(from(bytes, chunk.getOffset_index_offset()))
                .getPage_locations();
        assertThat(pages).hasSizeGreaterThan(1);
        for (int i = 0; i < pages.size(); i++) {
            long firstRow = pages.get(i).getFirst_row_index();
            InputStream page = from(bytes, pages.get(i).getOffset());
            PageHeader header = Util.readPageHeader(page);
            CRC32 checksum = new CRC32();
            checksum.update(page.readNBytes(header.getCompressed_page_size()));
            assertThat(header.getCrc()).isEqualTo((int) checksum.getValue());
            assertThat(bytes.length - page.available() - pages.get(i).getOffset())
                    .isEqualTo(pages.get(i).getCompressed_page_size());
            assertThat(firstRow % 4096).isZero();
            assertThat(index.getMin_values()
                            .get(i)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .getLong())
                    .isEqualTo(firstRow);
            assertThat(index.getMax_values()
                            .get(i)
                            .order(ByteOrder.LITTLE_ENDIAN)
                            .getLong())
                    .isEqualTo(firstRow + header.getData_page_header().getNum_values() - 1);
        }
    }

    private static InputStream from(byte[] bytes, long offset) {
        return new ByteArrayInputStream(bytes, (int) offset, bytes.length);
    }
}
