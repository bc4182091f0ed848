package dev.varve.internal.parquet.read.variant;

import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.internal.variant.ExpectedKey;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.json.JsonPrinter;
import dev.varve.internal.variant.json.JsonText;
import java.time.ZoneId;

/** Prints JSON straight from the columns, with no variant in between. */
final class JsonAssembler extends Assembler {
    private static final byte[] NO_KEYS = Metadata.empty();

    private final ByteBuilder out;
    private final JsonPrinter printer;
    private final ByteBuilder scalar = new ByteBuilder();

    JsonAssembler(ByteBuilder out, ZoneId zone) {
        this.out = out;
        this.printer = new JsonPrinter(zone);
    }

    @Override
    void scalar(TypedScalars scalars, int position) {
        if (!scalars.print(position, out)) {
            scalar.clear();
            scalars.encode(position, scalar);
            printer.print(NO_KEYS, 0, scalar.array(), 0, out);
        }
    }

    @Override
    void variantNull() {
        JsonText.appendNull(out);
    }

    @Override
    void binary(BinaryVariantVector variants, int position, int offset) {
        BytesVector metadata = variants.metadata();
        printer.print(
                metadata.data(), metadata.start(position), variants.values().data(), offset, out);
    }

    @Override
    void begin(boolean isObject) {
        out.appendByte(isObject ? '{' : '[');
    }

    @Override
    void key(NodeColumns field, ExpectedKey key) {
        out.append(key.json());
    }

    @Override
    void key(byte[] utf8, int start, int length) {
        JsonText.appendString(out, utf8, start, length);
        out.appendByte(':');
    }

    @Override
    void endChild() {
        out.appendByte(',');
    }

    /** The closing bracket replaces the comma after the last child. */
    @Override
    void end(boolean isObject) {
        if (out.array()[out.length() - 1] == ',') {
            out.setLength(out.length() - 1);
        }
        out.appendByte(isObject ? '}' : ']');
    }
}
