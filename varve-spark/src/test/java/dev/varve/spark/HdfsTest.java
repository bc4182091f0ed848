package dev.varve.spark;

import static dev.varve.spark.LocalSpark.rows;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.sql.Warehouse;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.hdfs.MiniDFSCluster;
import org.apache.spark.sql.SparkSession;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A warehouse on Hadoop's mini cluster, on loopback. */
@Tag("slow")
class HdfsTest {
    @Test
    void loadsRacesCheckpointsAndReads(@TempDir Path folder) throws Exception {
        try (MiniDFSCluster cluster = new MiniDFSCluster.Builder(
                        new Configuration(), folder.resolve("hdfs").toFile())
                .build()) {
            FileSystem hdfs = cluster.getFileSystem();
            String root = hdfs.getUri().toString();
            try (OutputStream out = hdfs.create(new org.apache.hadoop.fs.Path("/in/a.jsonl"))) {
                out.write("{\"n\":-1}\n{\"n\":-2}\n".getBytes(UTF_8));
            }
            SparkSession spark = LocalSpark.on(root + "/warehouse");
            spark.sql("CREATE TABLE t (data VARIANT) TBLPROPERTIES ('delta.checkpointInterval' = '4')");
            assertThat(rows(spark.sql("CALL load_json('t', '" + root + "/in/*.jsonl')")))
                    .containsExactly("2");

            try (ExecutorService threads = Executors.newFixedThreadPool(4)) {
                List<Future<?>> inserts = new ArrayList<>();
                for (int n = 0; n < 12; n++) {
                    String insert = "INSERT INTO t VALUES (parse_json('{\"n\":" + n + "}'))";
                    inserts.add(threads.submit(() -> spark.sql(insert)));
                }
                for (Future<?> insert : inserts) {
                    insert.get();
                }
            }

            String query = "SELECT count(*), sum(data:n::INT) FROM t";
            assertThat(rows(spark.sql(query))).containsExactly("14 63");
            assertThat(rows(spark.sql(query + " VERSION AS OF 1"))).containsExactly("2 -3");
            assertThat(hdfs.globStatus(
                            new org.apache.hadoop.fs.Path("/warehouse/default/t/_delta_log/*.checkpoint.parquet")))
                    .isNotEmpty();
            hdfs.copyToLocalFile(
                    false,
                    new org.apache.hadoop.fs.Path("/warehouse"),
                    new org.apache.hadoop.fs.Path(folder.resolve("copy").toUri()),
                    true);
            assertThat(rows(Warehouse.open(folder.resolve("copy")), query)).containsExactly("14 63");

            Storage storage = Place.of(root + "/").storage();
            assertThat(storage.publish("/in/a.jsonl", "/warehouse/default/t/_delta_log/00000000000000000001.json"))
                    .isFalse();
            spark.sql("DROP TABLE t");
            assertThat(storage.list("/warehouse/default")).isEmpty();
        }
    }
}
