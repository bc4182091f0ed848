package dev.varve.internal.sql.function.time;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Random;
import java.util.function.LongFunction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatetimePatternTest {
    @ParameterizedTest
    @ValueSource(
            strings = {
                "yyyy-MM-dd",
                "yyyy-MM-dd HH:mm:ss",
                "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'",
                "yyyy-MM-dd'T'HH:mm:ss.SSSXXX",
                "dd/MMM/yyyy:HH:mm:ss Z",
                "MMMyyyy HHZ",
                "ddMMM",
                "yyyy-MM-dd HH:mmZZ",
                "HH'h'XXX",
                "HH:mmXXXXX",
                "yyyyMMddHHmmss",
                "dd/MM/yyyy HH",
                "MM-dd",
                "yyyy",
                "HH:mm:ss.SSSSSS",
                "mm:ss",
                "yyyy dd",
                "yyyyMMddHHmmssSSS",
                "ddMMyyyy",
                "HH:mm:ss.SSSyyyy"
            })
    void bytesArePrintedAndReadAsJavaTimeDoes(String text) {
        DatetimePattern pattern = new DatetimePattern(text);
        Random random = new Random(1);
        LongFunction<byte[]> printer = pattern.printer(ZoneOffset.UTC);
        for (long micros = -1L << 44; micros < 1L << 44; micros += random.nextLong(1L << random.nextInt(40))) {
            assertThat(new String(printer.apply(micros), UTF_8)).isEqualTo(pattern.format(micros, ZoneOffset.UTC));
        }
        for (int i = 0; i < 3000; i++) {
            ZoneId zone = ZoneId.of(i % 2 == 0 ? "UTC" : "America/Sao_Paulo");
            long micros = random.nextLong() >> (4 + random.nextInt(10));
            byte[] printed = pattern.printer(zone).apply(micros);
            assertThat(new String(printed, UTF_8)).isEqualTo(pattern.format(micros, zone));

            printed[random.nextInt(printed.length)] = (byte) "0123469 t:+Za".charAt(random.nextInt(13));
            BytesVector changed =
                    Values.vector(STRING, List.of(new String(printed, UTF_8))).asBytes();
            assertThat(pattern.parse(changed, 0, TIMESTAMP, zone))
                    .as(changed.string(0))
                    .isEqualTo(pattern.parse(changed.string(0), TIMESTAMP, zone));
        }
    }
}
