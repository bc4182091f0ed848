package dev.varve.bench;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Spark on all of this machine's cores. It is reached by reflection, so that this module builds without it. */
record LocalSpark(Object session) {
    static LocalSpark start(Path folder, Map<String, String> settings) throws ReflectiveOperationException {
        System.getProperties()
                .putAll(Map.of(
                        "spark.master", "local[*]",
                        "spark.ui.enabled", "false",
                        "spark.log.level", "OFF",
                        "spark.driver.host", "127.0.0.1",
                        "spark.driver.bindAddress", "127.0.0.1",
                        "spark.sql.warehouse.dir", folder.resolve("spark").toString(),
                        "spark.sql.session.timeZone", "UTC",
                        "spark.sql.parquet.compression.codec", "zstd",
                        "spark.sql.shuffle.partitions",
                                Integer.toString(Runtime.getRuntime().availableProcessors())));
        System.getProperties().putAll(settings);
        Object builder = Class.forName("org.apache.spark.sql.SparkSession")
                .getMethod("builder")
                .invoke(null);
        return new LocalSpark(builder.getClass().getMethod("getOrCreate").invoke(builder));
    }

    List<?> rows(String statement) throws ReflectiveOperationException {
        Object rows = session.getClass().getMethod("sql", String.class).invoke(session, statement);
        return (List<?>) rows.getClass().getMethod("collectAsList").invoke(rows);
    }
}
