package dev.varve.internal.parquet.ingest;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.xml.XmlException;
import dev.varve.internal.variant.xml.XmlParser;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/** Reads XML records that may be bad. A parser cannot go on after a fault, so each record is a document of its own. */
final class RejectingXmlRecords implements RecordReader {
    private final String file;
    private final Rejects rejects;
    private final InputStream in;
    private final XmlSplitter records;
    private final XmlParser parser;

    RejectingXmlRecords(String file, InputStream xml, IngestOptions options, Rejects rejects) throws IOException {
        this.file = file;
        this.rejects = rejects;
        BufferedInputStream buffered = new BufferedInputStream(xml);
        Charset encoding = options.encoding();
        in = Streams.toUtf8(buffered, encoding != null ? encoding : XmlParser.peekEncoding(buffered));
        records = new XmlSplitter(file, in, requireNonNull(options.rowTag()));
        parser = new XmlParser(options.xml());
    }

    @Override
    public @Nullable Chunk next() throws IOException {
        VariantVectorBuilder rows = new VariantVectorBuilder(256);
        while (rows.size() < Batch.TARGET_ROWS && rows.retainedBytes() < XmlRecords.CHUNK_BYTES && records.next()) {
            ByteBuilder text = records.text;
            try {
                parser.parse(text.array(), text.length(), rows::append);
            } catch (XmlException e) {
                Place start = records.place();
                Place fault =
                        new Place(start.line() + e.line() - 1, e.column() + (e.line() == 1 ? start.column() - 1 : 0));
                rejects.add(file, fault, e.problem(), text.array(), 0, text.length());
                rejects.flush();
            }
        }
        return rows.size() == 0 ? null : rows::build;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
