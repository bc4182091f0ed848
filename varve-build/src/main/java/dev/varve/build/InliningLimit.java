package dev.varve.build;

import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.commons.CodeSizeEvaluator;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * Has the effect of {@code -XX:FreqInlineSize=35} on Varve's classes alone, since a library cannot choose its JVM's flags.
 *
 * <p>HotSpot inlines any hot method of up to 325 bytes. Code that runs once a batch then absorbs the loops below it,
 * each loop is compiled again for every caller, and queries run unoptimized for seconds while they wait. So a method of
 * over 35 bytes gets unreachable bytes at its end until it has 326, unless it or its class is marked {@code @Inline}.
 * No instruction that can run is changed.
 */
public final class InliningLimit {
    static final int ALWAYS_INLINED_BYTES = 35;
    static final int NEVER_INLINED_BYTES = 326;

    private InliningLimit() {}

    /** Rewrites the class files under a folder, which is inside a jar if one follows. A second run changes nothing. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length == 1) {
            limitAll(Path.of(arguments[0]));
            return;
        }
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[1]))) {
            limitAll(jar.getPath(arguments[0]));
        }
    }

    private static void limitAll(Path folder) throws IOException {
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file :
                    files.filter(path -> path.toString().endsWith(".class")).toList()) {
                limit(file);
            }
        }
    }

    private static void limit(Path file) throws IOException {
        ClassNode type = new ClassNode();
        new ClassReader(Files.readAllBytes(file)).accept(type, 0);
        List<MethodNode> methods = type.methods.stream()
                .filter(method -> isTooEagerlyInlined(type, method))
                .toList();
        if (!methods.isEmpty()) {
            methods.forEach(InliningLimit::pad);
            ClassWriter writer = new ClassWriter(0);
            type.accept(writer);
            Files.write(file, writer.toByteArray());
        }
    }

    private static boolean isTooEagerlyInlined(ClassNode type, MethodNode method) {
        int size = size(method);
        return size > ALWAYS_INLINED_BYTES
                && size < NEVER_INLINED_BYTES
                && !method.name.equals("<clinit>")
                && !isMarked(type.invisibleAnnotations)
                && !isMarked(method.invisibleAnnotations);
    }

    private static boolean isMarked(@Nullable List<AnnotationNode> annotations) {
        return annotations != null
                && annotations.stream().anyMatch(annotation -> annotation.desc.matches(".*[/$]Inline;"));
    }

    static int size(MethodNode method) {
        CodeSizeEvaluator code = new CodeSizeEvaluator(null);
        method.accept(code);
        return code.getMinSize();
    }

    /** The verifier checks dead code too, and passes any that starts with an exception on the stack and throws it. */
    private static void pad(MethodNode method) {
        method.visitFrame(Opcodes.F_FULL, 0, new Object[0], 1, new Object[] {"java/lang/Throwable"});
        for (int missing = NEVER_INLINED_BYTES - size(method); missing > 1; missing--) {
            method.visitInsn(Opcodes.NOP);
        }
        method.visitInsn(Opcodes.ATHROW);
        method.maxStack = Math.max(1, method.maxStack);
    }
}
