package dev.varve.internal.sql.export;

import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.variant.ByteBuilder;
import java.time.ZoneId;

/** A line for each row, with values as Spark's SQL shell prints them. */
abstract class SeparatedValues implements TextFormat {
    private final StructType schema;
    private final ZoneId zone;
    private final char separator;
    private final byte[] nullText;

    SeparatedValues(StructType schema, ZoneId zone, char separator, String nullText) {
        this.schema = schema;
        this.zone = zone;
        this.separator = separator;
        this.nullText = nullText.getBytes(UTF_8);
    }

    abstract void cell(byte[] text, int start, int end, DataType type, ByteBuilder out);

    @Override
    public void header(ByteBuilder out) {
        for (int column = 0; column < schema.size(); column++) {
            byte[] name = schema.field(column).name().getBytes(UTF_8);
            cell(name, 0, name.length, STRING, out);
            out.appendByte(column + 1 < schema.size() ? separator : '\n');
        }
    }

    @Override
    public void rows(Batch batch, ByteBuilder out) {
        BytesVector[] texts = new BytesVector[schema.size()];
        for (int column = 0; column < texts.length; column++) {
            texts[column] = text(batch.column(column), schema.field(column).type());
        }
        for (int row = 0; row < batch.size(); row++) {
            for (int column = 0; column < texts.length; column++) {
                BytesVector text = texts[column];
                if (text.isNull(row)) {
                    out.append(nullText);
                } else {
                    cell(
                            text.data(),
                            text.start(row),
                            text.end(row),
                            schema.field(column).type(),
                            out);
                }
                out.appendByte(column + 1 < texts.length ? separator : '\n');
            }
        }
    }

    private BytesVector text(Vector vector, DataType type) {
        if (type == VARIANT) {
            return vector.asVariants().toJson(zone);
        }
        if (type == STRING || type.isIntegral()) {
            return Casts.cast(vector, type, STRING, new CastOptions(true, zone)).asBytes();
        }
        BytesBuilder texts = new BytesBuilder(vector.size());
        for (int row = 0; row < vector.size(); row++) {
            Object value = Values.get(vector, row, type);
            if (value == null) {
                texts.appendNull();
            } else {
                texts.append(ValueText.display(value, type, zone));
            }
        }
        return texts.build();
    }

    /** For eyes and line tools. Backslashes are left alone, so that a column of JSON stays JSON. */
    static final class Tabs extends SeparatedValues {
        Tabs(StructType schema, ZoneId zone) {
            super(schema, zone, '\t', "NULL");
        }

        @Override
        void cell(byte[] text, int start, int end, DataType type, ByteBuilder out) {
            ControlCharacters.escape(text, start, end, false, out);
        }
    }

    /** RFC 4180. NULL is an empty field, and the empty string a quoted one. */
    static final class Commas extends SeparatedValues {
        private static final String FORMULA_STARTS = "=+-@\t\r";

        private final boolean escapeFormulas;

        Commas(StructType schema, ZoneId zone, boolean escapeFormulas) {
            super(schema, zone, ',', "");
            this.escapeFormulas = escapeFormulas;
        }

        @Override
        void cell(byte[] text, int start, int end, DataType type, ByteBuilder out) {
            boolean isFormula = escapeFormulas && (type == STRING || type == BINARY) && isFormula(text, start, end);
            boolean quoted = start == end || isFormula;
            for (int i = start; i < end && !quoted; i++) {
                quoted = text[i] == ',' || text[i] == '"' || text[i] == '\n' || text[i] == '\r';
            }
            if (!quoted) {
                out.append(text, start, end - start);
                return;
            }
            out.appendUtf8(isFormula ? "\"'" : "\"");
            int copied = start;
            for (int i = start; i < end; i++) {
                if (text[i] == '"') {
                    out.append(text, copied, i + 1 - copied);
                    copied = i;
                }
            }
            out.append(text, copied, end - copied);
            out.appendByte('"');
        }

        /** A sign before nothing but digits and points starts a number, which is harmless. */
        private static boolean isFormula(byte[] text, int start, int end) {
            if (start == end || FORMULA_STARTS.indexOf(text[start]) < 0) {
                return false;
            }
            boolean isNumber = text[start] == '-' || text[start] == '+';
            for (int i = start + 1; i < end && isNumber; i++) {
                isNumber = text[i] == '.' || (text[i] >= '0' && text[i] <= '9');
            }
            return !isNumber;
        }
    }
}
