package dev.varve.internal.columnar.cast;

import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.DATE;
import static dev.varve.internal.columnar.type.Primitive.DOUBLE;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP;
import static dev.varve.internal.columnar.type.Primitive.TIMESTAMP_NTZ;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;
import static dev.varve.internal.columnar.type.Primitive.VOID;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.value.DecimalLoops;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.value.NumberText;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DoubleVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.variant.VariantPath;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.List;

/** CAST and TRY_CAST of whole vectors. {@link CastRules} says which pairs of types are allowed. */
public final class Casts {
    private Casts() {}

    public static Vector cast(Vector vector, DataType from, DataType to, CastOptions options) {
        if (CastRules.keepsValues(from, to) || (from == BINARY && to == STRING)) {
            return vector;
        }
        if (from == VOID) {
            return VectorBuilder.nulls(to, vector.size());
        }
        if (from == VARIANT) {
            return vector.asVariants().extract(VariantPath.ROOT, to, options);
        }
        if (to == VARIANT) {
            return ToVariant.convert(vector, from);
        }
        if (!from.isNested()) {
            return scalars(vector.flat(), from, to, options);
        }
        if (to == STRING) {
            return nestedText(vector.flat(), from, options.zone());
        }
        if (from instanceof StructType) {
            return structs(vector.asStructs(), from.children(), to.children(), options);
        }
        ArrayVector arrays = vector.asArrays().compact();
        return arrays.withElements(cast(arrays.elements(), Values.elementOf(from), Values.elementOf(to), options));
    }

    private static Vector scalars(Vector flat, DataType from, DataType to, CastOptions options) {
        int size = flat.size();
        if (from.isIntegral() && to == DOUBLE) {
            long[] integers = flat.asLongs().values();
            double[] doubles = new double[size];
            for (int row = 0; row < size; row++) {
                doubles[row] = (double) integers[row];
            }
            return new DoubleVector(size, doubles, flat.nulls());
        }
        if (to instanceof DecimalType decimal && (from.isIntegral() || from instanceof DecimalType)) {
            int shift = decimal.scale() - DecimalType.holding(from).scale();
            long[] digits = DecimalLoops.shift(DecimalLoops.digits(flat), shift, RoundingMode.HALF_UP);
            Vector rescaled = DecimalLoops.vector(digits, flat.nulls(), decimal);
            if (rescaled != null) {
                return rescaled;
            }
        }
        if (from instanceof DecimalType decimal && to == DOUBLE && flat instanceof LongVector digits) {
            return doubles(digits, decimal.scale());
        }
        if (to == DATE && (from == TIMESTAMP || from == TIMESTAMP_NTZ)) {
            return dates(flat.asLongs(), from == TIMESTAMP ? options.zone() : ZoneOffset.UTC);
        }
        Target<?> target = Target.of(to, options.zone(), size);
        for (int row = 0; row < size; row++) {
            if (flat.isNull(row)) {
                target.builder.appendNull();
            } else if (!target.put(flat, row, from)) {
                refuse(flat, row, from, to, options);
                target.builder.appendNull();
            }
        }
        return target.builder.build();
    }

    private static Vector doubles(LongVector digits, int scale) {
        double[] doubles = new double[digits.size()];
        for (int row = 0; row < doubles.length; row++) {
            doubles[row] = Decimals.toDouble(digits.get(row), scale);
        }
        return new DoubleVector(doubles.length, doubles, digits.nulls());
    }

    private static Vector dates(LongVector times, ZoneId zone) {
        long[] days = new long[times.size()];
        for (int row = 0; row < days.length; row++) {
            days[row] = Datetimes.days(times.get(row), zone);
        }
        return new LongVector(days.length, days, times.nulls());
    }

    /** Throws unless the row is to become NULL. */
    private static void refuse(Vector flat, int row, DataType from, DataType to, CastOptions options) {
        if (!options.failOnError()) {
            return;
        }
        boolean notFinite = flat instanceof DoubleVector doubles && !Double.isFinite(doubles.get(row));
        String text = ValueText.excerpt(ValueText.cast(Values.get(flat, row, from), from, options.zone()));
        if (to instanceof DecimalType decimal) {
            if (notFinite) {
                return; // Spark gives NULL here even in ANSI mode.
            }
            BigDecimal spelled = flat instanceof BytesVector bytes
                    ? NumberText.parseDecimal(bytes.data(), bytes.start(row), bytes.length(row))
                    : null;
            if (spelled != null && (long) spelled.precision() - spelled.scale() > DecimalType.MAX_PRECISION) {
                throw new VarveException(
                        "NUMERIC_OUT_OF_SUPPORTED_RANGE", text + " has more than 38 digits. Cast it to DOUBLE.");
            }
            if (from != STRING || spelled != null) {
                throw Decimals.outOfRange(text, decimal);
            }
        }
        String wayOut = " Correct the value, choose another type, or use try_cast to get NULL instead.";
        if (from == STRING || (notFinite && to == TIMESTAMP)) {
            throw new VarveException(
                    to instanceof IntervalType ? "INVALID_INTERVAL_FORMAT" : "CAST_INVALID_INPUT",
                    "The " + from.sql() + " '" + text + "' is not a valid " + to.sql() + "." + wayOut);
        }
        throw new VarveException(
                "CAST_OVERFLOW", "The " + from.sql() + " " + text + " does not fit " + to.sql() + "." + wayOut);
    }

    private static Vector structs(StructVector structs, List<DataType> from, List<DataType> to, CastOptions options) {
        Vector[] fields = new Vector[from.size()];
        for (int i = 0; i < fields.length; i++) {
            fields[i] = CastRules.keepsValues(from.get(i), to.get(i))
                    ? structs.field(i)
                    : cast(Nulls.mask(structs.field(i), structs.nulls()), from.get(i), to.get(i), options);
        }
        return new StructVector(structs.size(), fields, structs.nulls());
    }

    private static Vector nestedText(Vector flat, DataType type, ZoneId zone) {
        BytesBuilder texts = new BytesBuilder(flat.size());
        for (int row = 0; row < flat.size(); row++) {
            Object value = Values.get(flat, row, type);
            Values.append(texts, value == null ? null : ValueText.cast(value, type, zone), STRING);
        }
        return texts.build();
    }
}
