package dev.varve.internal.columnar.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.vector.BytesVector;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BytesBuilderTest {
    private static final String TEXT = "one two three four five six seven eight";

    @Test
    void sharesABorrowedArrayUntilAValueComesFromElsewhereAndNeverWritesIt() {
        byte[] borrowed = TEXT.getBytes(UTF_8);
        BytesBuilder builder = new BytesBuilder(2);
        builder.borrow(borrowed);
        builder.share(borrowed, 4, 3);
        builder.share(new byte[32], 0, 0);
        assertThat(builder.build().data()).isSameAs(borrowed);

        builder.share("another array, of some length".getBytes(UTF_8), 0, 7);
        builder.share(borrowed, 8, 5);
        BytesVector values = builder.build();
        assertThat(IntStream.range(0, values.size()).mapToObj(values::string))
                .containsExactly("two", "", "another", "three");
        assertThat(borrowed).asString(UTF_8).isEqualTo(TEXT);
    }
}
