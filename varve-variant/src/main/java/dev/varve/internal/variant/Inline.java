package dev.varve.internal.variant;

import java.lang.annotation.ElementType;
import java.lang.annotation.Target;

/**
 * Marks a method, or a class of them, that runs once a value and so is worth inlining. The build's {@code InliningLimit}
 * keeps the JIT compiler from inlining any other method of over 35 bytes.
 */
@Target({ElementType.METHOD, ElementType.TYPE})
public @interface Inline {}
