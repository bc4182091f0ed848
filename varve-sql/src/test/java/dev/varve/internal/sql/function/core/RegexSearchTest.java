package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class RegexSearchTest {
    private static final List<String> PIECES = List.of(
            ("a a a b b ab A é 😀 . .* .*? * + ? | | ( ) (a|b) (?:ab) (?=a) (?!b) (?<=a) (?<n>b) (?i) (?i) (?s) (?x) [ ] [ab] [^a] [a[b]] [|] [(] [)] [\\]] && - "
                            + "^ $ { } {0} {2} {0,1} \\. \\| \\\\ \\( \\[ \\d \\b \\n \\1 \\x61 \\Q \\E \\Q\\E # 1")
                    .split(" ", -1));
    private static final List<String> LETTERS =
            List.of("a", "a", "b", "b", "A", "B", "é", "É", "😀", ".", "|", "]", "}", "1", "\n", "\\", "(", "-");

    @Test
    void findsWhatThePatternFinds() {
        Random random = new Random(1);
        List<String> texts =
                Stream.generate(() -> join(random, LETTERS)).limit(150).toList();
        BytesVector vector = Values.vector(STRING, texts).asBytes();
        for (int i = 0; i < 60_000; i++) {
            String regexp = join(random, PIECES);
            Pattern pattern;
            try {
                pattern = Pattern.compile(regexp);
            } catch (PatternSyntaxException invalid) {
                continue;
            }
            RegexSearch search = new RegexSearch(regexp);
            assertThat(IntStream.range(0, texts.size())
                            .filter(row -> search.isFound(vector, row)
                                    != pattern.matcher(texts.get(row)).find())
                            .mapToObj(texts::get))
                    .as(regexp)
                    .isEmpty();
        }
    }

    private static String join(Random random, List<String> pieces) {
        return String.join(
                "",
                random.ints(random.nextInt(7), 0, pieces.size())
                        .mapToObj(pieces::get)
                        .toList());
    }
}
