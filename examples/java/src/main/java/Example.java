import dev.varve.sql.Appender;
import dev.varve.sql.Cursor;
import dev.varve.sql.Warehouse;
import java.nio.file.Path;

/** Loads the example events, appends one more, and counts them by type. */
public final class Example {
    public static void main(String[] arguments) {
        Warehouse warehouse = Warehouse.open(Path.of("varve-warehouse"));
        warehouse.execute("CREATE OR REPLACE TABLE events (data VARIANT)");
        warehouse.execute("COPY INTO events FROM 'examples/events.jsonl' FILEFORMAT = JSON");
        try (Appender events = warehouse.appender("events")) {
            events.appendJson("{\"id\":201,\"type\":\"refund\"}");
        }
        try (Cursor rows = warehouse.query("SELECT data:type::STRING, count(*) FROM events GROUP BY ALL ORDER BY 1")) {
            while (rows.next()) {
                System.out.println(rows.get(0) + ": " + rows.get(1));
            }
        }
    }
}
