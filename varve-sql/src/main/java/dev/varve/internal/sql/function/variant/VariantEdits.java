package dev.varve.internal.sql.function.variant;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Compiled;
import dev.varve.internal.sql.function.Family;
import dev.varve.internal.sql.function.Invocation;
import dev.varve.internal.sql.function.Kernels;
import dev.varve.internal.variant.VariantEditor;
import dev.varve.internal.variant.VariantWriter;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantPath;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;

/** The functions that return a changed copy of a variant. */
public final class VariantEdits extends Family {
    private interface Edit {
        VariantWriter apply(VariantEditor editor, Variant variant, VariantPath path, Variant value);
    }

    public VariantEdits() {
        super("Variants");
        define(
                "variant_set|try_variant_set(variant, path, value[, createIfMissing])",
                "With the value at a path replaced or added; try_ gives NULL if the path meets the wrong kind of value.",
                VariantEdits::set);
        define(
                "variant_insert|try_variant_insert(variant, path, value)",
                "With a new field or element; try_ gives NULL if the field exists or the path does not fit.",
                call -> edit(call, false, VariantEditor::insert));
        define(
                "variant_array_append|try_variant_array_append(variant, path, value)",
                "With the value added to the array at a path; try_ gives NULL if something else is there.",
                call -> edit(call, true, VariantEditor::arrayAppend));
        define(
                "variant_delete(variant, path...)",
                "Without the fields or elements at the paths.",
                VariantEdits::delete);
        define(
                "variant_strip_nulls(variant[, includeArrays])",
                "Without null fields and, by default, without null elements.",
                VariantEdits::stripNulls);
    }

    private static Expression set(Invocation call) {
        boolean create = Boolean.TRUE.equals(
                call.orDefault(3, true, BOOLEAN).expect(3, BOOLEAN).constant(3));
        return edit(call, false, (editor, variant, path, value) -> editor.set(variant, path, value, create));
    }

    private static Function<Vector, IntFunction<VariantPath>> paths(Invocation call, int index, boolean rootAllowed) {
        return Compiled.ofText(call.expect(index, STRING).argument(index), text -> {
            VariantPath path = VariantEditor.parsePath(text);
            if (path.isRoot() && !rootAllowed) {
                throw new VarveException(
                        "INVALID_VARIANT_PATH", call.name() + " needs a path below the root, such as '$.a'.");
            }
            return path;
        });
    }

    private static Expression edit(Invocation call, boolean rootAllowed, Edit edit) {
        if (!CastRules.canCast(call.expect(0, VARIANT).type(2), VARIANT)) {
            throw call.mismatch(
                    "CAST_WITHOUT_SUGGESTION",
                    call.type(2).sql() + " cannot be cast to VARIANT. Use to_variant_object.");
        }
        if (call.arguments().stream()
                .anyMatch(argument -> argument instanceof Constant constant && constant.isNull())) {
            return Constant.of(null, VARIANT);
        }
        boolean lenient = call.name().startsWith("try_");
        var paths = paths(call, 1, rootAllowed);
        return call.cast(2, VARIANT).returns(VARIANT, arguments -> {
            BinaryVariantVector variants = arguments.get(0).asVariants().binary();
            BinaryVariantVector values = arguments.get(2).asVariants().binary();
            IntFunction<VariantPath> path = paths.apply(arguments.get(1));
            VariantEditor editor = new VariantEditor();
            return Kernels.eachRow(arguments, new VariantVectorBuilder(arguments.size()), (row, out) -> {
                try {
                    out.append(edit.apply(editor, variants.get(row), path.apply(row), values.get(row)));
                } catch (VarveException failure) {
                    if (!lenient
                            || !List.of("VARIANT_PATH_TYPE_MISMATCH", "VARIANT_DUPLICATE_KEY")
                                    .contains(failure.condition())) {
                        throw failure;
                    }
                    out.appendNull();
                }
            });
        });
    }

    private static Expression delete(Invocation call) {
        call.expect(0, VARIANT);
        var compiled = IntStream.range(1, call.count())
                .mapToObj(i -> paths(call, i, false))
                .toList();
        return call.returns(VARIANT, arguments -> {
            BinaryVariantVector variants = arguments.get(0).asVariants().binary();
            var paths = IntStream.range(0, compiled.size())
                    .mapToObj(i -> compiled.get(i).apply(arguments.get(i + 1)))
                    .toList();
            VariantEditor editor = new VariantEditor();
            VariantVectorBuilder out = new VariantVectorBuilder(variants.size());
            for (int row = 0; row < variants.size(); row++) {
                if (variants.isNull(row)) {
                    out.appendNull();
                    continue;
                }
                VariantWriter edited = null;
                for (int i = 0; i < paths.size(); i++) {
                    if (!arguments.get(i + 1).isNull(row)) {
                        edited = editor.delete(
                                edited == null ? variants.get(row) : edited.build(),
                                paths.get(i).apply(row));
                    }
                }
                if (edited == null) {
                    out.append(variants, row);
                } else {
                    out.append(edited);
                }
            }
            return out.build();
        });
    }

    private static Expression stripNulls(Invocation call) {
        boolean includeArrays = Boolean.TRUE.equals(call.orDefault(1, true, BOOLEAN)
                .expect(0, VARIANT)
                .expect(1, BOOLEAN)
                .constant(1));
        return call.returns(VARIANT, arguments -> {
            BinaryVariantVector variants = arguments.get(0).asVariants().binary();

            VariantEditor editor = new VariantEditor();
            return Kernels.eachRow(arguments, new VariantVectorBuilder(arguments.size()), (row, out) -> {
                if (VariantEditor.hasNulls(
                        variants.values().data(), variants.values().start(row), includeArrays)) {
                    out.append(editor.stripNulls(variants.get(row), includeArrays));
                } else {
                    out.append(variants, row);
                }
            });
        });
    }
}
