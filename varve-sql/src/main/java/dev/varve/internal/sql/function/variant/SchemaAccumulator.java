package dev.varve.internal.sql.function.variant;

import static dev.varve.internal.columnar.type.Primitive.BINARY;
import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.variant.ShreddedVariantVector;
import dev.varve.internal.sql.expression.Accumulator;
import dev.varve.internal.sql.expression.AggregateFunction;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The accumulator of {@code schema_of_variant_agg}. */
public final class SchemaAccumulator implements Accumulator {
    public static final AggregateFunction FUNCTION =
            new AggregateFunction("schema_of_variant_agg", STRING, BINARY, SchemaAccumulator::new, false);

    private static final int ESTIMATED_BYTES_PER_GROUP = 1024;

    private final List<VariantSchema> schemas = new ArrayList<>();

    @Override
    public void reserve(int groupCount) {
        while (schemas.size() < groupCount) {
            schemas.add(new VariantSchema());
        }
    }

    @Override
    public void add(int[] groups, Batch arguments) {
        VariantVector column = arguments.column(0).asVariants();
        if (column.size() > 0
                && column instanceof ShreddedVariantVector shredded
                && Arrays.stream(groups, 0, column.size()).allMatch(group -> group == groups[0])
                && shredded.addTo(schemas.get(groups[0]))) {
            return;
        }
        BinaryVariantVector variants = column.binary();
        Outlines outlines = new Outlines(variants);
        // For each outline, one more than the last group that it was added to.
        int[] addedTo = new int[variants.size()];
        for (int row = 0; row < variants.size(); row++) {
            if (!variants.isNull(row)) {
                int outline = outlines.number(row);
                if (addedTo[outline] != groups[row] + 1) {
                    addedTo[outline] = groups[row] + 1;
                    schemas.get(groups[row]).add(variants, row);
                }
            }
        }
    }

    @Override
    public void merge(int[] groups, Vector states) {
        BytesVector written = states.asBytes();
        try {
            for (int row = 0; row < written.size(); row++) {
                schemas.get(groups[row]).merge(new DataInputStream(new ByteArrayInputStream(written.copy(row))));
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Vector states(int groupCount) {
        BytesBuilder states = new BytesBuilder(groupCount);
        try {
            for (VariantSchema schema : schemas.subList(0, groupCount)) {
                ByteArrayOutputStream bytes = new ByteArrayOutputStream();
                schema.write(new DataOutputStream(bytes));
                states.append(bytes.toByteArray());
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return states.build();
    }

    @Override
    public Vector results(int groupCount) {
        return Values.vector(
                STRING,
                schemas.stream().limit(groupCount).map(VariantSchema::toString).toList());
    }

    @Override
    public long retainedBytes() {
        return (long) ESTIMATED_BYTES_PER_GROUP * schemas.size();
    }
}
