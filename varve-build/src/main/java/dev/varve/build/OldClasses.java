package dev.varve.build;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassFile.ClassHierarchyResolverOption;
import java.lang.classfile.ClassFileVersion;
import java.lang.classfile.ClassHierarchyResolver;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeTransform;
import java.lang.constant.ClassDesc;
import java.nio.file.Files;
import java.nio.file.Path;

/** Gives frames to classes from before Java 6. Java keeps those without any out of its ahead-of-time cache. */
final class OldClasses {
    private final Path folder;
    private final ClassFile withFrames;

    /** The classes may use those of their own package, which is in this folder, and of the JDK. */
    OldClasses(Path folder) {
        this.folder = folder;
        withFrames = ClassFile.of(
                ClassFile.StackMapsOption.GENERATE_STACK_MAPS,
                ClassHierarchyResolverOption.of(ClassHierarchyResolver.defaultResolver()
                        .orElse(ClassHierarchyResolver.ofResourceParsing(this::open))));
    }

    ClassModel renew(ClassModel type) {
        if (type.majorVersion() >= ClassFile.JAVA_6_VERSION) {
            return type;
        }
        ClassTransform renewal = (renewed, part) -> renewed.with(
                part instanceof ClassFileVersion ? ClassFileVersion.of(ClassFile.JAVA_8_VERSION, 0) : part);
        return Rewrite.FORMAT.parse(withFrames.transformClass(
                type, renewal.andThen(ClassTransform.transformingMethodBodies(CodeTransform.ACCEPT_ALL))));
    }

    private InputStream open(ClassDesc type) {
        try {
            return Files.newInputStream(Rewrite.file(folder, type));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
