package dev.varve.variant;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.varve.error.VarveException;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.HexFormat;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class VariantTest {
    private static final Path PUBLISHED =
            Path.of(System.getProperty("varve.shared"), "testdata/parquet-testing/variant");

    private static Variant published(String name) throws IOException {
        assumeTrue(Files.isDirectory(PUBLISHED), "The parquet-testing files are absent");
        return Variant.of(
                Files.readAllBytes(PUBLISHED.resolve(name + ".metadata")),
                Files.readAllBytes(PUBLISHED.resolve(name + ".value")));
    }

    private static byte[] hex(String bytes) {
        return HexFormat.of().parseHex(bytes);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            array_empty | []
            array_primitive | [2,1,5,9]
            object_empty | {}
            primitive_binary | "AxM33q2+78r+"
            primitive_boolean_false | false
            primitive_boolean_true | true
            primitive_date | "2025-04-16"
            primitive_decimal16 | 12345678912345678.9
            primitive_decimal4 | 12.34
            primitive_decimal8 | 12345678.9
            primitive_double | 1.2345678901234E9
            primitive_float | 1.234568E9
            primitive_int16 | 1234
            primitive_int32 | 123456
            primitive_int64 | 1234567890123456789
            primitive_int8 | 42
            primitive_null | null
            primitive_time | "12:33:54.123456"
            primitive_timestamp | "2025-04-16 12:34:56.78-04:00"
            primitive_timestampntz | "2025-04-16 12:34:56.78"
            primitive_timestamp_nanos | "2024-11-07 08:33:54.123456789-04:00"
            primitive_timestampntz_nanos | "2024-11-07 12:33:54.123456789"
            primitive_uuid | "f24f9b64-81fa-49d1-b74e-8c09a6e31c56"
            """)
    void readsAndRewritesThePublishedValues(String name, String json) throws IOException {
        Variant variant = published(name);
        variant.validate();
        assertThat(variant.toJson(ZoneOffset.ofHours(-4))).isEqualTo(json);
        assertThat(new VariantBuilder().append(variant).build().valueBytes()).isEqualTo(variant.valueBytes());
    }

    @ParameterizedTest
    @ValueSource(strings = {"array_nested", "object_nested", "object_primitive", "primitive_string", "short_string"})
    void readsThePublishedDocuments(String name) throws IOException {
        Variant variant = published(name);
        variant.validate();
        String dictionary =
                Files.readString(PUBLISHED.resolve("data_dictionary.json")).replaceFirst(",\\s*}\\s*$", "}");
        assertThat(variant.toJson())
                .isEqualTo(Variant.parseJson(dictionary).field(name).toJson());
    }

    @Test
    void givesBackEveryTypeThatWasAppended() {
        UUID uuid = UUID.fromString("f24f9b64-81fa-49d1-b74e-8c09a6e31c56");
        Instant nanos = Instant.parse("1969-12-31T23:59:59.000000001Z");
        LocalDateTime local = LocalDateTime.parse("2030-01-02T03:04:05.000006");
        List<Variant> values = new VariantBuilder()
                .beginArray()
                .appendUuid(uuid)
                .appendTimestamp(nanos)
                .appendTimestampNtz(local)
                .appendDate(local.toLocalDate())
                .appendTime(local.toLocalTime())
                .appendBinary(hex("cafe"))
                .appendFloat(1.5f)
                .appendDecimal(new BigDecimal("1E+20"))
                .appendDouble(Double.POSITIVE_INFINITY)
                .endArray()
                .build()
                .values();
        assertThat(values.get(0).getUuid()).isEqualTo(uuid);
        assertThat(values.get(1).getTimestamp()).isEqualTo(nanos);
        assertThat(values.get(2).getTimestampNtz()).isEqualTo(local);
        assertThat(values.get(3).getDate()).isEqualTo(local.toLocalDate());
        assertThat(values.get(4).getTime()).isEqualTo(local.toLocalTime());
        assertThat(values.get(5).getBinary()).isEqualTo(hex("cafe"));
        assertThat(values.get(6).getFloat()).isEqualTo(1.5f);
        assertThat(values.get(7).getDecimal()).isEqualTo("100000000000000000000");
        assertThat(values.get(8).toJson()).isEqualTo("\"Infinity\"");
        assertThatThrownBy(() -> values.get(0).getLong()).hasMessageStartingWith("[INVALID_VARIANT_CAST]");
    }

    @Test
    void refusesCallsOutOfOrderAndRepeatedKeys() {
        assertThatThrownBy(() -> new VariantBuilder().beginObject().appendNull())
                .isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> new VariantBuilder().beginArray().build()).isInstanceOf(IllegalStateException.class);
        assertThatThrownBy(() -> new VariantBuilder()
                        .beginObject()
                        .key("a")
                        .appendNull()
                        .key("a")
                        .appendNull()
                        .endObject())
                .hasMessageStartingWith("[VARIANT_DUPLICATE_KEY]");
    }

    @Test
    void ordersKeysByTheirBytesAndFindsThemInSparksOrderToo() {
        String others =
                IntStream.range(0, 40).mapToObj(i -> "\"k" + i + "\":0,").collect(Collectors.joining());
        Variant ours = Variant.parseJson("{" + others + "\"😀\":1,\"Ａ\":2}");
        assertThat(ours.keys()).endsWith("Ａ", "😀");

        // Swaps the ids and the offsets of the last two of the 42 fields.
        byte[] value = ours.valueBytes();
        for (int last : new int[] {2 + 41, 2 + 42 + 41}) {
            byte swapped = value[last];
            value[last] = value[last - 1];
            value[last - 1] = swapped;
        }
        for (Variant variant : List.of(ours, Variant.of(ours.metadataBytes(), value))) {
            variant.validate();
            assertThat(variant.field("😀").getLong()).isEqualTo(1);
            assertThat(variant.field("Ａ").getLong()).isEqualTo(2);
        }
    }

    @Test
    void writesTheMetadataHeaderThatItsKeysNeed() {
        assertThat(Variant.parseJson("{\"y\":1,\"x\":2}").metadataBytes()[0]).isEqualTo((byte) 0x01);
        Variant wide = Variant.parseJson("{\"" + "b".repeat(200) + "\":1,\"" + "a".repeat(200) + "\":2}");
        assertThat(wide.metadataBytes()[0]).isEqualTo((byte) 0x41);
        assertThat(wide.field("a".repeat(200)).getLong()).isEqualTo(2);
        assertThat(wide.field("b".repeat(200)).getLong()).isEqualTo(1);
    }

    @Test
    void checksDeclaredSizesBeforeAllocating() {
        assertThatThrownBy(() -> Variant.of(hex("C1FFFFFF7F"), hex("00")))
                .hasMessageStartingWith("[MALFORMED_VARIANT]");
        assertThatThrownBy(() -> Variant.of(hex("010000"), hex("40FFFFFF7F")))
                .hasMessageStartingWith("[MALFORMED_VARIANT]");
    }

    @Test
    void refusesKeysThatSplitACharacterOrOverlap() {
        assertThatCode(Variant.of(hex("0102000203C3A961"), hex("00"))::validate).doesNotThrowAnyException();
        assertThatThrownBy(Variant.of(hex("0102000103C3A961"), hex("00"))::validate)
                .hasMessageContaining("a key is not UTF-8");
        assertThatThrownBy(Variant.of(hex("0102000203C36161"), hex("00"))::validate)
                .hasMessageContaining("a key is not UTF-8");
        assertThatThrownBy(Variant.of(hex("0102020103616263"), hex("00"))::validate)
                .hasMessageContaining("a key lies outside");
    }

    @Test
    void refusesForeignBytesThatAreTooDeepOrExpandExponentially() {
        for (int children : new int[] {1, 2}) {
            int depth = children == 1 ? 50_000 : 200;
            int headerBytes = 2 + 4 * (children + 1);
            ByteBuffer value = ByteBuffer.allocate(depth * headerBytes + 1).order(ByteOrder.LITTLE_ENDIAN);
            for (int level = depth - 1; level >= 0; level--) {
                value.put((byte) 0x0F)
                        .put((byte) children)
                        .put(new byte[4 * children])
                        .putInt(level * headerBytes + 1);
            }
            Variant variant = Variant.of(hex("010000"), value.array());
            assertThatThrownBy(variant::validate).isInstanceOf(VarveException.class);
            assertThatThrownBy(variant::toJson).isInstanceOf(VarveException.class);
            assertThatThrownBy(() -> new VariantBuilder().append(variant)).isInstanceOf(VarveException.class);
        }
    }

    @Test
    void mutatedBytesGiveAValueOrACleanError() {
        Random random = new Random(2);
        int valid = 0;
        for (int round = 0; round < 20_000; round++) {
            Variant original = Variant.parseJson(ParseJsonTest.randomJson(random, 2));
            byte[][] parts = {original.metadataBytes(), original.valueBytes()};
            byte[] part = parts[random.nextInt(2)];
            part[random.nextInt(part.length)] = (byte) random.nextInt(256);
            boolean validates = succeeds(() -> Variant.of(parts[0], parts[1]).validate());
            boolean reads = succeeds(() -> {
                Variant variant = Variant.of(parts[0], parts[1]);
                variant.get(VariantPath.parse("$.7[1]"));
                new VariantBuilder().append(variant).build().toJson();
            });
            boolean prints = succeeds(() -> Variant.of(parts[0], parts[1]).toJson());
            assertThat(!validates || (reads && prints)).isTrue();
            valid += validates ? 1 : 0;
        }
        assertThat(valid).isBetween(1_000, 19_000);
    }

    private static boolean succeeds(Runnable action) {
        try {
            action.run();
            return true;
        } catch (VarveException _) {
            return false;
        }
    }
}
