package dev.varve.build;

import static dev.varve.build.InliningLimit.ALWAYS_INLINED_BYTES;
import static dev.varve.build.InliningLimit.NEVER_INLINED_BYTES;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.IntUnaryOperator;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

class InliningLimitTest {
    @interface Inline {}

    public static final class Sample implements IntUnaryOperator {
        private final int[] squares = new int[10];

        public Sample() {
            for (int i = 0; i < squares.length; i++) {
                squares[i] = i * i;
            }
        }

        @Override
        public int applyAsInt(int index) {
            try {
                return marked(squares[index], squares[index + 1]) + small(squares[index + 2] * squares[index / 2]);
            } catch (IndexOutOfBoundsException e) {
                return -1;
            }
        }

        @Inline
        private static int marked(int left, int right) {
            return left * 1000 + right * 2000 + (left > right ? left * 3000 : right * 4000) + left * right * 5000;
        }

        private static int small(int value) {
            return value + 1;
        }
    }

    @TempDir
    Path folder;

    private Path file;

    @BeforeEach
    void rewriteTheSample() throws IOException {
        String name = Sample.class.getName().replace('.', '/') + ".class";
        file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        try (InputStream original = Sample.class.getResourceAsStream("/" + name)) {
            Files.copy(original, file);
        }
        InliningLimit.main(new String[] {folder.toString()});
    }

    @Test
    void padsAllButSmallAndMarkedMethods() throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        Map<String, Integer> sizes = type.methods.stream().collect(toMap(method -> method.name, InliningLimit::size));
        assertThat(sizes).containsEntry("<init>", NEVER_INLINED_BYTES).containsEntry("applyAsInt", NEVER_INLINED_BYTES);
        assertThat(sizes.get("marked")).isStrictlyBetween(ALWAYS_INLINED_BYTES, NEVER_INLINED_BYTES);
        assertThat(sizes.get("small")).isLessThan(ALWAYS_INLINED_BYTES);
    }

    @Test
    void theClassVerifiesAndGivesTheSameResults() throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {folder.toUri().toURL()}, null)) {
            IntUnaryOperator padded = (IntUnaryOperator)
                    loader.loadClass(Sample.class.getName()).getConstructor().newInstance();
            for (int index = -1; index < 10; index++) {
                assertThat(padded.applyAsInt(index)).isEqualTo(new Sample().applyAsInt(index));
            }
        }
    }

    @Test
    void aSecondRunChangesNothing() throws IOException {
        byte[] once = Files.readAllBytes(file);
        InliningLimit.main(new String[] {folder.toString()});
        assertThat(file).hasBinaryContent(once);
    }
}
