package dev.varve.internal.parquet.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.internal.variant.xml.XmlParser;
import java.io.IOException;
import java.io.InputStream;

/**
 * Cuts UTF-8 XML into the text of its records, looking only at row tags inside them, so that a bad one can be set aside.
 * A fault that hides where a record starts or ends is an error.
 */
final class XmlSplitter {
    private enum Markup {
        START,
        END,
        EMPTY,
        OTHER
    }

    /** The record that {@link #next} found. */
    final ByteBuilder text = new ByteBuilder();

    private final String file;
    private final InputStream in;
    private final String rowTag;
    private final byte[] buffer = new byte[1 << 16];
    private int position;
    private int limit;
    private Place place = Place.START;
    private int enclosing;

    XmlSplitter(String file, InputStream in, String rowTag) {
        this.file = file;
        this.in = in;
        this.rowTag = rowTag;
    }

    /** Where {@link #text} starts. */
    Place place() {
        return place;
    }

    /** Returns false at the end of the input. */
    boolean next() throws IOException {
        int open = 0;
        while (true) {
            if (open == 0) {
                dropText();
            }
            while (peek() >= 0 && peek() != '<') {
                take();
                if (open == 0 && position == limit) {
                    dropText();
                }
            }
            if (open == 0) {
                dropText();
            }
            if (peek() < 0) {
                if (open > 0 || enclosing > 0) {
                    throw error(open > 0 ? "this <" + rowTag + "> is never closed" : "the file ends inside an element");
                }
                return false;
            }
            int start = text.length();
            Markup markup = takeMarkup();
            int change = markup == Markup.START ? 1 : markup == Markup.END ? -1 : 0;
            if (markup != Markup.OTHER && isRow(markup == Markup.END ? start + 2 : start + 1)) {
                open += change;
                if (open == 0) {
                    return true;
                }
            } else if (open == 0) {
                enclosing += change;
            }
            if (open < 0 || enclosing < 0) {
                throw error("this end tag has no start tag");
            }
        }
    }

    private Markup takeMarkup() throws IOException {
        take();
        int kind = peek();
        if (kind == '?') {
            takeThrough('?', 1);
        } else if (kind == '!') {
            take();
            if (peek() == '-' || peek() == '[') {
                takeThrough(peek() == '-' ? '-' : ']', 2);
            } else {
                takeTag(true);
            }
        } else if (takeTag(false)) {
            return kind == '/' ? Markup.END : text.array()[text.length() - 2] == '/' ? Markup.EMPTY : Markup.START;
        } else if (kind != '/') {
            return Markup.START;
        }
        return Markup.OTHER;
    }

    /** Through a '>' that follows so many of the mark. */
    private void takeThrough(int mark, int count) throws IOException {
        for (int seen = 0; peek() >= 0; ) {
            int character = take();
            if (character == '>' && seen >= count) {
                return;
            }
            seen = character == mark ? seen + 1 : 0;
        }
        throw error("a comment, CDATA section or instruction is never closed");
    }

    /** Returns false if the tag breaks off. A declaration may quote a '<', and ends where others start inside it. */
    private boolean takeTag(boolean isDeclaration) throws IOException {
        int quote = 0;
        while (peek() >= 0 && (peek() != '<' || (isDeclaration && quote != 0))) {
            int character = take();
            if (quote == 0 && character == '>') {
                return true;
            } else if (quote == 0 ? character == '"' || character == '\'' : character == quote) {
                quote ^= character;
            }
        }
        return false;
    }

    private boolean isRow(int nameStart) {
        int end = nameStart;
        while (end < text.length() && " \t\r\n/>".indexOf(text.array()[end]) < 0) {
            end++;
        }
        return XmlParser.isRow(new String(text.array(), nameStart, end - nameStart, UTF_8), rowTag);
    }

    private int peek() throws IOException {
        if (position == limit) {
            if (text.length() > VariantFormat.MAX_BYTES) {
                throw error("a record is longer than 128 MiB, or is never closed");
            }
            position = 0;
            limit = in.readNBytes(buffer, 0, buffer.length);
        }
        return position < limit ? buffer[position] & 0xFF : -1;
    }

    private int take() {
        text.appendByte(buffer[position]);
        return buffer[position++] & 0xFF;
    }

    private void dropText() {
        place = place.after(text.array(), 0, text.length());
        text.clear();
    }

    private VarveException error(String problem) {
        return place.error(file, problem, "Repair the XML: this fault is not within one record.");
    }
}
