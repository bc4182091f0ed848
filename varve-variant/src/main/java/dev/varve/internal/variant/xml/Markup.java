package dev.varve.internal.variant.xml;

import javax.xml.stream.XMLStreamReader;

/**
 * One document's tags and text as Spark prints them: without comments, and with nothing escaped. A parser that keeps
 * them gives each element with children the field {@link #KEY}, which says where its content is here.
 */
public final class Markup {
    /** No element or attribute can have this name. */
    public static final String KEY = "<";

    private final StringBuilder text = new StringBuilder();

    void clear() {
        text.setLength(0);
    }

    /** Adds the tag or text that the reader is at. */
    void add(XMLStreamReader reader) {
        if (reader.isStartElement()) {
            text.append('<').append(reader.getLocalName());
            for (int i = 0; i < reader.getAttributeCount(); i++) {
                text.append(' ')
                        .append(reader.getAttributeLocalName(i))
                        .append("=\"")
                        .append(reader.getAttributeValue(i))
                        .append('"');
            }
            text.append('>');
        } else if (reader.isEndElement()) {
            text.append("</").append(reader.getLocalName()).append('>');
        } else if (reader.isCharacters()) {
            text.append(reader.getText());
        }
    }

    int position() {
        return text.length();
    }

    /** The value of {@link #KEY} for the element whose end tag was added last. */
    long rangeFrom(int start) {
        return (long) start << 32 | text.lastIndexOf("<");
    }

    public String content(long range) {
        return text.substring((int) (range >>> 32), (int) range);
    }
}
