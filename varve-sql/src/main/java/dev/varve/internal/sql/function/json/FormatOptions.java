package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.time.DatetimePattern;
import dev.varve.internal.sql.function.time.Epochs;
import java.time.ZoneId;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The map of options that a JSON or XML function takes last. Names are in any letter case. */
final class FormatOptions {
    private final Map<String, String> values = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final ZoneId zone;

    FormatOptions(Invocation call, int index) {
        if (call.count() > index) {
            if (!(call.type(index) instanceof MapType map) || !(call.constant(index) instanceof List<?> entries)) {
                throw new VarveException(
                        "INVALID_OPTIONS.NON_MAP_FUNCTION", "Options are written as map('name', 'value').");
            }
            if (!entries.isEmpty() && !map.equals(new MapType(STRING, STRING))) {
                throw new VarveException("INVALID_OPTIONS.NON_STRING_TYPE", "Options and their values are strings.");
            }
            for (Object entry : entries) {
                values.put((String) ((List<?>) entry).get(0), String.valueOf(((List<?>) entry).get(1)));
            }
        }
        String zoneName = values.get("timeZone");
        zone = zoneName == null ? call.environment().zone() : Epochs.zone(zoneName);
    }

    Map<String, String> all() {
        return values;
    }

    ZoneId zone() {
        return zone;
    }

    boolean isOn(String name, boolean otherwise) {
        return Boolean.parseBoolean(values.getOrDefault(name, Boolean.toString(otherwise)));
    }

    /** The pattern given for a date or timestamp type, if any. */
    @Nullable
    DatetimePattern pattern(DataType type) {
        String pattern =
                values.get(type == DATE ? "dateFormat" : type == TIMESTAMP ? "timestampFormat" : "timestampNTZFormat");
        return pattern == null ? null : new DatetimePattern(pattern);
    }

    /** Whether a malformed record is an error, rather than NULLs. */
    boolean failsFast() {
        String mode = values.getOrDefault("mode", "PERMISSIVE");
        if (mode.equalsIgnoreCase("DROPMALFORMED")) {
            throw new VarveException(
                    "PARSE_MODE_UNSUPPORTED", "A function cannot drop rows. The mode is PERMISSIVE or FAILFAST.");
        }
        return mode.equalsIgnoreCase("FAILFAST");
    }

    JsonFactory jsonFactory() {
        return new JsonFactoryBuilder()
                .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
                .configure(JsonReadFeature.ALLOW_JAVA_COMMENTS, isOn("allowComments", false))
                .configure(JsonReadFeature.ALLOW_UNQUOTED_FIELD_NAMES, isOn("allowUnquotedFieldNames", false))
                .configure(JsonReadFeature.ALLOW_SINGLE_QUOTES, isOn("allowSingleQuotes", true))
                .configure(JsonReadFeature.ALLOW_LEADING_ZEROS_FOR_NUMBERS, isOn("allowNumericLeadingZeros", false))
                .configure(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS, isOn("allowNonNumericNumbers", true))
                .configure(
                        JsonReadFeature.ALLOW_BACKSLASH_ESCAPING_ANY_CHARACTER,
                        isOn("allowBackslashEscapingAnyCharacter", false))
                .configure(JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS, isOn("allowUnquotedControlChars", false))
                .build();
    }
}
