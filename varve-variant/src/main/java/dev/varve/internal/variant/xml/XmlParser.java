package dev.varve.internal.variant.xml;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.ctc.wstx.api.WstxInputProperties;
import com.ctc.wstx.stax.WstxInputFactory;
import dev.varve.error.VarveException;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.DuplicateKeys;
import dev.varve.internal.variant.Scalars;
import dev.varve.internal.variant.VariantErrors;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.internal.variant.VariantWriter;
import dev.varve.internal.variant.json.JsonException;
import dev.varve.internal.variant.json.JsonTokenizer;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantType;
import java.io.BufferedInputStream;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.StringReader;
import java.math.BigDecimal;
import java.nio.charset.Charset;
import java.util.function.Consumer;
import javax.xml.stream.Location;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamConstants;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import org.jspecify.annotations.Nullable;

/**
 * Turns XML elements into variants, as Spark does: attributes and children become fields, repeated children an array,
 * an element with only text a scalar, and an empty one null. DTDs are skipped and external entities never fetched.
 * Reusable, and not thread-safe.
 */
public final class XmlParser {
    private static final int DECLARATION_BYTES = 1024;
    private static final XMLInputFactory ONE_DOCUMENT = newFactory(WstxInputProperties.PARSING_MODE_DOCUMENT);
    private static final XMLInputFactory MANY_DOCUMENTS = newFactory(WstxInputProperties.PARSING_MODE_DOCUMENTS);

    private final XmlOptions options;
    private final @Nullable Markup markup;
    private final VariantWriter writer = new VariantWriter();
    private final JsonTokenizer numbers = new JsonTokenizer(false);
    private @Nullable XMLStreamReader stream;

    public XmlParser(XmlOptions options) {
        this(options, null);
    }

    /** Keeps the markup of each document that it parses, until the next. */
    public XmlParser(XmlOptions options, @Nullable Markup markup) {
        this.options = options;
        this.markup = markup;
        writer.setDuplicateKeys(DuplicateKeys.COLLECT);
    }

    private static XMLInputFactory newFactory(WstxInputProperties.ParsingMode mode) {
        XMLInputFactory factory = new WstxInputFactory();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        factory.setProperty(XMLInputFactory.IS_SUPPORTING_EXTERNAL_ENTITIES, false);
        factory.setProperty(XMLInputFactory.IS_NAMESPACE_AWARE, false);
        factory.setProperty(XMLInputFactory.IS_COALESCING, true);
        factory.setProperty("com.ctc.wstx.lazyParsing", false);
        factory.setProperty(WstxInputProperties.P_INPUT_PARSING_MODE, mode);
        factory.setProperty(WstxInputProperties.P_MAX_ELEMENT_DEPTH, VariantFormat.MAX_DEPTH);
        factory.setProperty(WstxInputProperties.P_MAX_TEXT_LENGTH, VariantFormat.MAX_BYTES);
        factory.setProperty(WstxInputProperties.P_MAX_ATTRIBUTE_SIZE, VariantFormat.MAX_BYTES);
        return factory;
    }

    /**
     * The root element of one document.
     *
     * @throws XmlException if the text is not well-formed
     */
    public Variant parse(String xml) {
        if (markup != null) {
            markup.clear();
        }
        try {
            readDocument(ONE_DOCUMENT.createXMLStreamReader(new StringReader(xml)));
            return writer.build();
        } catch (XMLStreamException e) {
            throw explain(e);
        }
    }

    /** Hands over the root element of a document in UTF-8. */
    public void parse(byte[] xml, int length, Consumer<VariantWriter> target) {
        try {
            stream = ONE_DOCUMENT.createXMLStreamReader(new ByteArrayInputStream(xml, 0, length), "UTF-8");
            readDocument(stream);
            target.accept(writer);
        } catch (XMLStreamException e) {
            throw explain(e);
        } catch (VarveException e) {
            throw explain(e, requireNonNull(stream));
        }
    }

    private void readDocument(XMLStreamReader reader) throws XMLStreamException {
        while (reader.next() != XMLStreamConstants.START_ELEMENT) {
            // The prolog holds no data.
        }
        writer.reset();
        readElement(reader);
        while (reader.hasNext()) {
            reader.next();
        }
        reader.close();
    }

    /** The encoding that a document declares, or null if its start cannot be read. The stream stays where it is. */
    public static @Nullable Charset peekEncoding(BufferedInputStream in) throws IOException {
        in.mark(DECLARATION_BYTES);
        InputStream start = new ByteArrayInputStream(in.readNBytes(DECLARATION_BYTES));
        in.reset();
        try {
            return Charset.forName(ONE_DOCUMENT.createXMLStreamReader(start).getEncoding());
        } catch (XMLStreamException | IllegalArgumentException _) {
            return null;
        }
    }

    /** Starts on a stream, which the caller closes. Without an encoding, the one that it declares is used. */
    public void open(InputStream in, @Nullable Charset encoding) {
        try {
            stream = MANY_DOCUMENTS.createXMLStreamReader(in, encoding == null ? null : encoding.name());
        } catch (XMLStreamException e) {
            throw explain(e);
        }
    }

    /** Hands over the stream's next element with this name, or returns false at its end. */
    public boolean nextRecord(String rowTag, Consumer<VariantWriter> target) {
        XMLStreamReader reader = requireNonNull(stream);
        try {
            while (reader.hasNext()) {
                if (reader.next() == XMLStreamConstants.START_ELEMENT && isRow(reader.getLocalName(), rowTag)) {
                    writer.reset();
                    readElement(reader);
                    target.accept(writer);
                    return true;
                }
            }
            return false;
        } catch (XMLStreamException e) {
            throw explain(e);
        } catch (VarveException e) {
            throw explain(e, reader);
        }
    }

