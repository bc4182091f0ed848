package dev.varve.internal.delta;

import dev.varve.internal.delta.log.Json;
import dev.varve.variant.Variant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One row of DESCRIBE HISTORY.
 *
 * @param info the commit's {@code commitInfo} action, whose fields are all optional
 */
public record HistoryEntry(long version, long timestampMillis, Variant info) {
    /** A field such as {@code operation}, {@code engineInfo} or {@code readVersion}, as text. */
    public @Nullable String text(String field) {
        return Json.string(info, field);
    }

    public Map<String, String> parameters() {
        return Json.map(info, "operationParameters");
    }

    public Map<String, String> metrics() {
        return Json.map(info, "operationMetrics");
    }

    /** The fields of an object such as {@code job}, as text. */
    public Map<String, String> texts(String field) {
        return Json.map(info, field);
    }

    public @Nullable Long readVersion() {
        return text("readVersion") == null ? null : Json.number(info, "readVersion", 0);
    }

    public @Nullable Boolean isBlindAppend() {
        return text("isBlindAppend") == null ? null : Json.flag(info, "isBlindAppend", false);
    }
}
