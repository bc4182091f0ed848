package dev.varve.internal.sql.function.aggregate;

import static dev.varve.internal.columnar.type.Primitive.BIGINT;
import static dev.varve.internal.columnar.type.Primitive.BINARY;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.build.DoubleBuilder;
import dev.varve.internal.columnar.build.LongBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Decimals;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateFunction;
import dev.varve.internal.variant.Inline;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.RoundingMode;
import java.util.HashMap;
import java.util.Map;

/**
 * The sum or mean of integers, decimals or intervals. A group's sum is a long plus a carry of any size, so only the
 * final result can overflow, whatever order the rows come in.
 */
final class ExactSum implements Accumulator {
    private static final StructType STATE =
            StructType.of(new Field("sum", BIGINT), new Field("count", BIGINT), new Field("carry", BINARY));

    private final String name;
    private final int scale;
    private final DataType type;
    private final boolean mean;
    private boolean hasOneGroup;
    private long[] sums = new long[0];
    private long[] counts = new long[0];
    private final Map<Integer, BigInteger> carries = new HashMap<>();

    private ExactSum(String name, DataType input, DataType type, boolean mean) {
        this.name = name;
        scale = input instanceof DecimalType decimal ? decimal.scale() : 0;
        this.type = type;
        this.mean = mean;
    }

    static AggregateFunction function(String name, DataType input, DataType type, boolean mean) {
        return new AggregateFunction(name, type, STATE, () -> new ExactSum(name, input, type, mean), false);
    }

    @Override
    public void reserve(int groups) {
        hasOneGroup = groups == 1;
        sums = Growth.fit(sums, groups);
        counts = Growth.fit(counts, groups);
    }

    @Override
    public boolean ignoresNulls() {
        return true;
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        if (!hasOneGroup
                && arguments.column(0) instanceof DictionaryVector encoded
                && encoded.dictionary() instanceof LongVector entries) {
            addEntries(groups, entries, encoded.ids(), encoded.size());
            return;
        }
        Vector input = arguments.column(0).flat();
        LongVector longs = Decimals.unscaled(input);
        if (longs != null) {
            if (!hasOneGroup || !addToOnly(longs)) {
                addLongs(groups, longs);
            }
            return;
        }

        for (int row = 0; row < input.size(); row++) {
            if (!input.isNull(row)) {
                counts[groups[row]]++;
                add(groups[row], input.asDecimals().get(row).unscaledValue());
            }
        }
    }

    private void addLongs(int[] groups, LongVector longs) {
        for (int row = 0; row < longs.size(); row++) {
            add(groups[row], longs, row);
        }
    }

    private void addEntries(int[] groups, LongVector entries, int[] ids, int size) {
        for (int row = 0; row < size; row++) {
            add(groups[row], entries, ids[row]);
        }
    }

    @Inline
    private void add(int group, LongVector longs, int row) {
        boolean isNull = longs.isNull(row);
        counts[group] += isNull ? 0 : 1;
        add(group, isNull ? 0 : longs.get(row));
    }

    /** With one group, the sum stays in a register. Returns false, having added nothing, if it could have overflowed. */
    private boolean addToOnly(LongVector longs) {
        long sum = 0;
        long magnitudes = 0;
        int missing = 0;
        for (int row = 0; row < longs.size(); row++) {
            int isNull = longs.isNull(row) ? 1 : 0;
            long value = longs.get(row) & (isNull - 1);
            sum += value;
            magnitudes |= value ^ (value >> 63);
            missing += isNull;
        }
        boolean fits = magnitudes < Long.MAX_VALUE / (longs.size() + 1);
        if (fits && longs.size() > 0) {
            add(0, sum);
            counts[0] += longs.size() - missing;
        }
        return fits;
    }

    @Inline
    private void add(int group, long value) {
        long before = sums[group];
        long after = before + value;
        if (((before ^ after) & (value ^ after)) < 0) {
            carries.merge(group, BigInteger.valueOf(before), BigInteger::add);
            after = value;
        }
        sums[group] = after;
    }

