package dev.varve.internal.sql.function.variant;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.cast.ToVariant;
import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.Interner;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.Mixture;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Extract;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.sql.function.json.JsonWriter;
import dev.varve.internal.sql.parse.Parsing;
import dev.varve.internal.variant.json.JsonParser;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantPath;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.List;

/** Making, reading and describing variants. */
public final class VariantFunctions extends Family {
    public VariantFunctions() {
        super("Variants");
        define(
                "parse_json|try_parse_json(json)",
                "The variant that the text spells; try_ gives NULL for bad JSON.",
                VariantFunctions::parse);
        define(
                "variant_get|try_variant_get(variant, path[, type])",
                "The value at a path such as '$.a[0]', cast to a type; try_ gives NULL if it cannot be cast.",
                VariantFunctions::get);
        define(
                "to_json(value[, options])",
                "The JSON text of a variant, struct, array or map.",
                VariantFunctions::toJson);
        define("to_variant_object(value)", "The variant of a struct, map or array.", VariantFunctions::toObject);
        define(
                "is_variant_null(variant)",
                "Whether it is the JSON null, rather than a value or SQL NULL.",
                call -> call.expect(0, VARIANT)
                        .returns(
                                BOOLEAN,
                                arguments -> arguments.get(0).asVariants().areVariantNull()));
        define(
                "is_valid_variant(variant)",
                "Whether its bytes are well formed.",
                call -> call.expect(0, VARIANT).boxed(BOOLEAN, values -> isValid((Variant) values[0])));
        define(
                "schema_of_variant(variant)",
                "Its type, in the style of DDL.",
                call -> call.expect(0, VARIANT)
                        .returns(
                                STRING,
                                arguments ->
                                        arguments.get(0).asVariants().byLayout(STRING, VariantSchema::describeEach)));
    }

    private static Expression parse(Invocation call) {
        boolean strict = call.name().equals("parse_json");
        return call.expect(0, STRING).returns(VARIANT, arguments -> {
            BytesVector texts = arguments.bytes(0);
            JsonParser parser = new JsonParser();
            return Kernels.eachRow(arguments, new VariantVectorBuilder(texts.size()), (row, out) -> {
                try {
                    out.append(parser.parse(texts.data(), texts.start(row), texts.length(row)));
                } catch (VarveException malformed) {
                    if (strict) {
                        throw malformed;
                    }
                    out.appendNull();
                }
            });
        });
    }

    private static Expression get(Invocation call) {
        call.expect(0, VARIANT).expect(1, STRING).orDefault(2, "variant", STRING);
        if (!(call.argument(2) instanceof Constant name && name.value() instanceof String text)) {
            throw new VarveException(
                    "INVALID_SCHEMA.NON_STRING_LITERAL",
                    "The type of " + call.name() + " must be a string such as 'int'.");
        }
        DataType type = Parsing.schema(text).nullable();
        if (!CastRules.fitsVariant(type)) {
            throw call.mismatch("CAST_WITHOUT_SUGGESTION", "a VARIANT cannot be cast to " + type.sql() + ".");
        }
        CastOptions options = new CastOptions(
                call.name().equals("variant_get"), call.environment().zone());
        if (call.argument(0) instanceof Constant variant && variant.isNull()) {
            return Constant.of(null, type);
        }
        if (call.argument(1) instanceof Constant constant && constant.value() instanceof String path) {
            return Extract.of(call.argument(0), VariantPath.parse(path), type, options);
        }
        return call.returns(
                type, arguments -> getEach(arguments.get(0).asVariants(), arguments.bytes(1), type, options));
    }

    /** Extracts each distinct path from the rows that ask for it. */
    private static Vector getEach(VariantVector variants, BytesVector paths, DataType type, CastOptions options) {
        Interner distinct = Interner.of(STRING);
        int size = paths.size();
        Buckets byPath = Buckets.of(
                distinct.intern(paths.withNulls(Nulls.union(paths.nulls(), variants.nulls(), size))),
                size,
                distinct.size());
        BytesVector texts = distinct.values().asBytes();
        List<Vector> found = new ArrayList<>();
        for (int code = 0; code < texts.size(); code++) {
            int[] rows = byPath.rowsOf(code);
            found.add(
                    texts.isNull(code)
                            ? VectorBuilder.nulls(type, rows.length)
                            : variants.take(rows).extract(VariantPath.parse(texts.string(code)), type, options));
        }
        return Mixture.concatenate(type, found).take(Rows.invert(byPath.rows()));
    }

    private static Expression toJson(Invocation call) {
        if (call.type(0) != VARIANT || call.count() > 1) {
            return JsonWriter.bind(call);
        }
        ZoneId zone = call.environment().zone();
        return call.returns(STRING, arguments -> arguments.get(0).asVariants().toJson(zone));
    }

    private static Expression toObject(Invocation call) {
        DataType type = call.type(0);
        if (!type.isNested() || !CastRules.fitsVariant(type)) {
            throw call.mismatch(
                    "CAST_WITHOUT_SUGGESTION",
                    "it takes a struct, an array or a map with STRING keys, not " + type.sql()
                            + ". CAST takes scalars.");
        }
        return call.returns(VARIANT, arguments -> ToVariant.convert(arguments.get(0), type));
    }

    private static boolean isValid(Variant variant) {
        try {
            variant.validate();
            return true;
        } catch (VarveException malformed) {
            return false;
        }
    }
}
