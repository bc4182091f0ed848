package dev.varve.internal.parquet.shred;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.Storage;
import dev.varve.internal.parquet.chunk.BytesLeaf;
import dev.varve.internal.parquet.chunk.Leaf;
import dev.varve.internal.parquet.chunk.Node;
import dev.varve.internal.parquet.chunk.NumberLeaf;
import dev.varve.internal.variant.KeyDictionary;
import dev.varve.internal.variant.ValueCursor;
import dev.varve.internal.variant.VariantFormat;
import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The shredders of scalars, a small class for each kind so that each compiles quickly. A value is typed only if reading
 * it back gives the same variant type and value: an integer never enters a decimal column, nor a decimal a double one.
 */
final class ScalarShredders {
    private ScalarShredders() {}

    static PathShredder of(DataType type, VariantPath path, KeyDictionary keys, List<ShreddedPath> scalars) {
        Typed<?> shredder;
        if (type instanceof DecimalType decimal) {
            shredder = type.storage() == Storage.LONG ? new Decimals(keys, decimal) : new WideDecimals(keys, decimal);
        } else {
            VariantType variantType = type == Primitive.BIGINT ? VariantType.LONG : VariantType.valueOf(type.sql());
            shredder = switch (type.storage()) {
                case BYTES -> new Texts(keys, variantType, type);
                case DOUBLE -> new Doubles(keys, variantType, type);
                default -> new Longs(keys, variantType, type);
            };
        }
        scalars.add(new ShreddedPath(path, shredder.typed, shredder.untyped));
        return shredder;
    }

    private abstract static class Typed<L extends Leaf> extends PathShredder {
        final L typed;

        Typed(KeyDictionary keys, VariantType type, L typed) {
            super(keys, type, true);
            this.typed = typed;
        }

        @Override
        final List<Node> columns() {
            return List.of(untyped, typed);
        }
    }

    private static final class Texts extends Typed<BytesLeaf> {
        Texts(KeyDictionary keys, VariantType variantType, DataType type) {
            super(keys, variantType, BytesLeaf.of(TYPED_VALUE, true, type));
        }

        @Override
        boolean writeTyped(ValueCursor cursor, int slot) {
            typed.add(slot, cursor.text(), cursor.textStart(), cursor.textLength());
            return true;
        }
    }

    private static final class Longs extends Typed<NumberLeaf> {
        Longs(KeyDictionary keys, VariantType variantType, DataType type) {
            super(keys, variantType, new NumberLeaf(TYPED_VALUE, true, type));
        }

        @Override
        boolean writeTyped(ValueCursor cursor, int slot) {
            typed.add(slot, cursor.longValue());
            return true;
        }
    }

    private static final class Doubles extends Typed<NumberLeaf> {
        Doubles(KeyDictionary keys, VariantType variantType, DataType type) {
            super(keys, variantType, new NumberLeaf(TYPED_VALUE, true, type));
        }

        @Override
        boolean writeTyped(ValueCursor cursor, int slot) {
            typed.addFloating(slot, cursor.doubleValue());
            return true;
        }
    }

    /** A variant's decimal has no observable scale, so padding it with zeros changes no answer. */
    private static final class Decimals extends Typed<NumberLeaf> {
        private final DecimalType type;

        Decimals(KeyDictionary keys, DecimalType type) {
            super(keys, VariantType.DECIMAL, new NumberLeaf(TYPED_VALUE, true, type));
            this.type = type;
        }

        @Override
        boolean writeTyped(ValueCursor cursor, int slot) {
            int padding = type.scale() - cursor.scale();
            if (padding >= 0 && !cursor.isWideDecimal()) {
                boolean fits = VariantFormat.fitsDigits(cursor.longValue(), type.precision() - padding);
                if (fits) {
                    typed.add(slot, cursor.longValue() * VariantFormat.powerOfTen(padding));
                }
                return fits;
            }
            BigDecimal value = rescale(cursor.decimalValue(), type);
            if (value != null) {
                typed.add(slot, value.unscaledValue().longValue());
            }
            return value != null;
        }
    }

    private static final class WideDecimals extends Typed<BytesLeaf> {
        private final DecimalType type;

        WideDecimals(KeyDictionary keys, DecimalType type) {
            super(keys, VariantType.DECIMAL, BytesLeaf.of(TYPED_VALUE, true, type));
            this.type = type;
        }

        @Override
        boolean writeTyped(ValueCursor cursor, int slot) {
            BigDecimal value = rescale(cursor.decimalValue(), type);
            if (value != null) {
                typed.addDecimal(slot, value);
            }
            return value != null;
        }
    }

    /** The same number in the given type, or null if it does not fit. */
    private static @Nullable BigDecimal rescale(BigDecimal value, DecimalType type) {
        BigDecimal scaled = value.setScale(type.scale(), RoundingMode.DOWN);
        return scaled.precision() <= type.precision() && scaled.compareTo(value) == 0 ? scaled : null;
    }
}
