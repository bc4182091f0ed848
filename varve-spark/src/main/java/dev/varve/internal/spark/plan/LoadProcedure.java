package dev.varve.internal.spark.plan;

import dev.varve.error.VarveException;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.write.Jobs;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.apache.spark.sql.catalyst.InternalRow;
import org.apache.spark.sql.catalyst.expressions.GenericInternalRow;
import org.apache.spark.sql.catalyst.util.MapData;
import org.apache.spark.sql.connector.catalog.procedures.BoundProcedure;
import org.apache.spark.sql.connector.catalog.procedures.ProcedureParameter;
import org.apache.spark.sql.connector.catalog.procedures.UnboundProcedure;
import org.apache.spark.sql.connector.read.LocalScan;
import org.apache.spark.sql.connector.read.Scan;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.StructType;

/** {@code CALL catalog.load_json(table, path)}. */
public record LoadProcedure(Function<String, Place> tables) implements UnboundProcedure, BoundProcedure {
    public static final String NAME = "load_json";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public String description() {
        return "Loads JSON files into a table of one VARIANT column, which it creates if need be.";
    }

    @Override
    public BoundProcedure bind(StructType arguments) {
        return this;
    }

    @Override
    public ProcedureParameter[] parameters() {
        return new ProcedureParameter[] {
            ProcedureParameter.in("table", DataTypes.StringType).build(),
            ProcedureParameter.in("path", DataTypes.StringType).build(),
            ProcedureParameter.in("force", DataTypes.BooleanType)
                    .defaultValue("false")
                    .build(),
            ProcedureParameter.in("options", DataTypes.createMapType(DataTypes.StringType, DataTypes.StringType))
                    .defaultValue("map()")
                    .build()
        };
    }

    @Override
    public boolean isDeterministic() {
        return false;
    }

    @Override
    public Iterator<Scan> call(InternalRow arguments) {
        if (arguments.anyNull()) {
            throw new VarveException("INVALID_PARAMETER_VALUE.NULL", "No argument of " + NAME + " can be NULL.");
        }
        MapData given = arguments.getMap(3);
        Map<String, String> options = new HashMap<>();
        for (int i = 0; i < given.numElements(); i++) {
            options.put(
                    given.keyArray().getUTF8String(i).toString(),
                    String.valueOf(given.valueArray().getUTF8String(i)));
        }
        long rows = Jobs.load(
                tables.apply(arguments.getString(0)),
                Place.of(arguments.getString(1)),
                options,
                arguments.getBoolean(2));
        return List.<Scan>of(new Loaded(rows)).iterator();
    }

    private record Loaded(long count) implements LocalScan {
        @Override
        public StructType readSchema() {
            return new StructType().add("rows", DataTypes.LongType, false);
        }

        @Override
        public InternalRow[] rows() {
            return new InternalRow[] {new GenericInternalRow(new Object[] {count})};
        }
    }
}
