package dev.varve.internal.sql.export;

import static dev.varve.internal.columnar.type.Primitive.STRING;

import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.expression.Column;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Evaluator;
import dev.varve.internal.sql.expression.Expression;
import dev.varve.internal.sql.function.Environment;
import dev.varve.internal.variant.ByteBuilder;
import java.time.ZoneId;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** An object for each row, in which a variant is the JSON that it stands for. */
final class JsonLines implements TextFormat {
    private final Evaluator objects;

    JsonLines(StructType schema, ZoneId zone) {
        Environment environment = new Environment(zone, 0, Catalog.DEFAULT_SCHEMA);
        List<Column> columns = new ArrayList<>();
        List<Expression> fields = new ArrayList<>();
        Set<String> keys = new HashSet<>();
        for (Field field : schema.fields()) {
            // Readers keep only one of two equal keys.
            String key = field.name();
            for (int copy = 2; !keys.add(key); copy++) {
                key = field.name() + "_" + copy;
            }
            Column column = new Column(key, field.type());
            columns.add(column);
            fields.add(Constant.of(key, STRING));
            fields.add(column);
        }
        // The defaults of to_json would drop NULL columns and microseconds.
        Constant options = Constant.of(
                List.of(
                        List.of("ignoreNullFields", "false"),
                        List.of("timestampFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSSXXX"),
                        List.of("timestampNTZFormat", "yyyy-MM-dd'T'HH:mm:ss.SSSSSS")),
                new MapType(STRING, STRING));
        objects = environment
                .call("to_json", environment.call("named_struct", fields), options)
                .compile(columns);
    }

    @Override
    public void header(ByteBuilder out) {}

    @Override
    public void rows(Batch batch, ByteBuilder out) {
        BytesVector lines = objects.evaluate(batch).asBytes();
        for (int row = 0; row < lines.size(); row++) {
            out.append(lines.data(), lines.start(row), lines.length(row));
            out.appendByte('\n');
        }
    }
}
