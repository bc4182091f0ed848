package dev.varve.internal.spark.read;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.key.RowSorter;
import dev.varve.internal.columnar.key.SortColumn;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.parquet.read.skip.ScanPredicate;
import dev.varve.internal.variant.Bytes;
import java.time.ZoneId;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Leaves out the rows for which a predicate cannot be true, so that their other columns are never read. It is exact
 * unless a part is unknown or a cast fails; then it keeps the rows, for Spark to judge.
 */
public final class RowFilter {
    private final StructType schema;
    private final CastOptions strict;
    private final IdentityHashMap<ScanPredicate, FlatVector> literals = new IdentityHashMap<>();

    /** Batches have all of the schema's columns. */
    public RowFilter(StructType schema, ZoneId zone) {
        this.schema = schema;
        strict = new CastOptions(true, zone);
    }

    public Batch apply(ScanPredicate predicate, Batch batch) {
        return keep(batch, rowsWhere(predicate, true, batch));
    }

    private static Batch keep(Batch batch, int[] rows) {
        return rows.length == batch.size() ? batch : batch.select(rows);
    }

    /** The rows in which the predicate may have the wanted value. In a row where it is NULL it has neither. */
    private int[] rowsWhere(ScanPredicate predicate, boolean wanted, Batch batch) {
        return switch (predicate) {
            case ScanPredicate.Not not -> rowsWhere(not.term(), !wanted, batch);
            case ScanPredicate.And and -> combine(and.terms(), wanted, wanted, batch);
            case ScanPredicate.Or or -> combine(or.terms(), wanted, !wanted, batch);
            default -> rowsPassing(predicate, wanted, batch);
        };
    }

    private int[] rowsPassing(ScanPredicate predicate, boolean wanted, Batch batch) {
        Operand operand = operandOf(predicate);
        Vector values = operand == null ? null : read(operand, batch);
        if (operand == null || values == null) {
            return Rows.range(0, batch.size());
        }
        if (predicate instanceof ScanPredicate.IsNull) {
            return Rows.where(Nulls.copy(values.nulls(), values.size()), values.size(), wanted);
        }
        if (values instanceof DictionaryVector encoded && encoded.dictionary().size() < values.size()) {
            boolean[] entries = test(predicate, wanted, encoded.dictionary(), operand.type());
            boolean[] passed = Nulls.take(entries, Rows.trim(encoded.ids(), values.size()));
            return passed == null ? Rows.NONE : Rows.where(passed, values.size(), true);
        }
        return Rows.where(test(predicate, wanted, values, operand.type()), values.size(), true);
    }

    /** The rows in which every term, or else any, may have the wanted value. A term sees only the rows still open. */
    private int[] combine(List<ScanPredicate> terms, boolean wanted, boolean every, Batch batch) {
        int[] open = Rows.range(0, batch.size());
        for (int i = 0; i < terms.size() && open.length > 0; i++) {
            int[] passed = rowsWhere(terms.get(i), wanted, keep(batch, open));
            open = Rows.take(open, every ? passed : Rows.complement(passed, open.length));
        }
        return every ? open : Rows.complement(open, batch.size());
    }

    /** Null if a cast fails. */
    private @Nullable Vector read(Operand operand, Batch batch) {
        Vector values = batch.column(operand.column());
        DataType type = schema.field(operand.column()).type();
        for (int field : operand.fields()) {
            StructVector structs = values.asStructs();
            values = Nulls.mask(structs.field(field), structs.nulls());
            type = type.children().get(field);
        }
        try {
            return type == Primitive.VARIANT
                    ? values.asVariants()
                            .extract(operand.path(), operand.type(), strict)
                            .load()
                    : values.load();
        } catch (VarveException e) {
            if (!Outputs.isCastFailure(e)) {
                throw e;
            }
            return null;
        }
    }

    private boolean[] test(ScanPredicate predicate, boolean wanted, Vector values, DataType type) {
        FlatVector keys = Keys.of(values, type);
        FlatVector others = literals.computeIfAbsent(predicate, _ -> sortedLiterals(predicate, type));
        boolean[] passed = new boolean[keys.size()];
        for (int row = 0; row < passed.length; row++) {
            passed[row] = !keys.isNull(row) && holds(predicate, keys, row, others) == wanted;
        }
        return passed;
    }

    private static boolean holds(ScanPredicate predicate, FlatVector keys, int row, FlatVector literals) {
        if (predicate instanceof ScanPredicate.Comparison comparison) {
            int order = Keys.compare(keys, row, literals, 0);
            return switch (comparison.operator()) {
                case EQUAL -> order == 0;
                case LESS -> order < 0;
                case LESS_OR_EQUAL -> order <= 0;
                case GREATER -> order > 0;
                case GREATER_OR_EQUAL -> order >= 0;
            };
        }
        if (predicate instanceof ScanPredicate.StartsWith) {
            BytesVector text = (BytesVector) keys;
            BytesVector prefix = (BytesVector) literals;
            return text.length(row) >= prefix.length(0)
                    && Bytes.equal(text.data(), text.start(row), prefix.data(), prefix.start(0), prefix.length(0));
        }
        int order = 1;
        for (int low = 0, high = literals.size(); low < high && order != 0; ) {
            int middle = (low + high) >>> 1;
            order = Keys.compare(keys, row, literals, middle);
            low = order > 0 ? middle + 1 : low;
            high = order < 0 ? middle : high;
        }
        return order == 0;
    }

    private static FlatVector sortedLiterals(ScanPredicate predicate, DataType type) {
        List<Object> boxed = predicate instanceof ScanPredicate.In in
                ? in.literals()
                : List.of(
                        predicate instanceof ScanPredicate.StartsWith starts
                                ? starts.prefix()
                                : ((ScanPredicate.Comparison) predicate).literal());
        FlatVector keys = Keys.of(Values.vector(type, boxed), type);
        return (FlatVector)
                keys.take(RowSorter.order(new SortColumn[] {new SortColumn(keys, false, true)}, keys.size()));
    }

    /** Null unless the predicate is a single test. */
    static @Nullable Operand operandOf(ScanPredicate predicate) {
        return switch (predicate) {
            case ScanPredicate.Comparison comparison -> comparison.operand();
            case ScanPredicate.In in -> in.operand();
            case ScanPredicate.StartsWith starts -> starts.operand();
            case ScanPredicate.IsNull isNull -> isNull.operand();
            default -> null;
        };
    }
}
