package dev.varve.internal.variant;

import dev.varve.error.VarveException;

/** The errors of the binary encoding. */
public final class VariantErrors {
    private VariantErrors() {}

    public static VarveException malformed(String problem) {
        return new VarveException("MALFORMED_VARIANT", "The variant's bytes are not valid: " + problem + ".");
    }

    /** What an {@link IndexOutOfBoundsException} from unvalidated bytes means. */
    public static VarveException truncated() {
        return malformed("a size or offset points outside the value");
    }

    public static VarveException duplicateKey(String key) {
        return new VarveException("VARIANT_DUPLICATE_KEY", "An object cannot have the key " + quote(key) + " twice.");
    }

    public static VarveException tooLarge() {
        return new VarveException("VARIANT_SIZE_LIMIT", "A variant can hold at most 128 MiB. Split the value.");
    }

    public static VarveException tooDeep() {
        return new VarveException("VARIANT_DEPTH_LIMIT", "A variant can nest at most 1,000 deep. Flatten the value.");
    }

    /** A user's text in quotes, cut short and without control characters, for a message. */
    public static String quote(String text) {
        return '"' + printable(text.length() > 100 ? text.substring(0, 100) + "..." : text) + '"';
    }

    /** The text with a space for each control character, so that it cannot drive a terminal. */
    public static String printable(String text) {
        char[] characters = text.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            characters[i] = Character.isISOControl(characters[i]) ? ' ' : characters[i];
        }
        return new String(characters);
    }
}
