package dev.varve.internal.spark.cluster;

import dev.varve.error.VarveException;
import dev.varve.internal.delta.DeltaTable;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import java.io.IOException;
import java.io.Serializable;
import java.net.URI;
import java.util.Objects;
import org.apache.hadoop.conf.Configuration;
import org.apache.hadoop.fs.FileSystem;
import org.apache.hadoop.fs.Path;
import org.apache.spark.api.java.JavaSparkContext;
import org.apache.spark.broadcast.Broadcast;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.util.SerializableConfiguration;
import org.jspecify.annotations.Nullable;

/**
 * A file or folder that the driver and every executor can reach.
 *
 * @param fileSystem its scheme and authority
 * @param path absolute within that file system
 * @param settings Hadoop's, which a mounted file system does not need
 */
public record Place(URI fileSystem, String path, @Nullable Broadcast<SerializableConfiguration> settings)
        implements Serializable {
    /** On the driver. An address without a scheme is on Hadoop's default file system, as everywhere in Spark. */
    public static Place of(String address) {
        SparkSession spark = SparkSession.active();
        Configuration settings = spark.sessionState().newHadoopConf();
        try {
            Path path = new Path(address);
            FileSystem files = path.getFileSystem(settings);
            URI qualified = files.makeQualified(path).toUri();
            return new Place(
                    files.getUri(),
                    qualified.getPath(),
                    qualified.getScheme().equals("file")
                            ? null
                            : JavaSparkContext.fromSparkContext(spark.sparkContext())
                                    .broadcast(new SerializableConfiguration(settings)));
        } catch (IOException e) {
            throw StorageErrors.cannotUse(address, e);
        }
    }

    /** Another path of the same file system. */
    public Place at(String other) {
        return new Place(fileSystem, other, settings);
    }

    /** A task must {@link #release} it. */
    public Storage storage() {
        try {
            return settings == null
                    ? Storage.LOCAL
                    : new HadoopStorage(
                            FileSystem.get(fileSystem, settings.value().value()));
        } catch (IOException e) {
            throw StorageErrors.cannotUse(toString(), e);
        }
    }

    public static void release(Storage storage) {
        if (storage instanceof HadoopStorage hadoop) {
            hadoop.closeIdleFile();
        }
    }

    public DeltaTable table() {
        return DeltaTable.shared(storage(), path);
    }

    /** Where a rename can overwrite, or is a copy, two writers could both win one version. */
    public void requireAtomicCommits() {
        if (settings != null && !fileSystem.getScheme().equals("hdfs")) {
            throw new VarveException(
                    "UNSUPPORTED_FEATURE.NON_ATOMIC_STORE",
                    "Varve cannot commit atomically on " + fileSystem.getScheme() + ", so " + this
                            + " can only be read." + " Write to HDFS, or to a file system that every node mounts.");
        }
    }

    @Override
    public String toString() {
        return fileSystem.getScheme() + "://" + Objects.requireNonNullElse(fileSystem.getAuthority(), "") + path;
    }
}
