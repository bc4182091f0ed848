package dev.varve.internal.sql.client;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.CastRules;
import dev.varve.internal.columnar.cast.Casts;
import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.session.Result;
import dev.varve.sql.Cursor;
import java.math.BigDecimal;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Walks a result row by row. */
public final class RowCursor implements Cursor {
    private final StructType schema;
    private final ZoneId zone;
    private final Morsel batches;
    private final @Nullable Result result;
    private final Map<Integer, Conversion> conversions = new HashMap<>();
    private @Nullable Batch batch;
    private int row;
    private boolean isOver;

    private record Conversion(DataType type, Vector values) {}

    public RowCursor(Result result) {
        this.schema = result.schema();
        this.zone = result.zone();
        this.batches = result::next;
        this.result = result;
    }

    /** Over boxed rows that are already in memory. */
    public RowCursor(StructType schema, List<? extends List<? extends @Nullable Object>> rows) {
        this.schema = schema;
        this.zone = ZoneOffset.UTC;
        this.batches = Morsel.of(Values.batch(schema, rows));
        this.result = null;
    }

    public StructType schema() {
        return schema;
    }

    public ZoneId zone() {
        return zone;
    }

    @Override
    public List<String> columnNames() {
        return schema.names();
    }

    @Override
    public List<String> columnTypes() {
        return Lists.map(schema.children(), DataType::sql);
    }

    @Override
    public boolean next() {
        if (batch != null && row + 1 < batch.size()) {
            row++;
            return true;
        }
        batch = null;
        conversions.clear();
        row = 0;
        if (!isOver) {
            isOver = true;
            batch = batches.next();
            isOver = batch == null;
        }
        return !isOver;
    }

    /** Computes the first rows without moving to them, so that most failures show at once. Returns whether there are any. */
    public boolean prefetch() {
        boolean hasRows = next();
        row = -1;
        return hasRows;
    }

    private Vector vector(int column) {
        if (batch == null || row < 0) {
            throw new VarveException(
                    "INVALID_CURSOR.NO_CURRENT_ROW",
                    "There is no current row. Read values only after next() returns true.");
        }
        if (column < 0 || column >= schema.size()) {
            throw new VarveException(
                    "INVALID_CURSOR.NO_SUCH_COLUMN", "There is no such column: the result has " + schema.size() + ".");
        }
        return batch.column(column);
    }

    private @Nullable Object boxed(int column) {
        return Values.get(vector(column), row, schema.field(column).type());
    }

    @Override
    public @Nullable Object get(int column) {
        return JavaValues.toJava(boxed(column), schema.field(column).type());
    }

    @Override
    public <T> @Nullable T get(int column, Class<T> type) {
        Object value = get(column);
        if (value == null || type.isInstance(value)) {
            return type.cast(value);
        }
        DataType from = schema.field(column).type();
        if (type == Long.class && from.isIntegral()) {
            return type.cast(((Number) value).longValue());
        }
        if (type == BigDecimal.class) {
            return type.cast(toDecimal(column));
        }
        DataType to = JavaValues.typeOf(type);
        if (to == null || !CastRules.canCast(from, to)) {
            throw new VarveException(
                    "DATATYPE_MISMATCH.CAST_WITHOUT_SUGGESTION",
                    "The column `" + schema.field(column).name() + "` is " + from.sql() + ", which cannot be read as a "
                            + type.getSimpleName() + ".");
        }
        Object converted = from.isNumeric() && to.isNumeric() ? convertedWithItsBatch(column, from, to) : null;
        if (converted == null) {
            Vector alone = Casts.cast(vector(column).take(new int[] {row}), from, to, new CastOptions(true, zone));
            converted = Values.get(alone, 0, to);
        }
        return type.cast(JavaValues.toJava(converted, to));
    }

    /**
     * Programs mostly read every row alike, so a batch's numbers are all converted to the first type asked for. Null for
     * another type, or a number that does not fit.
     */
    private @Nullable Object convertedWithItsBatch(int column, DataType from, DataType to) {
        Conversion first = conversions.computeIfAbsent(
                column, _ -> new Conversion(to, Casts.cast(vector(column), from, to, new CastOptions(false, zone))));
        return first.type.equals(to) ? Values.get(first.values, row, to) : null;
    }

    /** By way of text, since no one DECIMAL type holds every number. */
    private @Nullable BigDecimal toDecimal(int column) {
        String text = get(column, String.class);
        try {
            return text == null ? null : new BigDecimal(text.strip());
        } catch (NumberFormatException _) {
            throw new VarveException(
                    "CAST_INVALID_INPUT", "'" + ValueText.excerpt(text) + "' is not a decimal number.");
        }
    }

    @Override
    public @Nullable String getText(int column) {
        Object value = boxed(column);
        return value == null
                ? null
                : ValueText.display(value, schema.field(column).type(), zone);
    }

    @Override
    public List<String> warnings() {
        return result == null ? List.of() : result.warnings();
    }

    @Override
    public void close() {
        isOver = true;
        batch = null;
        if (result != null) {
            result.close();
        }
    }
}