    private void add(int group, BigInteger value) {
        if (value.bitLength() < Long.SIZE) {
            add(group, value.longValue());
        } else {
            carries.merge(group, value, BigInteger::add);
        }
    }

    @Override
    public void merge(int[] groups, Vector states) {
        LongVector moreSums = states.asStructs().field(0).asLongs();
        LongVector moreCounts = states.asStructs().field(1).asLongs();
        BytesVector moreCarries = states.asStructs().field(2).asBytes();
        for (int row = 0; row < states.size(); row++) {
            add(groups[row], moreSums.get(row));
            counts[groups[row]] += moreCounts.get(row);
            if (!moreCarries.isNull(row)) {
                add(groups[row], new BigInteger(moreCarries.copy(row)));
            }
        }
    }

    @Override
    public Vector states(int groupCount) {
        Vector carried = VectorBuilder.nulls(BINARY, groupCount);
        if (!carries.isEmpty()) {
            BytesBuilder bytes = new BytesBuilder(groupCount);
            for (int group = 0; group < groupCount; group++) {
                BigInteger carry = carries.get(group);
                Values.append(bytes, carry == null ? null : carry.toByteArray(), BINARY);
            }
            carried = bytes.build();
        }
        return StructVector.of(
                new LongVector(groupCount, sums, null), new LongVector(groupCount, counts, null), carried);
    }

    @Override
    public Vector results(int groupCount) {
        if (type == BIGINT && carries.isEmpty()) {
            return new LongVector(groupCount, sums, Growth.empty(counts, groupCount));
        }
        VectorBuilder out = VectorBuilder.of(type, groupCount);
        for (int group = 0; group < groupCount; group++) {
            if (counts[group] == 0) {
                out.appendNull();
            } else if (!appendFromLongs(out, group) && !appendResult(out, total(group), counts[group])) {
                if (!name.startsWith("try_")) {
                    throw new VarveException(
                            "ARITHMETIC_OVERFLOW",
                            "The " + name + " does not fit " + type.sql()
                                    + ". Cast the values to DOUBLE, or use try_sum or try_avg to get NULL.");
                }
                out.appendNull();
            }
        }
        return out.build();
    }

    private boolean appendFromLongs(VectorBuilder out, int group) {
        if (!carries.isEmpty()) {
            return false;
        }
        if (out instanceof DoubleBuilder doubles) {
            doubles.append((double) sums[group] / counts[group]);
            return true;
        }
        return type instanceof DecimalType decimal
                && Decimals.append(
                        out,
                        Decimals.divide(
                                Decimals.shift(sums[group], decimal.scale() - scale, RoundingMode.HALF_UP),
                                mean ? counts[group] : 1,
                                RoundingMode.HALF_UP),
                        decimal);
    }

    private BigDecimal total(int group) {
        BigDecimal sum = BigDecimal.valueOf(sums[group], scale);
        BigInteger carry = carries.isEmpty() ? null : carries.get(group);
        return carry == null ? sum : sum.add(new BigDecimal(carry, scale));
    }

    private boolean appendResult(VectorBuilder out, BigDecimal total, long count) {
        if (out instanceof DoubleBuilder doubles) {
            doubles.append(total.doubleValue() / count);
            return true;
        }
        int resultScale = type instanceof DecimalType decimal ? decimal.scale() : 0;
        BigDecimal result = mean ? total.divide(BigDecimal.valueOf(count), resultScale, RoundingMode.HALF_UP) : total;
        if (type instanceof DecimalType decimal) {
            return Decimals.append(out, result, decimal);
        }
        boolean fits = result.unscaledValue().bitLength() < Long.SIZE;
        if (fits) {
            ((LongBuilder) out).append(result.longValue());
        }
        return fits;
    }

    @Override
    public long retainedBytes() {
        return 16L * sums.length + 128L * carries.size();
    }
}
