package dev.varve.internal.parquet.read.column;

import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;

/** A value for the cache, with the memory that it alone keeps alive. */
public record Sized<T>(T value, long bytes) {
    /** A dictionary is cached, and counted, by itself. */
    public static long bytesOf(Vector vector) {
        if (vector instanceof DictionaryVector) {
            return vector.isConstant() ? 0 : (long) Integer.BYTES * vector.size();
        }
        return vector.retainedBytes();
    }

    public static Sized<Vector> of(Vector vector) {
        return new Sized<>(vector, bytesOf(vector));
    }
}
