package dev.varve.internal.delta.data;

import dev.varve.error.VarveException;
import dev.varve.internal.delta.kernel.Kernel;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.Metadata;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantPath;
import org.jspecify.annotations.Nullable;

/** The bounds of a variant column: an object keyed by normalized JSON path, with its bytes written in Z85. */
final class VariantBounds {
    private VariantBounds() {}

    /** A path as RFC 9535 normalizes it, or null if it has an index or a control character. */
    static @Nullable String key(VariantPath path) {
        StringBuilder key = new StringBuilder("$");
        for (VariantPath.Step step : path.steps()) {
            if (!(step instanceof VariantPath.Key field)) {
                return null;
            }
            key.append("['");
            for (int i = 0; i < field.name().length(); i++) {
                char next = field.name().charAt(i);
                if (next < ' ') {
                    return null;
                }
                key.append(next == '\'' || next == '\\' ? "\\" : "").append(next);
            }
            key.append("']");
        }
        return key.toString();
    }

    static String encode(Variant bounds) {
        ByteBuilder bytes = new ByteBuilder();
        bytes.append(bounds.metadataBytes());
        bytes.append(bounds.valueBytes());
        return Kernel.encodeZ85(bytes.toByteArray());
    }

    /** Returns null for text that holds no valid variant, since statistics are only an aid. */
    static @Nullable Variant decode(String text) {
        try {
            byte[] bytes = Kernel.decodeZ85(text);
            Variant bounds = Variant.of(bytes, 0, bytes, Metadata.byteLength(bytes, 0));
            bounds.validate();
            return bounds;
        } catch (VarveException | IllegalArgumentException | IndexOutOfBoundsException _) {
            return null;
        }
    }
}
