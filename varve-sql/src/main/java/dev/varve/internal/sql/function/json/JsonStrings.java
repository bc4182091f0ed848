package dev.varve.internal.sql.function.json;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonFactoryBuilder;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Kernel;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.variant.json.JsonText;
import java.io.IOException;
import java.io.StringWriter;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Reading JSON strings with Jackson, as leniently as Spark does. */
final class JsonStrings {
    static final JsonFactory LENIENT = new JsonFactoryBuilder()
            .enable(JsonReadFeature.ALLOW_SINGLE_QUOTES, JsonReadFeature.ALLOW_UNESCAPED_CONTROL_CHARS)
            .enable(StreamWriteFeature.USE_FAST_DOUBLE_WRITER)
            .build();

    private JsonStrings() {}

    /** Gives a boxed value for one row, from a parser that is at the row's first token. */
    interface Reader {
        @Nullable
        Object read(JsonParser parser, int row) throws IOException;
    }

    /**
     * Whether the text plainly starts with none of these characters, as a line of a log may. Jackson would take many times
     * as long to refuse it as to read a document.
     */
    static boolean startsOtherwise(BytesVector texts, int row, String openings) {
        int first = JsonText.skipWhiteSpace(texts.data(), texts.start(row), texts.end(row));
        return first < texts.end(row) && texts.data()[first] > ' ' && openings.indexOf(texts.data()[first]) < 0;
    }

    /** A kernel over the JSON strings of the first argument, with NULL for those that are malformed or lack a given opening. */
    static Kernel kernel(DataType type, @Nullable String opening, Function<Arguments, Reader> readers) {
        return arguments -> {
            BytesVector texts = arguments.bytes(0);
            Reader reader = readers.apply(arguments);
            return Kernels.eachRow(
                    arguments,
                    VectorBuilder.of(type, texts.size()),
                    (row, out) -> Values.append(
                            out,
                            opening != null && startsOtherwise(texts, row, opening) ? null : read(texts, row, reader),
                            type));
        };
    }

    static @Nullable Object read(BytesVector texts, int row, Reader reader) {
        try (JsonParser parser = LENIENT.createParser(texts.data(), texts.start(row), texts.length(row))) {
            return parser.nextToken() == null ? null : reader.read(parser, row);
        } catch (IOException malformed) {
            return null;
        }
    }

    /** The current value as compact JSON. With {@code exact}, numbers keep their digits rather than becoming doubles. */
    static String json(JsonParser parser, boolean exact) throws IOException {
        return copy(parser, exact, null);
    }

    /** The current value, indented. */
    static String pretty(JsonParser parser) throws IOException {
        return copy(parser, true, new DefaultPrettyPrinter());
    }

    private static String copy(JsonParser parser, boolean exact, @Nullable DefaultPrettyPrinter layout)
            throws IOException {
        StringWriter text = new StringWriter();
        try (JsonGenerator out = LENIENT.createGenerator(text).setPrettyPrinter(layout)) {
            int depth = 0;
            do {
                JsonToken token = parser.currentToken();
                depth += token.isStructStart() ? 1 : token.isStructEnd() ? -1 : 0;
                if (exact && token.isNumeric() && !parser.isNaN()) {
                    out.writeNumber(parser.getText());
                } else {
                    out.copyCurrentEvent(parser);
                }
            } while (depth > 0 && parser.nextToken() != null);
        }
        return text.toString();
    }

    /** A string's own text, null for the JSON null, and the JSON of anything else. */
    static @Nullable String text(JsonParser parser) throws IOException {
        return switch (parser.currentToken()) {
            case VALUE_NULL -> null;
            case VALUE_STRING, VALUE_TRUE, VALUE_FALSE -> parser.getText();
            case VALUE_NUMBER_INT -> parser.getNumberValue().toString();
            default -> json(parser, false);
        };
    }
}
