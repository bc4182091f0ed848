package dev.varve.internal.sql.function.json;

import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Generator;
import dev.varve.internal.sql.function.Compiled;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.parse.Parsing;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The functions of JSON and XML strings. */
public final class JsonFunctions extends Family {
    public JsonFunctions() {
        super("JSON and XML strings");
        define(
                "get_json_object(json, path)",
                "The text at a path such as '$.a[*].b', or NULL.",
                JsonFunctions::getObject);
        define("json_tuple(json, key...)", "A generator: one row with the text of each key.", JsonFunctions::tuple);
        define(
                "json_array_length(json)",
                "The number of elements of a JSON array, or NULL.",
                call -> call.expect(0, STRING)
                        .returns(INT, JsonStrings.kernel(INT, "[", arguments -> (parser, row) -> length(parser))));
        define(
                "json_object_keys(json)",
                "The keys of a JSON object, or NULL.",
                call -> call.expect(0, STRING)
                        .returns(
                                new ArrayType(STRING),
                                JsonStrings.kernel(
                                        new ArrayType(STRING), "{", arguments -> (parser, row) -> keys(parser))));
        define(
                "from_json(json, schema[, options])",
                "The JSON as a struct, array, map or variant.",
                call -> new JsonRecords(call, schema(call)).bind());
        define(
                "from_xml(xml, schema[, options])",
                "The XML element as a struct or variant.",
                call -> new XmlRecords(call, schema(call)).bind());
        define(
                "schema_of_json(json[, options])",
                "The schema that from_json needs for text like this.",
                JsonSchemas::bind);
    }

    private static Expression getObject(Invocation call) {
        var paths = Compiled.ofText(call.expect(0, STRING).expect(1, STRING).argument(1), JsonPath::parse);
        List<Object> steps = call.argument(1) instanceof Constant constant && constant.value() instanceof String text
                ? JsonPath.parse(text).plainSteps()
                : List.of();
        return call.returns(STRING, arguments -> {
            BytesVector texts = arguments.bytes(0);
            IntFunction<JsonPath> path = paths.apply(arguments.get(1));
            StrictFinder finder = new StrictFinder(steps);
            return Kernels.eachRow(arguments, new BytesBuilder(texts.size()), (row, out) -> {
                if (steps.isEmpty() || !finder.find(texts, row, out)) {
                    Values.append(
                            out,
                            JsonStrings.read(
                                    texts, row, (parser, at) -> path.apply(at).find(parser)),
                            STRING);
                }
            });
        });
    }

    private static DataType schema(Invocation call) {
        if (!(call.expect(0, STRING).argument(1) instanceof Constant constant
                && constant.value() instanceof String text)) {
            throw new VarveException(
                    "INVALID_SCHEMA.NON_STRING_LITERAL",
                    "The schema must be a constant such as 'id INT, tags ARRAY<STRING>'.");
        }
        DataType type = Parsing.schema(text).nullable();
        if (type != VARIANT && !type.isNested()) {
            throw call.mismatch(
                    "INVALID_JSON_SCHEMA",
                    "the schema must be a struct, array, map or variant, not " + type.sql() + ".");
        }
        if (type.contains(part -> part instanceof MapType map && map.key() != STRING)) {
            throw call.mismatch("INVALID_JSON_MAP_KEY_TYPE", "a map's keys must be STRING.");
        }
        return type;
    }

    private static @Nullable Integer length(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_ARRAY) {
            return null;
        }
        int length = 0;
        for (; parser.nextToken() != JsonToken.END_ARRAY; length++) {
            parser.skipChildren();
        }
        return length;
    }

    private static @Nullable List<String> keys(JsonParser parser) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            return null;
        }
        List<String> keys = new ArrayList<>();
        for (String key; (key = parser.nextFieldName()) != null; parser.skipChildren()) {
            keys.add(key);
            parser.nextToken();
        }
        return keys;
    }

    /** The text of each wanted key; null for anything but an object. */
    private static @Nullable List<@Nullable String> fields(JsonParser parser, List<?> wanted) throws IOException {
        if (parser.currentToken() != JsonToken.START_OBJECT) {
            return null;
        }
        @Nullable String[] texts = new String[wanted.size()];
        for (String key; (key = parser.nextFieldName()) != null; parser.skipChildren()) {
            parser.nextToken();
            String text = wanted.contains(key) ? JsonStrings.text(parser) : null;
            for (int i = 0; text != null && i < texts.length; i++) {
                texts[i] = key.equals(wanted.get(i)) ? text : texts[i];
            }
        }
        return Arrays.asList(texts);
    }

    private static Expression tuple(Invocation call) {
        if (call.arguments().stream().anyMatch(argument -> argument.type() != STRING)) {
            throw call.mismatch("NON_STRING_TYPE", "every argument must be a STRING.");
        }
        StructType row = new StructType(IntStream.range(1, call.count())
                .mapToObj(i -> new Field("c" + (i - 1), STRING))
                .toList());
        Expression keys = call.environment().call("array", call.arguments().subList(1, call.count()));
        Expression texts =
                new Call("json_tuple", List.of(call.argument(0), keys), row, JsonStrings.kernel(row, "{", arguments -> {
                    IntFunction<List<?>> wanted =
                            at -> (List<?>) requireNonNull(Values.get(arguments.get(1), at, keys.type()));
                    List<?> fixed = arguments.get(1).isConstant() ? wanted.apply(0) : null;
                    return (parser, at) -> fields(parser, fixed != null ? fixed : wanted.apply(at));
                }));

        return new Generator(call.call("array", texts), false, true, false);
    }
}
