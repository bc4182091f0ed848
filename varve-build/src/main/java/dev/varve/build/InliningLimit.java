package dev.varve.build;

import static java.lang.constant.ConstantDescs.CD_Throwable;
import static java.lang.constant.ConstantDescs.CLASS_INIT_NAME;

import java.lang.classfile.AttributedElement;
import java.lang.classfile.Attributes;
import java.lang.classfile.ClassModel;
import java.lang.classfile.ClassTransform;
import java.lang.classfile.CodeBuilder;
import java.lang.classfile.Label;
import java.lang.classfile.MethodModel;
import java.lang.classfile.attribute.CodeAttribute;
import java.lang.classfile.attribute.StackMapFrameInfo;
import java.lang.classfile.attribute.StackMapFrameInfo.ObjectVerificationTypeInfo;
import java.lang.reflect.AccessFlag;
import java.util.List;

/**
 * Has the effect of {@code -XX:FreqInlineSize=35} on Varve's classes alone, since a library cannot choose its JVM's flags.
 *
 * <p>HotSpot inlines any hot method of up to 325 bytes. Code that runs once a batch then absorbs the loops below it,
 * each loop is compiled again for every caller, and queries run unoptimized for seconds while they wait. So a method of
 * over 35 bytes gets unreachable bytes at its end until it has 326, unless it or its class is marked {@code @Inline}.
 * No instruction that can run is changed.
 */
final class InliningLimit {
    static final int ALWAYS_INLINED_BYTES = 35;
    static final int NEVER_INLINED_BYTES = 326;

    private InliningLimit() {}

    static byte[] apply(ClassModel type) {
        return Rewrite.FORMAT.transformClass(
                type,
                ClassTransform.transformingMethods(method -> isTooEagerlyInlined(type, method), (method, part) -> {
                    if (part instanceof CodeAttribute code) {
                        method.withCode(padded -> pad(code, padded));
                    } else {
                        method.with(part);
                    }
                }));
    }

    private static boolean isTooEagerlyInlined(ClassModel type, MethodModel method) {
        int size = size(method);
        return size > ALWAYS_INLINED_BYTES
                && size < NEVER_INLINED_BYTES
                && !method.methodName().equalsString(CLASS_INIT_NAME)
                && !type.flags().has(AccessFlag.SYNTHETIC)
                && !isMarked(type)
                && !isMarked(method);
    }

    private static boolean isMarked(AttributedElement element) {
        return element.findAttribute(Attributes.runtimeInvisibleAnnotations()).stream()
                .flatMap(attribute -> attribute.annotations().stream())
                .anyMatch(annotation -> annotation.className().stringValue().matches(".*[/$]Inline;"));
    }

    static int size(MethodModel method) {
        return method.findAttribute(Attributes.code())
                .map(CodeAttribute::codeLength)
                .orElse(0);
    }

    /** The verifier checks dead code too, and passes any that starts with an exception on the stack and throws it. */
    private static void pad(CodeAttribute code, CodeBuilder padded) {
        code.forEach(padded);
        Label dead = padded.newBoundLabel();
        for (int missing = NEVER_INLINED_BYTES - code.codeLength(); missing > 1; missing--) {
            padded.nop();
        }
        padded.athrow();
        Rewrite.keepFrames(
                code,
                padded,
                StackMapFrameInfo.of(dead, List.of(), List.of(ObjectVerificationTypeInfo.of(CD_Throwable))));
    }
}
