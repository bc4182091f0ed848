package dev.varve.build;

import static java.lang.classfile.ClassFile.StackMapsOption.DROP_STACK_MAPS;

import java.io.IOException;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.CodeModel;
import java.lang.classfile.attribute.StackMapFrameInfo;
import java.lang.classfile.attribute.StackMapTableAttribute;
import java.lang.constant.ClassDesc;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Prepares compiled classes for a quick start: see {@link OldClasses}, {@link Prelinking} and {@link InliningLimit}. */
public final class Rewrite {
    /** To work out a method's frames takes its whole class path, so each step carries over those that it finds. */
    static final ClassFile FORMAT = ClassFile.of(DROP_STACK_MAPS);

    private static final String SUFFIX = ".class";

    private Rewrite() {}

    /** Rewrites the class files under a folder, or under the folders that follow a jar. A second run changes nothing. */
    public static void main(String[] arguments) throws IOException {
        if (arguments.length == 1) {
            rewriteAll(Path.of(arguments[0]));
            return;
        }
        try (FileSystem jar = FileSystems.newFileSystem(Path.of(arguments[0]))) {
            for (int index = 1; index < arguments.length; index++) {
                rewriteAll(jar.getPath(arguments[index]));
            }
        }
    }

    private static void rewriteAll(Path root) throws IOException {
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path folder : paths.filter(Files::isDirectory).toList()) {
                rewritePackage(folder);
            }
        }
    }

    private static void rewritePackage(Path folder) throws IOException {
        OldClasses oldClasses = new OldClasses(folder);
        Map<Path, ClassModel> before = new HashMap<>();
        try (Stream<Path> paths = Files.list(folder)) {
            for (Path file :
                    paths.filter(path -> path.toString().endsWith(SUFFIX)).toList()) {
                before.put(file, oldClasses.renew(FORMAT.parse(file)));
            }
        }
        for (ClassModel type : Prelinking.link(before.values())) {
            Path file = file(folder, type.thisClass().asSymbol());
            byte[] bytes = InliningLimit.apply(type);
            if (before.remove(file) == null || !Arrays.equals(bytes, Files.readAllBytes(file))) {
                Files.write(file, bytes);
            }
        }
        for (Path stale : before.keySet()) {
            Files.delete(stale);
        }
    }

    static Path file(Path folder, ClassDesc type) {
        return folder.resolve(type.displayName() + SUFFIX);
    }

    /** Copies a method's frames, and adds some that come after them. */
    static void keepFrames(CodeModel from, CodeBuilder to, StackMapFrameInfo... added) {
        List<StackMapFrameInfo> frames = new ArrayList<>();
        from.findAttribute(Attributes.stackMapTable()).ifPresent(table -> frames.addAll(table.entries()));
        frames.addAll(List.of(added));
        if (!frames.isEmpty()) {
            to.with(StackMapTableAttribute.of(frames));
        }
    }
}
