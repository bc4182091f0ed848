package dev.varve.internal.parquet.read;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.varve.error.VarveException;
import dev.varve.internal.parquet.write.WriteOptions;
import dev.varve.internal.variant.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A damaged file gives an error that names it: no other exception, no hang and no huge allocation. */
@Timeout(120)
class MutationTest {
    @TempDir
    Path folder;

    @Test
    void damageToOurPagesNeverGivesWrongRows() throws IOException {
        Path file =
                Scans.write(folder.resolve("f"), Documents.SCHEMA, Documents.rows(3, 300), WriteOptions.DEFAULT, 300);
        byte[] sound = Files.readAllBytes(file);
        String expected = Scans.rows(file).toString();
        int footerStart = sound.length - 8 - Bytes.getInt(sound, sound.length - 8);
        Random random = new Random(1);
        int refused = 0;
        for (int trial = 0; trial < 1000; trial++) {
            int position = random.nextInt(sound.length);
            String rows = readDamaged(sound, position, random);
            refused += rows == null ? 1 : 0;
            // The footer has no checksum, so damage there may rename a field.
            if (rows != null && position < footerStart) {
                assertThat(rows).as("damage at %d", position).isEqualTo(expected);
            }
        }
        assertThat(refused).isGreaterThan(400);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "data/alltypes_plain", "data/nullable.impala", "data/datapage_v2.snappy",
                        "data/delta_encoding_optional_column",
                "data/fixed_length_decimal", "data/hadoop_lz4_compressed", "data/rle_boolean_encoding",
                        "data/nested_maps.snappy",
                "data/byte_stream_split.zstd", "shredded_variant/case-083", "shredded_variant/case-126",
                        "shredded_variant/case-134"
            })
    void damageToFilesWithoutChecksumsGivesRowsOrACleanError(String name) throws IOException {
        byte[] sound = Files.readAllBytes(Scans.testdata(name + ".parquet"));
        Random random = new Random(name.hashCode());
        int refused = 0;
        for (int trial = 0; trial < Integer.getInteger("varve.mutations", 400); trial++) {
            refused += readDamaged(sound, random.nextInt(sound.length), random) == null ? 1 : 0;
        }
        assertThat(refused).isPositive();
    }

    @Test
    void aTruncatedFileIsRefused() throws IOException {
        Path file = Scans.write(folder.resolve("f"), Documents.SCHEMA, Documents.rows(3, 10), WriteOptions.DEFAULT, 10);
        byte[] sound = Files.readAllBytes(file);
        for (int length = 0; length < sound.length; length += 37) {
            Files.write(file, Arrays.copyOf(sound, length));
            assertThatThrownBy(() -> Scans.rows(file))
                    .isInstanceOf(VarveException.class)
                    .hasMessageContaining(file.toString());
        }
    }

    /** The rows as text, or null if the file was refused. */
    private String readDamaged(byte[] sound, int position, Random random) throws IOException {
        byte[] damaged = sound.clone();
        damaged[position] =
                (byte) (random.nextBoolean() ? random.nextInt() : damaged[position] ^ (1 << random.nextInt(8)));
        Path file = Files.write(folder.resolve("damaged"), damaged);
        try {
            return Scans.rows(file).toString();
        } catch (VarveException e) {
            assertThat(e).hasMessageContaining(file.toString());
            return null;
        }
    }
}
