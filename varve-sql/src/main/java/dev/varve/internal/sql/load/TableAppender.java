package dev.varve.internal.sql.load;

import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.parallel.Cancellation;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.delta.Transaction;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.plan.Lists;
import dev.varve.internal.sql.session.Failures;
import dev.varve.internal.sql.session.Session;
import dev.varve.internal.variant.json.JsonParser;
import dev.varve.sql.Appender;
import dev.varve.variant.Variant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gathers variants into batches, and writes those into one transaction whenever enough have gathered. */
public final class TableAppender implements Appender {
    private static final long BUFFER_BYTES =
            Math.min(256L << 20, Runtime.getRuntime().maxMemory() / 8);

    private final Session session;
    private final Name table;
    private final JsonParser parser = new JsonParser();
    private final List<Vector> gathered = new ArrayList<>();
    private VariantVectorBuilder building = new VariantVectorBuilder(Batch.TARGET_ROWS);
    private long gatheredBytes;
    private @Nullable Transaction transaction;
    private boolean isClosed;

    public TableAppender(Session session, Name table) {
        this.session = session;
        this.table = table;
        variantColumn(snapshot().schema(), table);
    }

    private Snapshot snapshot() {
        return session.with(
                List.of(), new Cancellation(), run -> run.namespace().target(table));
    }

    /** The column that whole records go to: the only VARIANT one, or else the one called {@code data}. */
    static int variantColumn(StructType schema, Name table) {
        int[] variants = IntStream.range(0, schema.size())
                .filter(i -> schema.field(i).type() == VARIANT)
                .toArray();
        int column = variants.length == 1 ? variants[0] : schema.indexOf("data");
        if (column < 0 || schema.field(column).type() != VARIANT) {
            throw new VarveException(
                    "COPY_INTO_SCHEMA_MISMATCH_WITH_TARGET_TABLE",
                    table + " needs exactly one VARIANT column, or one called `data`, to take whole records. To fill"
                            + " other columns, write COPY INTO " + table + " FROM (SELECT ... FROM read_json(...)).");
        }
        return column;
    }

    @Override
    public void appendJson(String json) {
        append(Variant.parseJson(json));
    }

    @Override
    public void appendJson(byte[] utf8) {
        checkOpen();
        building.append(parser.parse(utf8, 0, utf8.length));
        rowAdded();
    }

    @Override
    public void append(Variant variant) {
        checkOpen();
        variant.validate();
        building.append(variant);
        rowAdded();
    }

    private void checkOpen() {
        if (isClosed) {
            throw new VarveException(
                    "APPENDER_CLOSED", "The appender of " + table + " is closed, or has failed. Open another.");
        }
    }

    private void rowAdded() {
        if (building.size() == Batch.TARGET_ROWS || building.retainedBytes() >= BUFFER_BYTES / 4) {
            endBatch();
            if (gatheredBytes >= BUFFER_BYTES) {
                orFail(this::write);
            }
        }
    }

    private void endBatch() {
        if (building.size() > 0) {
            gatheredBytes += building.retainedBytes();
            gathered.add(building.build());
            building = new VariantVectorBuilder(Batch.TARGET_ROWS);
        }
    }

    private Transaction write() {
        Transaction open = transaction != null ? transaction : snapshot().begin();
        transaction = open;
        StructType schema = open.schema();
        int target = variantColumn(schema, table);
        List<Batch> batches = Lists.map(gathered, variants -> {
            Vector[] columns = new Vector[schema.size()];
            Arrays.setAll(
                    columns,
                    i -> i == target
                            ? variants
                            : Constant.of(null, schema.field(i).type()).evaluate(new Batch(variants.size())));
            return new Batch(variants.size(), columns);
        });
        // A long run of batches for each core makes large row groups.
        int runLength = Math.max(16, Math.ceilDiv(batches.size(), Workers.COUNT));
        open.write(
                Morsels.of(Math.ceilDiv(batches.size(), runLength), index -> {
                    Iterator<Batch> rest = batches.subList(
                                    index * runLength, Math.min(batches.size(), (index + 1) * runLength))
                            .iterator();
                    return () -> rest.hasNext() ? rest.next() : null;
                }),
                new Cancellation());
        gathered.clear();
        gatheredBytes = 0;
        return open;
    }

    /** A failed write loses rows that the caller has handed over, so nothing may be committed after it. */
    private <T> T orFail(Supplier<T> work) {
        try {
            return Failures.translate(work);
        } catch (VarveException e) {
            isClosed = true;
            discard();
            throw e;
        }
    }

    @Override
    public long flush() {
        checkOpen();
        endBatch();
        if (gathered.isEmpty() && transaction == null) {
            return 0;
        }
        long rows =
                orFail(() -> write().commit("WRITE", Map.of("mode", "Append")).rowsAdded());
        discard();
        return rows;
    }

    @Override
    public void discard() {
        endBatch();
        gathered.clear();
        gatheredBytes = 0;
        if (transaction != null) {
            transaction.close();
            transaction = null;
        }
    }

    @Override
    public void close() {
        if (!isClosed) {
            flush();
            isClosed = true;
        }
    }
}
