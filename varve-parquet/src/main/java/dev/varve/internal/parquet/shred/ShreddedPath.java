package dev.varve.internal.parquet.shred;

import dev.varve.internal.parquet.chunk.Leaf;
import dev.varve.variant.VariantPath;

/**
 * A scalar path of a variant and its two columns.
 *
 * @param path every index in it stands for all elements
 */
public record ShreddedPath(VariantPath path, Leaf typed, Leaf untyped) {
    public boolean isInArray() {
        for (VariantPath.Step step : path.steps()) {
            if (step instanceof VariantPath.Index) {
                return true;
            }
        }
        return false;
    }
}