    private static XmlException explain(VarveException failure, XMLStreamReader reader) {
        Location location = reader.getLocation();
        return new XmlException(
                failure.detail().replaceFirst("\\.$", ""), location.getLineNumber(), location.getColumnNumber());
    }

    /** Whether an element's name is the row tag, with or without its prefix. */
    public static boolean isRow(String name, String rowTag) {
        return name.equals(rowTag) || withoutPrefix(name).equals(rowTag);
    }

    private static String withoutPrefix(String name) {
        return name.substring(name.indexOf(':') + 1);
    }

    private void readElement(XMLStreamReader reader) throws XMLStreamException {
        boolean isObject = !options.excludeAttributes() && reader.getAttributeCount() > 0;
        if (isObject) {
            writer.beginContainer();
            for (int i = 0; i < reader.getAttributeCount(); i++) {
                key(options.attributePrefix() + name(reader.getAttributeLocalName(i)));
                appendText(reader.getAttributeValue(i));
            }
        }
        int start = markup == null ? 0 : markup.position();
        for (boolean hasChildren = false; ; hasChildren = true) {
            String text = readText(reader);
            boolean atEnd = reader.isEndElement();
            if (!isObject && atEnd) {
                appendText(text);
                return;
            } else if (!isObject) {
                writer.beginContainer();
                isObject = true;
            }
            if (text != null) {
                key(options.valueTag());
                appendText(text);
            }
            if (atEnd) {
                if (markup != null && hasChildren) {
                    key(Markup.KEY);
                    Scalars.appendLong(writer.scalar(), markup.rangeFrom(start));
                }
                writer.endObject();
                return;
            }
            key(name(reader.getLocalName()));
            readElement(reader);
        }
    }

    /** Moves to the next tag, and returns the text before it unless that is only white space. */
    private @Nullable String readText(XMLStreamReader reader) throws XMLStreamException {
        String text = "";
        StringBuilder joined = null;
        for (advance(reader); !reader.isStartElement() && !reader.isEndElement(); advance(reader)) {
            if (!reader.isCharacters() || (text.isEmpty() && reader.isWhiteSpace())) {
                continue;
            } else if (text.isEmpty()) {
                text = reader.getText();
                continue;
            }
            // Comments have cut the text in pieces.
            joined = (joined == null ? new StringBuilder(text) : joined).append(reader.getText());
            if (joined.length() > VariantFormat.MAX_BYTES) {
                throw VariantErrors.tooLarge();
            }
        }
        return joined != null ? joined.toString() : text.isEmpty() ? null : text;
    }

    private void advance(XMLStreamReader reader) throws XMLStreamException {
        reader.next();
        if (markup != null) {
            markup.add(reader);
        }
    }

    private String name(String qualified) {
        return options.ignoreNamespaces() ? withoutPrefix(qualified) : qualified;
    }

    private void key(String name) {
        byte[] utf8 = name.getBytes(UTF_8);
        writer.key(utf8, 0, utf8.length);
    }

    private void appendText(@Nullable String raw) {
        ByteBuilder out = writer.scalar();
        String text = raw != null && options.trimText() ? raw.trim() : raw;
        if (text == null || text.equals(options.nullValue())) {
            Scalars.appendNull(out);
        } else if (options.inferTypes() && (text.equalsIgnoreCase("true") || text.equalsIgnoreCase("false"))) {
            Scalars.appendBoolean(out, text.equalsIgnoreCase("true"));
        } else {
            byte[] utf8 = text.getBytes(UTF_8);
            if (!options.inferTypes() || !mayBeNumber(utf8) || !appendNumber(out, text, utf8)) {
                Scalars.appendString(out, utf8, 0, utf8.length);
            }
        }
    }

    /** Spares most text the cost of failing to parse. */
    private static boolean mayBeNumber(byte[] text) {
        for (byte character : text) {
            if ((character < '0' || character > '9') && "-+.eE".indexOf(character) < 0) {
                return false;
            }
        }
        return text.length > 0 && text.length <= 2 * VariantFormat.MAX_DECIMAL_DIGITS;
    }

    /** Only a valid JSON number that can be kept exactly becomes one, so codes such as 0072 stay as written. */
    private boolean appendNumber(ByteBuilder out, String text, byte[] utf8) {
        try {
            numbers.reset(utf8, 0, utf8.length);
            VariantType type = numbers.next();
            if (numbers.position() < utf8.length) {
                return false;
            } else if (type != VariantType.DOUBLE) {
                Scalars.append(out, type, numbers);
                return true;
            }
            BigDecimal exact = new BigDecimal(text);
            if (Scalars.fitsDecimal(exact)) {
                Scalars.appendDecimal(out, exact);
            }
            return Scalars.fitsDecimal(exact);
        } catch (JsonException | NumberFormatException _) {
            return false;
        }
    }

    private XmlException explain(XMLStreamException failure) {
        Location location =
                failure.getLocation() != null || stream == null ? failure.getLocation() : stream.getLocation();
        String message =
                String.valueOf(failure.getMessage()).lines().findFirst().orElse("");
        return new XmlException(
                VariantErrors.printable(message).replaceFirst("\\.$", ""),
                location == null ? 1 : location.getLineNumber(),
                location == null ? 1 : location.getColumnNumber());
    }
}
