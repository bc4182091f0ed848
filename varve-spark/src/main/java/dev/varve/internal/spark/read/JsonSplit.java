package dev.varve.internal.spark.read;

import dev.varve.internal.parquet.ingest.Ingest;
import dev.varve.internal.parquet.ingest.IngestOptions;
import dev.varve.internal.parquet.ingest.Input;
import dev.varve.internal.parquet.ingest.Progress;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.spark.cluster.Place;
import dev.varve.internal.spark.cluster.Tasks;
import dev.varve.internal.variant.NamedOptions;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.spark.sql.SparkSession;
import org.apache.spark.sql.connector.read.InputPartition;

/** The JSON that one task reads: whole files, and ranges of large JSON Lines files. */
public record JsonSplit(Place place, Map<String, String> options, List<Part> parts) implements InputPartition {
    /** {@code to} is zero for a whole file, which may be compressed or one array. */
    record Part(String path, long size, long from, long to) implements Serializable {
        long length() {
            return to == 0 ? size : to - from;
        }
    }

    /** On the driver. It reads a few kilobytes at each cut, to find where a record starts. */
    public static List<JsonSplit> plan(Place place, List<FileInfo> files, Map<String, String> options) {
        IngestOptions parsed = IngestOptions.forJson(options);
        if (parsed.rejectsFile() != null) {
            throw NamedOptions.invalid("rejectsFile", "cannot be used in Spark, where many machines would write it");
        }
        Storage storage = place.storage();
        long total = files.stream().mapToLong(FileInfo::size).sum();
        long target = Tasks.targetBytes(total);
        // A whole number of tasks for each slot, so that none is left to run alone at the end.
        long slots = SparkSession.active().sparkContext().defaultParallelism();
        long even = total <= target * slots ? target : total / ((total / target + slots) / slots * slots) + 1;
        List<Part> parts = new ArrayList<>();
        for (FileInfo file : files) {
            for (Input input : Ingest.cut(new Input.File(storage, file), parsed, offset -> even / 2)) {
                parts.add(
                        input instanceof Input.Range range
                                ? new Part(file.path(), file.size(), range.from(), range.to())
                                : new Part(file.path(), file.size(), 0, 0));
            }
        }
        return Tasks.group(parts, Part::length, even).stream()
                .map(group -> new JsonSplit(place, new HashMap<>(options), group))
                .toList();
    }

    public Ingest open(Storage storage, Ingest.Mode mode) {
        List<Input> inputs = new ArrayList<>();
        for (Part part : parts) {
            Input.File file = new Input.File(storage, new FileInfo(part.path, part.size, 0, false, false));
            inputs.add(part.to == 0 ? file : new Input.Range(file, part.from, part.to));
        }
        return new Ingest(inputs, IngestOptions.forJson(options), mode, new Progress());
    }
}
