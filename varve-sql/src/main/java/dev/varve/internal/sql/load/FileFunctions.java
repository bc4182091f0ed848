package dev.varve.internal.sql.load;

import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.parquet.ingest.IngestOptions;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.plan.Source;
import dev.varve.internal.sql.session.Session;
import dev.varve.internal.sql.source.RecordSource;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The table functions {@code read_json} and {@code read_xml}. Options are named arguments, or a map after the others. */
public final class FileFunctions {
    private FileFunctions() {}

    public static boolean has(String name) {
        return name.equals("read_json") || name.equals("read_xml");
    }

    public static Source call(String name, List<Constant> arguments, Map<String, Constant> named, Session session) {
        boolean isXml = name.equals("read_xml");
        Map<String, String> options = new LinkedHashMap<>();
        List<String> paths = new ArrayList<>();
        for (int i = 0; i < arguments.size(); i++) {
            Object value = arguments.get(i).value();
            DataType type = arguments.get(i).type();
            if (i == 0 && value instanceof String path) {
                paths.add(path);
            } else if (i == 0 && type.equals(new ArrayType(STRING)) && value instanceof List<?> list) {
                list.forEach(path -> paths.add(String.valueOf(path)));
            } else if (i == 1 && isXml && value instanceof String rowTag) {
                options.put("rowTag", rowTag);
            } else if (i > 0 && type instanceof MapType && value instanceof List<?> entries) {
                for (Object entry : entries) {
                    put(options, String.valueOf(((List<?>) entry).get(0)), ((List<?>) entry).get(1));
                }
            } else {
                throw usage(isXml);
            }
        }
        if (paths.isEmpty()) {
            throw usage(isXml);
        }
        named.forEach((option, value) -> put(options, option, value.value()));
        return source(paths, isXml, options, session);
    }

    /** NULL leaves an option at its default. */
    private static void put(Map<String, String> options, String name, @Nullable Object value) {
        if (value != null) {
            options.put(name, value.toString());
        }
    }

    static RecordSource source(List<String> paths, boolean isXml, Map<String, String> options, Session session) {
        IngestOptions parsed = isXml ? IngestOptions.forXml(options) : IngestOptions.forJson(options);
        return RecordSource.of(session.catalog().storage(), paths, parsed, session.startReading());
    }

    private static VarveException usage(boolean isXml) {
        return new VarveException(
                "WRONG_NUM_ARGS.WITHOUT_SUGGESTION",
                "Write " + (isXml ? "read_xml('path', 'rowTag'" : "read_json('path'") + ", option => 'value', ...).");
    }
}
