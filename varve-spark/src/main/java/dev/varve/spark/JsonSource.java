package dev.varve.spark;

import dev.varve.internal.spark.read.JsonFiles;
import java.util.HashMap;
import java.util.Map;
import org.apache.spark.sql.connector.catalog.Table;
import org.apache.spark.sql.connector.catalog.TableProvider;
import org.apache.spark.sql.connector.expressions.Transform;
import org.apache.spark.sql.sources.DataSourceRegister;
import org.apache.spark.sql.types.StructType;
import org.apache.spark.sql.util.CaseInsensitiveStringMap;

/**
 * {@code spark.read.format("varve-json").load(path)}: JSON files as the columns {@code data VARIANT} and {@code file
 * STRING}, read by Varve's loader. The options are those of {@code read_json}.
 */
public final class JsonSource implements TableProvider, DataSourceRegister {
    @Override
    public String shortName() {
        return "varve-json";
    }

    @Override
    public StructType inferSchema(CaseInsensitiveStringMap options) {
        return JsonFiles.SCHEMA;
    }

    @Override
    public Table getTable(StructType schema, Transform[] partitioning, Map<String, String> properties) {
        CaseInsensitiveStringMap given = new CaseInsensitiveStringMap(properties);
        Map<String, String> options = new HashMap<>(given);
        options.remove("path");
        return new JsonFiles(VarveSource.place(given), options);
    }
}
