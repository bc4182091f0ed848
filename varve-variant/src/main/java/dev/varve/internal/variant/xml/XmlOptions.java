package dev.varve.internal.variant.xml;

import dev.varve.internal.variant.NamedOptions;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Spark's options for reading XML.
 *
 * @param valueTag the key of an element's text when it also has attributes or children
 * @param inferTypes whether text that is a JSON number or a boolean becomes one
 * @param nullValue text that stands for null
 */
public record XmlOptions(
        String attributePrefix,
        String valueTag,
        boolean excludeAttributes,
        boolean ignoreNamespaces,
        boolean trimText,
        boolean inferTypes,
        @Nullable String nullValue) {
    public static final XmlOptions DEFAULT = from(Map.of());

    /** The names that {@link #from} reads, in lower case. */
    public static final Set<String> NAMES = Set.of(
            "attributeprefix",
            "valuetag",
            "excludeattribute",
            "ignorenamespace",
            "ignoresurroundingspaces",
            "inferschema",
            "nullvalue");

    /** Reads options by Spark's names, in any letter case, and passes over others. */
    public static XmlOptions from(Map<String, String> options) {
        NamedOptions named = new NamedOptions(options);
        return new XmlOptions(
                named.text("attributePrefix", "_"),
                named.text("valueTag", "_VALUE"),
                named.flag("excludeAttribute", false),
                named.flag("ignoreNamespace", false),
                named.flag("ignoreSurroundingSpaces", true),
                named.flag("inferSchema", true),
                named.text("nullValue"));
    }
}
