package dev.varve.internal.parquet.ingest;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.variant.xml.XmlException;
import dev.varve.internal.variant.xml.XmlParser;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/** Reads the elements with the row tag from a stream of XML. */
final class XmlRecords implements RecordReader {
    static final int CHUNK_BYTES = 1 << 20;

    private final String file;
    private final InputStream in;
    private final IngestOptions options;
    private final XmlParser parser;
    private boolean isOpen;

    XmlRecords(String file, InputStream in, IngestOptions options) {
        this.file = file;
        this.in = in;
        this.options = options;
        parser = new XmlParser(options.xml());
    }

    @Override
    public @Nullable Chunk next() {
        VariantVectorBuilder rows = new VariantVectorBuilder(256);
        try {
            if (!isOpen) {
                parser.open(in, options.encoding());
                isOpen = true;
            }
            while (rows.size() < Batch.TARGET_ROWS
                    && rows.retainedBytes() < CHUNK_BYTES
                    && parser.nextRecord(requireNonNull(options.rowTag()), rows::append)) {
                // Each turn adds a record.
            }
        } catch (XmlException e) {
            throw new Place(e.line(), e.column())
                    .error(
                            file,
                            e.problem(),
                            "Repair the XML, or use the option rejectsFile (--rejects) to set bad records aside.");
        }
        return rows.size() == 0 ? null : rows::build;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
