package dev.varve.internal.columnar.cast;

import java.time.ZoneId;

/**
 * How a cast behaves.
 *
 * @param failOnError whether a value that cannot be converted is an error, as in CAST, or NULL, as in TRY_CAST
 * @param zone the session's time zone
 */
public record CastOptions(boolean failOnError, ZoneId zone) {
    public CastOptions lenient() {
        return new CastOptions(false, zone);
    }
}
