/** Benchmarks, each a program that runs with {@code varve.jar} on its class path. */
@NullMarked
package dev.varve.bench;

import org.jspecify.annotations.NullMarked;
