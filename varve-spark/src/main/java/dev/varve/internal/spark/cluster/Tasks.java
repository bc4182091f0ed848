package dev.varve.internal.spark.cluster;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToLongFunction;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.internal.SQLConf;

/** Divides work among Spark's tasks, by the settings that Spark's own file sources follow. */
public final class Tasks {
    private Tasks() {}

    /** How many bytes a task should read, out of so many. */
    public static long targetBytes(long totalBytes) {
        SQLConf settings = SQLConf.get();
        int slots = SparkSession.active().sparkContext().defaultParallelism();
        return Math.min(
                settings.filesMaxPartitionBytes(), Math.max(settings.filesOpenCostInBytes(), totalBytes / slots + 1));
    }

    /** Runs of neighbouring pieces, each of about the target's size. A piece goes where most of it lies. */
    public static <T> List<List<T>> group(List<T> pieces, ToLongFunction<T> size, long targetBytes) {
        Map<Long, List<T>> groups = new LinkedHashMap<>();
        long offset = 0;
        for (T piece : pieces) {
            groups.computeIfAbsent((offset + size.applyAsLong(piece) / 2) / targetBytes, _ -> new ArrayList<>())
                    .add(piece);
            offset += size.applyAsLong(piece);
        }
        return List.copyOf(groups.values());
    }
}
