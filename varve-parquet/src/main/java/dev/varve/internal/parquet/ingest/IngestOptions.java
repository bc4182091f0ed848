package dev.varve.internal.parquet.ingest;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.NamedOptions;
import dev.varve.internal.variant.xml.XmlOptions;
import dev.varve.variant.VariantPath;
import java.nio.charset.Charset;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How files are read.
 *
 * @param keepArray whether a file that is one JSON array is one row, rather than a row for each element
 * @param encoding null for UTF-8, or what a byte-order mark or XML declaration says
 * @param rejectsFile a file to which bad records are added, instead of failing the read
 * @param rowTag the name of the XML elements that are rows; null for JSON
 * @param paths those that will be read from the records, whose other parts may be left out
 */
public record IngestOptions(
        boolean keepArray,
        @Nullable Charset encoding,
        boolean allowDuplicateKeys,
        @Nullable String rejectsFile,
        @Nullable String rowTag,
        XmlOptions xml,
        List<VariantPath> paths) {
    private static final List<VariantPath> WHOLE = List.of(VariantPath.ROOT);

    public static final IngestOptions JSON =
            new IngestOptions(false, null, false, null, null, XmlOptions.DEFAULT, WHOLE);

    /** Reads the options keepArray, encoding, allowDuplicateKeys and rejectsFile, in any letter case. */
    public static IngestOptions forJson(Map<String, String> options) {
        // Spark needs multiLine for what is always accepted here.
        NamedOptions.requireKnown(
                options, Set.of("keeparray", "encoding", "allowduplicatekeys", "rejectsfile", "multiline"));
        NamedOptions named = new NamedOptions(options);
        return new IngestOptions(
                named.flag("keepArray", false),
                encoding(named),
                named.flag("allowDuplicateKeys", false),
                named.text("rejectsFile"),
                null,
                XmlOptions.DEFAULT,
                WHOLE);
    }

    /** Reads the options rowTag, which is required, encoding, rejectsFile, and those of {@link XmlOptions}. */
    public static IngestOptions forXml(Map<String, String> options) {
        Set<String> known = new HashSet<>(XmlOptions.NAMES);
        known.addAll(List.of("rowtag", "encoding", "rejectsfile"));
        NamedOptions.requireKnown(options, known);
        NamedOptions named = new NamedOptions(options);
        String rowTag = named.text("rowTag", "");
        if (rowTag.isEmpty()) {
            throw new VarveException(
                    "XML_ROW_TAG_MISSING",
                    "Reading XML needs the option rowTag (--row-tag): the name of the elements that are rows.");
        }
        return new IngestOptions(
                false, encoding(named), false, named.text("rejectsFile"), rowTag, XmlOptions.from(options), WHOLE);
    }

    public IngestOptions withPaths(List<VariantPath> read) {
        return new IngestOptions(keepArray, encoding, allowDuplicateKeys, rejectsFile, rowTag, xml, read);
    }

    private static @Nullable Charset encoding(NamedOptions named) {
        String name = named.text("encoding");
        try {
            return name == null ? null : Charset.forName(name);
        } catch (IllegalArgumentException _) {
            throw NamedOptions.invalid("encoding", "names no known encoding; try UTF-16 or ISO-8859-1");
        }
    }
}
