package dev.varve.internal.delta.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.json.JsonText;
import dev.varve.internal.variant.json.JsonTokenizer;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import dev.varve.variant.VariantType;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Typed access to the log's JSON, which is held as variants. A null field counts as absent. */
public final class Json {
    private Json() {}

    public static List<Variant> parseLines(byte[] json) {
        List<Variant> lines = new ArrayList<>();
        VariantBuilder parser = new VariantBuilder();
        for (int start = 0, end; start < json.length; start = end + 1) {
            end = start;
            while (end < json.length && json[end] != '\n') {
                end++;
            }
            if (JsonText.skipWhiteSpace(json, start, end) < end) {
                parser.reset();
                lines.add(parser.appendJson(json, start, end - start).build());
            }
        }
        return lines;
    }

    public static @Nullable Variant optional(@Nullable Variant object, String key) {
        Variant field = object == null || object.type() != VariantType.OBJECT ? null : object.field(key);
        return field == null || field.isNull() ? null : field;
    }

    static Variant required(Variant object, String key) {
        Variant field = optional(object, key);
        if (field == null) {
            throw new VarveException("DELTA_MALFORMED_LOG", "An action lacks its " + key + ".");
        }
        return field;
    }

    public static @Nullable String string(@Nullable Variant object, String key) {
        Variant field = optional(object, key);
        return field == null ? null : text(field);
    }

    public static long number(@Nullable Variant object, String key, long absent) {
        Variant field = optional(object, key);
        return field == null || field.type() != VariantType.LONG ? absent : field.getLong();
    }

    public static boolean flag(@Nullable Variant object, String key, boolean absent) {
        Variant field = optional(object, key);
        return field == null ? absent : field.getBoolean();
    }

    static List<String> strings(Variant object, String key) {
        List<String> strings = new ArrayList<>();
        Variant array = optional(object, key);
        if (array != null) {
            for (Variant element : array.values()) {
                strings.add(element.getString());
            }
        }
        return strings;
    }

    /** The fields of an object as text, in order, without those that are null. */
    public static Map<String, String> map(@Nullable Variant object, String key) {
        Variant entries = optional(object, key);
        if (entries == null || entries.size() == 0) {
            return Map.of();
        }
        Map<String, String> map = new TreeMap<>();
        Iterator<Variant> values = entries.values().iterator();
        for (String name : entries.keys()) {
            Variant value = values.next();
            if (!value.isNull()) {
                map.put(name, text(value));
            }
        }
        return Collections.unmodifiableMap(map);
    }

    static void putStrings(VariantBuilder out, String key, Collection<String> strings) {
        out.key(key).beginArray();
        for (String string : strings) {
            out.appendString(string);
        }
        out.endArray();
    }

    public static void putMap(VariantBuilder out, String key, Map<String, String> map) {
        out.key(key).beginObject();
        for (Map.Entry<String, String> entry : map.entrySet()) {
            out.key(entry.getKey()).appendString(entry.getValue());
        }
        out.endObject();
    }

    /** An object's text with a field set. The other fields keep their text, since parsing a number can round it. */
    static String withFlag(String object, String key, boolean value) {
        byte[] json = object.getBytes(UTF_8);
        StringBuilder changed = new StringBuilder("{\"" + key + "\":" + value);
        JsonTokenizer tokens = new JsonTokenizer(false);
        tokens.reset(json, 0, json.length);
        tokens.next();
        for (boolean more = tokens.firstField(); more; more = tokens.nextField()) {
            int start = tokens.position();
            tokens.readKey();
            boolean isKept = !tokens.textEquals(key.getBytes(UTF_8));
            tokens.skip(tokens.next());
            if (isKept) {
                changed.append(',').append(new String(json, start, tokens.position() - start, UTF_8));
            }
        }
        return changed.append('}').toString();
    }

    /** A list as a parameter of a commit holds it. */
    public static String arrayText(List<String> items) {
        VariantBuilder json = new VariantBuilder().beginArray();
        items.forEach(json::appendString);
        return json.endArray().build().toJson();
    }

    /** A map as a parameter of a commit holds it. */
    public static String objectText(Map<String, String> entries) {
        VariantBuilder json = new VariantBuilder().beginObject();
        entries.forEach((key, value) -> json.key(key).appendString(value));
        return json.endObject().build().toJson();
    }

    private static String text(Variant value) {
        return value.type() == VariantType.STRING ? value.getString() : value.toJson();
    }
}
