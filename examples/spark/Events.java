import static org.apache.spark.sql.functions.col;
import static org.apache.spark.sql.functions.variant_get;

import org.apache.spark.sql.SparkSession;

/** Loads and queries a Varve table in Spark. docs/spark.md has the commands that run it. */
public class Events {
    public static void main(String[] arguments) {
        SparkSession spark = SparkSession.builder().getOrCreate();
        spark.sql("CALL varve.load_json('events', ?)", new Object[] {arguments[0]}).show();
        spark.table("varve.default.events")
                .groupBy(variant_get(col("data"), "$.type", "string").as("type"))
                .count()
                .show();
        spark.stop();
    }
}
