package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.variant.xml.Markup;
import dev.varve.internal.variant.xml.XmlOptions;
import dev.varve.internal.variant.xml.XmlParser;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** {@code from_xml}. Typed fields are read from the element's own text, so a code such as 1.50 keeps its digits as a STRING. */
final class XmlRecords extends Records {
    private final XmlOptions guessing = XmlOptions.from(options.all());
    private final XmlOptions literal;

    XmlRecords(Invocation call, DataType schema) {
        super(call, schema);
        if (schema != VARIANT && !(schema instanceof StructType)) {
            throw call.mismatch("INVALID_XML_SCHEMA", "the schema must be a struct or a variant.");
        }
        Map<String, String> asText = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        asText.putAll(options.all());
        asText.put("inferSchema", "false");
        literal = XmlOptions.from(asText);
    }

    @Override
    Reader reader() {
        return new XmlReader();
    }

    private final class XmlReader extends Reader {
        private final XmlParser typed = new XmlParser(guessing);
        private final Markup markup = new Markup();
        private final XmlParser untyped = new XmlParser(literal, markup);

        @Override
        @Nullable
        Object read(BytesVector texts, int row) {
            try {
                Variant guessed = typed.parse(texts.string(row));
                return schema == VARIANT
                        ? guessed
                        : struct(guessed, untyped.parse(texts.string(row)), (StructType) schema);
            } catch (VarveException malformed) {
                problem = malformed.detail();
                return MISFIT;
            }
        }

        /** {@code guessed} and {@code text} are the same element, with and without types. */
        private @Nullable Object value(@Nullable Variant guessed, @Nullable Variant text, DataType type) {
            if (guessed == null || text == null || type == VARIANT) {
                return guessed;
            }
            if (type instanceof ArrayType array) {
                boolean many = text.type() == VariantType.ARRAY;
                return IntStream.range(0, many ? text.size() : 1)
                        .mapToObj(i -> value(
                                many ? guessed.element(i) : guessed, many ? text.element(i) : text, array.element()))
                        .toList();
            }
            if (text.type() == VariantType.ARRAY) {
                return value(guessed.element(text.size() - 1), text.element(text.size() - 1), type);
            }
            if (type instanceof StructType struct) {
                return struct(guessed, text, struct);
            }
            if (text.type() == VariantType.OBJECT) {
                Variant range = text.field(Markup.KEY);
                if (range != null && !(type instanceof MapType)) {
                    String content = markup.content(range.getLong());
                    if (type != STRING) {
                        misfit(content, type);
                        return null;
                    }
                    return literal.trimText() ? content.trim() : content;
                }

                return type instanceof MapType map
                        ? Lists.map(
                                guessed.keys(),
                                key -> Arrays.asList(key, value(guessed.field(key), text.field(key), map.value())))
                        : value(guessed.field(literal.valueTag()), text.field(literal.valueTag()), type);
            }
            if (text.isNull()) {
                return type == STRING ? "" : null;
            }
            Object scalar = type.isNested() ? null : parse(text.getString(), type);
            if (scalar == null) {
                misfit(text, type);
            }
            return scalar;
        }

        /** A field takes the element of its own name or, lacking that, one whose name differs in case. */
        private static String keyOf(Variant element, String name) {
            return element.field(name) != null
                    ? name
                    : element.keys().stream()
                            .filter(name::equalsIgnoreCase)
                            .findFirst()
                            .orElse(name);
        }

        private List<@Nullable Object> struct(Variant guessed, Variant text, StructType type) {
            List<@Nullable Object> fields = new ArrayList<>();
            for (Field field : type.fields()) {
                if (text.type() == VariantType.OBJECT) {
                    String key = keyOf(guessed, field.name());
                    fields.add(value(guessed.field(key), text.field(key), field.type()));
                } else {
                    fields.add(field.name().equals(literal.valueTag()) ? value(guessed, text, field.type()) : null);
                }
            }
            return fields;
        }
    }
}
