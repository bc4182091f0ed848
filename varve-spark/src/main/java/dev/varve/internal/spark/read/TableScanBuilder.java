package dev.varve.internal.spark.read;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.delta.Snapshot;
import dev.varve.internal.parquet.read.skip.Operand;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.cluster.SparkVersion;
import dev.varve.internal.spark.cluster.Types;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.apache.spark.sql.connector.expressions.filter.Predicate;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.connector.read.SupportsPushDownRequiredColumns;
import org.apache.spark.sql.connector.read.SupportsPushDownV2Filters;
import org.apache.spark.sql.connector.read.SupportsPushDownVariantExtractions;
import org.apache.spark.sql.connector.read.VariantExtraction;
import org.apache.spark.sql.execution.datasources.VariantMetadata;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

/** Collects the columns, variant paths and predicates that Spark pushes into a scan. */
public final class TableScanBuilder
        implements SupportsPushDownRequiredColumns, SupportsPushDownV2Filters, SupportsPushDownVariantExtractions {
    private final Place place;
    private final Snapshot snapshot;
    private final Map<List<String>, StructType> extractions = new HashMap<>();
    private List<Predicate> predicates = List.of();
    private StructType columns;

    public TableScanBuilder(Place place, Snapshot snapshot) {
        this.place = place;
        this.snapshot = snapshot;
        columns = Types.toSpark(snapshot.metadata().root());
    }

    @Override
    public void pruneColumns(StructType required) {
        columns = required;
    }

    /** Returns those that Spark must apply again: any with an unknown part, or with a cast that could fail. */
    @Override
    public Predicate[] pushPredicates(Predicate[] offered) {
        Predicates translator = new Predicates(snapshot.schema());
        predicates = Stream.of(offered)
                .filter(predicate -> {
                    List<@Nullable Operand> operands = Predicates.operands(translator.translate(predicate));
                    return operands.isEmpty() || operands.stream().anyMatch(Objects::nonNull);
                })
                .toList();
        return Stream.of(offered)
                .filter(predicate -> !Predicates.operands(translator.translate(predicate)).stream()
                        .allMatch(this::neverFails))
                .toArray(Predicate[]::new);
    }

    private boolean neverFails(@Nullable Operand operand) {
        return operand != null
                && (operand.type() == Primitive.STRING
                        || operand.type() == Primitive.VARIANT
                        || operand.type()
                                .equals(snapshot.schema()
                                        .field(operand.column())
                                        .type()));
    }

    @Override
    public Predicate[] pushedPredicates() {
        return predicates.toArray(Predicate[]::new);
    }

    @Override
    public boolean supportsDeferCastError() {
        return true;
    }

    /** Spark cannot take a column's extractions in part, so one that is unsafe declines them all. */
    @Override
    public boolean[] pushVariantExtractions(VariantExtraction[] offered) {
        boolean[] accepted = new boolean[offered.length];
        if (SparkVersion.PUSHES_VARIANTS && Stream.of(offered).allMatch(TableScanBuilder::isSafe)) {
            Arrays.fill(accepted, true);
            extractions.clear();
            for (VariantExtraction extraction : offered) {
                List<String> column = List.of(extraction.columnName());
                StructType earlier = extractions.getOrDefault(column, new StructType());
                extractions.put(
                        column,
                        earlier.add(
                                Integer.toString(earlier.size()),
                                extraction.expectedDataType(),
                                true,
                                extraction.metadata()));
            }
        }
        return accepted;
    }

    /**
     * Spark 4.3 takes the projection that unwraps a whole variant for redundant, drops it, and reads the struct of
     * extractions as if it were the variant. Declining costs little: the document is read anyway, and only where the
     * pushed predicates hold.
     */
    private static boolean isSafe(VariantExtraction extraction) {
        DataType type = Types.find(extraction.expectedDataType());
        return type != null
                && !(type == Primitive.VARIANT
                        && VariantMetadata.fromMetadata(extraction.metadata())
                                .path()
                                .equals("$"));
    }

    @Override
    public Scan build() {
        return new TableScan(place, snapshot, withExtractions(columns, List.of()), predicates);
    }

    private StructType withExtractions(StructType struct, List<String> parents) {
        StructType result = new StructType();
        for (StructField field : struct.fields()) {
            List<String> path =
                    Stream.concat(parents.stream(), Stream.of(field.name())).toList();
            org.apache.spark.sql.types.DataType type = extractions.containsKey(path)
                    ? extractions.get(path)
                    : field.dataType() instanceof StructType inner ? withExtractions(inner, path) : field.dataType();
            result = result.add(field.name(), type, field.nullable(), field.metadata());
        }
        return result;
    }
}
