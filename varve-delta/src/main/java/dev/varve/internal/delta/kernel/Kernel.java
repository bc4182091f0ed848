package dev.varve.internal.delta.kernel;

import dev.varve.error.VarveException;
import io.delta.kernel.exceptions.KernelException;
import io.delta.kernel.internal.TableConfig;
import io.delta.kernel.internal.deletionvectors.Base85Codec;
import io.delta.kernel.internal.util.IntervalParserUtils;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/** Delta's spellings, as Kernel implements them. */
public final class Kernel {
    private Kernel() {}

    public static String encodeZ85(byte[] bytes) {
        return Base85Codec.encodeBytes(bytes);
    }

    public static String encodeZ85(UUID id) {
        return Base85Codec.encodeUUID(id);
    }

    /** The result may end in padding. */
    public static byte[] decodeZ85(String text) {
        return Base85Codec.decodeAlignedBytes(text);
    }

    public static Duration parseInterval(String text) {
        return Duration.ofMillis(IntervalParserUtils.safeParseIntervalAsMillis(text));
    }

    /** Checks a {@code delta.} property, and returns it with its key spelled as Delta does. */
    public static Map.Entry<String, String> validateProperty(String key, String value) {
        return Properties.validate(key, value);
    }

    /** Apart, so that verifying the outer class does not load Kernel's exceptions. */
    private static final class Properties {
        static Map.Entry<String, String> validate(String key, String value) {
            try {
                return TableConfig.validateAndNormalizeDeltaProperties(Map.of(key, value))
                        .entrySet()
                        .iterator()
                        .next();
            } catch (KernelException | IllegalArgumentException | UnsupportedOperationException e) {
                throw new VarveException(
                        "INVALID_TABLE_PROPERTY", "Cannot set " + key + " to '" + value + "'. " + e.getMessage(), e);
            }
        }
    }
}
