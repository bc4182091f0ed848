package dev.varve.internal.spark.read;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.BytesBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Datetimes;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.FlatVector;
import dev.varve.internal.columnar.vector.Nulls;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.spark.cluster.Types;
import dev.varve.variant.VariantPath;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.spark.sql.execution.datasources.VariantMetadata;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.vectorized.ColumnVector;

/**
 * Turns vectors into the columns that Spark asked for. That may be only some fields of a struct, and for a variant it
 * may be a struct of extractions, whose fields carry their paths.
 */
final class Outputs {
    /** Made once for a task, and applied to each batch. */
    interface Output {
        VectorColumn of(Vector vector);
    }

    private Outputs() {}

    static Output of(DataType stored, org.apache.spark.sql.types.DataType wanted) {
        return switch (wanted) {
            case org.apache.spark.sql.types.StructType struct ->
                stored instanceof StructType fields ? struct(fields, struct) : extractions(struct);
            case org.apache.spark.sql.types.ArrayType array -> {
                Output elements = of(stored.children().get(0), array.elementType());
                yield vector -> {
                    ArrayVector arrays = vector.asArrays().compact();
                    return new VectorColumn(wanted, arrays, elements.of(arrays.elements()));
                };
            }
            case org.apache.spark.sql.types.MapType map -> {
                Output keys = of(stored.children().get(0), map.keyType());
                Output values = of(stored.children().get(1), map.valueType());
                yield vector -> {
                    ArrayVector maps = vector.asArrays().compact();
                    StructVector entries = maps.elements().asStructs();
                    return new VectorColumn(wanted, maps, keys.of(entries.field(0)), values.of(entries.field(1)));
                };
            }
            default ->
                stored == Primitive.VARIANT
                        ? variants(wanted)
                        : vector -> new VectorColumn(wanted, (FlatVector) vector.flat());
        };
    }

    private static Output variants(org.apache.spark.sql.types.DataType wanted) {
        return vector -> {
            BinaryVariantVector variants = vector.asVariants().binary();
            return new VectorColumn(
                    wanted,
                    variants.values(),
                    new VectorColumn(DataTypes.BinaryType, variants.values()),
                    new VectorColumn(DataTypes.BinaryType, variants.metadata().withNulls(null)));
        };
    }

    private static Output struct(StructType stored, org.apache.spark.sql.types.StructType wanted) {
        int[] positions = new int[wanted.size()];
        Output[] outputs = new Output[positions.length];
        for (int i = 0; i < outputs.length; i++) {
            StructField field = wanted.fields()[i];
            JsonColumn json = stored.indexOf(field.name()) < 0 ? JsonColumn.named(field.name()) : null;
            positions[i] = stored.indexOf(json == null ? field.name() : json.source());
            outputs[i] = json == null
                    ? of(stored.field(positions[i]).type(), field.dataType())
                    : text(Datetimes.zone(json.zone()));
        }
        return vector -> {
            StructVector structs = vector.asStructs();
            ColumnVector[] fields = new ColumnVector[outputs.length];
            Arrays.setAll(fields, i -> outputs[i].of(Nulls.mask(structs.field(positions[i]), structs.nulls())));
            return new VectorColumn(wanted, structs, fields);
        };
    }

    private static Output text(ZoneId zone) {
        return vector ->
                new VectorColumn(DataTypes.StringType, vector.asVariants().toJson(zone));
    }

    private static Output extractions(org.apache.spark.sql.types.StructType wanted) {
        List<Extraction> extractions = new ArrayList<>();
        StructField[] fields = wanted.fields();
        for (int i = 0; i < fields.length; i++) {
            VariantMetadata asked = VariantMetadata.fromMetadata(fields[i].metadata());
            if (asked.castErrorFor().isEmpty()) {
                extractions.add(new Extraction(fields[i], i, asked, companionOf(fields[i], fields)));
            }
        }
        return vector -> {
            VariantVector variants = vector.asVariants();
            ColumnVector[] columns = new ColumnVector[fields.length];
            extractions.forEach(extraction -> extraction.fill(variants, columns));
            return new VectorColumn(
                    wanted, new StructVector(variants.size(), new Vector[0], variants.nulls()), columns);
        };
    }

    /** With deferred cast errors, Spark adds a field for the values that another failed to cast. -1 if it has not. */
    private static int companionOf(StructField field, StructField[] fields) {
        return IntStream.range(0, fields.length)
                .filter(i -> VariantMetadata.fromMetadata(fields[i].metadata())
                        .castErrorFor()
                        .contains(field.name()))
                .findFirst()
                .orElse(-1);
    }

    static boolean isCastFailure(VarveException failure) {
        return failure.condition().equals("INVALID_VARIANT_CAST");
    }

    /** One {@code variant_get} or {@code try_variant_get}. */
    private static final class Extraction {
        private final int position;
        private final int companion;
        private final VariantPath path;
        private final DataType type;
        private final CastOptions options;
        private final Output output;

        Extraction(StructField field, int position, VariantMetadata asked, int companion) {
            this.position = position;
            this.companion = companion;
            path = VariantPath.parse(asked.path());
            type = Types.of(field.dataType()).nullable();
            options = new CastOptions(asked.failOnError(), Datetimes.zone(asked.timeZoneId()));
            output = of(type, field.dataType());
        }

        void fill(VariantVector variants, ColumnVector[] columns) {
            Vector values;
            BytesVector failures = null;
            try {
                values = variants.extract(path, type, options).load();
            } catch (VarveException e) {
                if (!isCastFailure(e)) {
                    throw e;
                }
                failures = failures(variants.extract(path, Primitive.VARIANT, options)
                        .asVariants()
                        .binary());
                boolean[] failed = new boolean[variants.size()];
                for (int row = 0; row < failed.length; row++) {
                    failed[row] = !failures.isNull(row);
                }
                values = Nulls.mask(variants.extract(path, type, options.lenient()), failed);
            }
            columns[position] = output.of(values).failingAt(companion < 0 ? failures : null);
            if (companion >= 0) {
                columns[companion] = new VectorColumn(
                        DataTypes.StringType,
                        failures != null
                                ? failures
                                : VectorBuilder.nulls(Primitive.STRING, variants.size())
                                        .asBytes());
            }
        }

        /** The JSON of each value that cannot be cast, and NULL for the others. */
        private BytesVector failures(BinaryVariantVector parts) {
            BytesBuilder failures = new BytesBuilder(parts.size());
            for (int row = 0; row < parts.size(); row++) {
                try {
                    parts.take(new int[] {row})
                            .extract(VariantPath.ROOT, type, options)
                            .load();
                    failures.appendNull();
                } catch (VarveException _) {
                    failures.append(parts.get(row).toJson(options.zone()));
                }
            }
            return failures.build();
        }
    }
}
