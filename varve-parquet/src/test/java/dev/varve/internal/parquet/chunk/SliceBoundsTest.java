package dev.varve.internal.parquet.chunk;

import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.variant.ByteBuilder;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SliceBoundsTest {
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void findsTheExtremesWhateverPrefixTheValuesShare(boolean signed) {
        Random random = new Random(5);
        Comparator<byte[]> order = signed ? Comparator.comparing(BigInteger::new) : Arrays::compareUnsigned;
        for (int round = 0; round < 3000; round++) {
            int shared = random.nextInt(20);
            List<byte[]> values = new ArrayList<>();
            ByteBuilder data = new ByteBuilder();
            for (int left = 1 + random.nextInt(12); left > 0; left--) {
                byte[] value = new byte[signed ? 16 : random.nextInt(32)];
                for (int i = shared; i < value.length; i++) {
                    value[i] = (byte) (random.nextInt(8) > 0 ? 0 : random.nextInt(3) - 1);
                }
                values.add(value);
                data.append(value);
            }
            SliceBounds bounds = new SliceBounds(data.toByteArray(), signed);
            for (int i = 0, start = 0; i < values.size(); start += values.get(i++).length) {
                bounds.add(start, values.get(i).length);
            }
            assertThat(bounds.result().min()).isEqualTo(Collections.min(values, order));
            assertThat(bounds.result().max()).isEqualTo(Collections.max(values, order));
        }
    }
}
