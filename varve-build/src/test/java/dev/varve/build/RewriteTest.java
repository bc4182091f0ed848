package dev.varve.build;

import static dev.varve.build.InliningLimit.ALWAYS_INLINED_BYTES;
import static dev.varve.build.InliningLimit.NEVER_INLINED_BYTES;
import static java.lang.classfile.ClassFile.ACC_PUBLIC;
import static java.lang.classfile.ClassFile.ACC_STATIC;
import static java.lang.constant.ConstantDescs.CD_int;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Opcode;
import java.lang.classfile.instruction.InvokeDynamicInstruction;
import java.lang.constant.ClassDesc;
import java.lang.constant.MethodTypeDesc;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RewriteTest {
    private static final String PACKAGE = "dev/varve/build";

    @TempDir
    Path root;

    private Path folder;

    @BeforeEach
    void rewriteTheSample() throws Exception {
        folder = root.resolve(PACKAGE);
        copySample(folder);
        Rewrite.main(new String[] {root.toString()});
    }

    @Test
    void padsAllButSmallAndMarkedMethods() throws IOException {
        Map<String, Integer> sizes = Rewrite.FORMAT.parse(folder.resolve("Sample.class")).methods().stream()
                .collect(toMap(method -> method.methodName().stringValue(), InliningLimit::size, Math::max));
        assertThat(sizes).containsEntry("<init>", NEVER_INLINED_BYTES).containsEntry("square", NEVER_INLINED_BYTES);
        assertThat(sizes.get("marked")).isStrictlyBetween(ALWAYS_INLINED_BYTES, NEVER_INLINED_BYTES);
        assertThat(sizes.get("small")).isLessThan(ALWAYS_INLINED_BYTES);
    }

    @Test
    void leavesToJavaOnlyWhatItCannotLink() throws IOException {
        assertThat(Rewrite.FORMAT.parse(folder.resolve("Sample.class")).methods().stream()
                        .filter(method -> method.code().stream()
                                .flatMap(code -> code.elementStream())
                                .anyMatch(InvokeDynamicInstruction.class::isInstance))
                        .map(method -> method.methodName().stringValue()))
                .containsExactly("leftToJava", "$deserializeLambda$");
    }

    @Test
    void theClassesVerifyAndGiveTheSameResults() throws Exception {
        assertBehavesAsCompiled(root);
    }

    @Test
    void rewritesInsideAJar() throws Exception {
        Path jar = root.resolve("sample.jar");
        try (FileSystem files = FileSystems.newFileSystem(jar, Map.of("create", true))) {
            copySample(files.getPath(PACKAGE));
        }
        Rewrite.main(new String[] {jar.toString(), PACKAGE});
        try (FileSystem files = FileSystems.newFileSystem(jar)) {
            assertThat(contents(files.getPath(PACKAGE))).isEqualTo(contents(folder));
        }
        assertBehavesAsCompiled(jar);
    }

    @Test
    void aSecondRunChangesNothing() throws IOException {
        Map<String, String> once = contents(folder);
        Rewrite.main(new String[] {root.toString()});
        assertThat(contents(folder)).isEqualTo(once);
    }

    @Test
    void dropsTheLambdasOfAnEarlierBuild() throws Exception {
        Map<String, String> once = contents(folder);
        Files.delete(folder.resolve("Sample.class"));
        Rewrite.main(new String[] {root.toString()});
        assertThat(contents(folder)).isEmpty();
        copySample(folder);
        Rewrite.main(new String[] {root.toString()});
        assertThat(contents(folder)).isEqualTo(once);
    }

    @Test
    void givesFramesToAnOldClass() throws Exception {
        byte[] old = Rewrite.FORMAT.build(
                ClassDesc.of("Old"),
                type -> type.withVersion(ClassFile.JAVA_5_VERSION, 0)
                        .withMethodBody(
                                "sign",
                                MethodTypeDesc.of(CD_int, CD_int),
                                ACC_PUBLIC | ACC_STATIC,
                                code -> code.iload(0)
                                        .ifThenElse(Opcode.IFLT, CodeBuilder::iconst_m1, CodeBuilder::iconst_1)
                                        .ireturn()));
        Path file = Files.write(root.resolve("Old.class"), old);
        Rewrite.main(new String[] {root.toString()});
        assertThat(Rewrite.FORMAT.parse(file).majorVersion()).isEqualTo(ClassFile.JAVA_8_VERSION);
        try (URLClassLoader loader = new URLClassLoader(new URL[] {root.toUri().toURL()}, null)) {
            assertThat(loader.loadClass("Old").getMethod("sign", int.class).invoke(null, -5))
                    .isEqualTo(-1);
        }
    }

    private static void assertBehavesAsCompiled(Path classPath) throws Exception {
        try (URLClassLoader loader =
                new URLClassLoader(new URL[] {classPath.toUri().toURL()}, null)) {
            IntFunction<?> rewritten = (IntFunction<?>)
                    loader.loadClass(Sample.class.getName()).getConstructor().newInstance();
            for (int index = -1; index < 10; index++) {
                assertThat(rewritten.apply(index)).isEqualTo(new Sample().apply(index));
            }
        }
    }

    private static void copySample(Path target) throws Exception {
        Files.createDirectories(target);
        for (Path file :
                list(Path.of(Sample.class.getResource("Sample.class").toURI()).getParent())) {
            if (file.getFileName().toString().startsWith("Sample")) {
                Files.copy(file, target.resolve(file.getFileName().toString()));
            }
        }
    }

    private static Map<String, String> contents(Path folder) throws IOException {
        Map<String, String> contents = new HashMap<>();
        for (Path file : list(folder)) {
            contents.put(file.getFileName().toString(), HexFormat.of().formatHex(Files.readAllBytes(file)));
        }
        return contents;
    }

    private static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> files = Files.list(folder)) {
            return files.toList();
        }
    }
}
