package dev.varve.internal.sql.function.core;

import static dev.varve.internal.columnar.type.Primitive.INT;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.expression.Generator;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;

/** The functions that give several rows for one. */
public final class Generators extends Family {
    public Generators() {
        super("Generators");
        define(
                "variant_explode|variant_explode_outer(input)",
                "A row (pos, key, value) for each field of an object or element of an array.",
                call -> generator(
                        call,
                        call.expect(0, VARIANT)
                                .returns(
                                        VariantVector.ENTRIES,
                                        arguments ->
                                                arguments.get(0).asVariants().entries()),
                        true,
                        true));
        define(
                "explode|explode_outer|posexplode|posexplode_outer(collection)",
                "A row for each element or map entry; pos adds its position, and _outer gives NULLs for none.",
                call -> {
                    boolean isMap = call.type(0) instanceof MapType;
                    call.require(0, isMap || call.type(0) instanceof ArrayType, "an ARRAY or a MAP");
                    return generator(call, call.argument(0), call.name().startsWith("pos"), isMap);
                });
        define("inline|inline_outer(input)", "A row for each struct of an array, with its fields as columns.", call -> {
            call.require(0, call.array(0).element() instanceof StructType, "an ARRAY of structs");
            return generator(call, call.argument(0), false, true);
        });
        define("stack(rows, value...)", "The values, laid out in that many rows.", Generators::stack);
    }

    private static Expression generator(Invocation call, Expression array, boolean positions, boolean spread) {
        return new Generator(array, positions, spread, call.name().endsWith("_outer"));
    }

    private static Expression stack(Invocation call) {
        if (!(call.expect(0, INT).constant(0) instanceof Long rows) || rows < 1) {
            throw call.mismatch("VALUE_OUT_OF_RANGE", "the number of rows must be at least 1.");
        }
        int width = (int) ((call.count() - 2) / rows + 1);
        List<String> names = IntStream.range(0, width).mapToObj(i -> "col" + i).toList();
        List<Expression> structs = new ArrayList<>();
        for (int row = 0; row < rows; row++) {
            List<Expression> values = new ArrayList<>();
            for (int i = 1 + row * width; values.size() < width; i++) {
                values.add(i < call.count() ? call.argument(i) : Constant.NULL);
            }
            structs.add(Constructors.struct(names, values));
        }
        return generator(call, call.environment().call("array", structs), false, true);
    }
}
