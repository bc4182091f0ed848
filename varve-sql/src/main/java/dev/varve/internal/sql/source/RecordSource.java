package dev.varve.internal.sql.source;

import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VARIANT;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.Values;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.ingest.Ingest;
import dev.varve.internal.parquet.ingest.IngestOptions;
import dev.varve.internal.parquet.ingest.Input;
import dev.varve.internal.parquet.ingest.Progress;
import dev.varve.internal.parquet.io.FileInfo;
import dev.varve.internal.parquet.io.Storage;
import dev.varve.internal.parquet.io.StorageErrors;
import dev.varve.internal.sql.catalog.Catalog;
import dev.varve.internal.sql.plan.Plan;
import dev.varve.internal.sql.runtime.Execution;
import dev.varve.internal.variant.NamedOptions;
import dev.varve.variant.VariantPath;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** {@code read_json}, {@code read_xml} and {@code text.`path`}: one column of records, and the hidden {@code _metadata}. */
public record RecordSource(
        String name, List<Input> inputs, @Nullable IngestOptions options, Ingest.Mode mode, Progress progress)
        implements FileSource {
    /** The path that stands for standard input. */
    public static final String STANDARD_INPUT = "-";

    private static final Field METADATA =
            new Field("_metadata", StructType.of(new Field("file_path", STRING), new Field("file_name", STRING)));
    private static final int ASSUMED_RECORD_BYTES = 200;

    /** @param options null for lines of text */
    public static RecordSource of(
            Storage storage, List<String> paths, @Nullable IngestOptions options, Progress progress) {
        Map<String, Input> inputs = new LinkedHashMap<>();
        for (String path : paths) {
            for (Input input : inputs(storage, path)) {
                inputs.putIfAbsent(input.name(), input);
            }
        }
        if (options != null && options.rejectsFile() != null) {
            requireNotRead(storage, Catalog.absolute(options.rejectsFile()), inputs.values());
        }
        String format = options == null ? "text " : options.rowTag() == null ? "json " : "xml ";
        return new RecordSource(
                format + String.join(", ", paths),
                List.copyOf(inputs.values()),
                options,
                Ingest.Mode.CHECKED,
                progress);
    }

    private static void requireNotRead(Storage storage, String rejectsFile, Collection<Input> inputs) {
        try {
            String rejects = storage.stat(rejectsFile) == null ? null : storage.resolveLinks(rejectsFile);
            for (Input input : inputs) {
                if (rejects != null
                        && input instanceof Input.File file
                        && file.info().size() > 0
                        && storage.resolveLinks(file.name()).equals(rejects)) {
                    throw NamedOptions.invalid(
                            "rejectsFile",
                            "names " + file.name() + ", which is among the files to read; keep rejects elsewhere");
                }
            }
        } catch (IOException e) {
            throw StorageErrors.cannotRead(rejectsFile, e);
        }
    }

    private static List<Input> inputs(Storage storage, String path) {
        if (path.equals(STANDARD_INPUT)) {
            return List.of(new Input.Piped("standard input", System.in));
        }
        return Input.list(storage, path.isEmpty() ? path : Catalog.absolute(path));
    }

    /** This source for a consumer that writes every record, and so finds the bad ones itself. */
    public RecordSource unchecked() {
        return new RecordSource(name, inputs, options, Ingest.Mode.DEFERRED, progress);
    }

    @Override
    public RecordSource forPaths(List<VariantPath> paths, boolean takesContainers) {
        return options == null ? this : new RecordSource(name, inputs, options.withPaths(paths), mode, progress);
    }

    /** What the user should know of the reading so far. */
    public List<String> warnings() {
        if (options != null && progress.rejects() > 0) {
            return List.of("Read " + progress.rows() + " and rejected " + progress.rejects()
                    + " records. The rejected ones are in " + options.rejectsFile() + ".");
        }
        if (options != null && options.rowTag() != null && progress.isComplete() && progress.rows() == 0) {
            return List.of("The XML has no <" + options.rowTag() + "> element, so it gave no rows. Check the row tag.");
        }
        return List.of();
    }

    @Override
    public List<FileInfo> inputFiles() {
        List<FileInfo> files = new ArrayList<>();
        for (Input input : inputs) {
            // A named pipe looks like an empty file.
            if (input instanceof Input.File file && file.info().size() > 0) {
                files.add(file.info());
            }
        }
        return files;
    }

    /** Whether some input, such as a pipe, can be read only once. */
    public boolean readsStream() {
        return inputFiles().size() < inputs.size();
    }

    @Override
    public boolean isForOneReading() {
        return readsStream() || (options != null && options.rejectsFile() != null);
    }

    @Override
    public RecordSource without(Set<String> paths) {
        List<Input> kept = new ArrayList<>(inputs);
        kept.removeIf(input -> paths.contains(input.name()));
        return new RecordSource(name, kept, options, mode, progress);
    }

    @Override
    public StructType schema() {
        return StructType.of(options == null ? new Field("value", STRING) : new Field("data", VARIANT), METADATA);
    }

    @Override
    public int visibleColumns() {
        return 1;
    }

    @Override
    public String describe() {
        return name;
    }

    @Override
    public long estimatedRows() {
        long bytes = 0;
        for (FileInfo file : inputFiles()) {
            bytes += file.size();
        }
        return bytes == 0 ? Integer.MAX_VALUE : bytes / ASSUMED_RECORD_BYTES;
    }

    @Override
    public Morsels open(Plan.Scan scan, Execution execution) {
        for (Input input : inputs) {
            if (isPipe(input) && !execution.isFirstToRead(input.name())) {
                throw new VarveException(
                        "UNSUPPORTED_FEATURE.STREAM_READ_TWICE",
                        "The statement reads " + input.name()
                                + " more than once, and a pipe gives its records only once."
                                + " Load them into a table first.");
            }
        }
        Morsels records = execution.own(
                options == null
                        ? new Ingest(inputs, IngestOptions.JSON, Ingest.Mode.LINES, progress)
                        : new Ingest(inputs, options, mode, progress));
        boolean readsMetadata = false;
        for (int position : scan.positions()) {
            readsMetadata |= position > 0;
        }
        if (readsMetadata) {
            records = records.map(morsel -> morsel.map(RecordSource::withMetadata));
        }
        return records.map(morsel -> morsel.map(batch -> batch.project(scan.positions())));
    }

    private static boolean isPipe(Input input) {
        return !(input instanceof Input.File file)
                || (file.info().size() == 0
                        && Storage.LOCAL.equals(file.storage())
                        && !Files.isRegularFile(Path.of(file.name()))
                        && !file.name().equals("/dev/null"));
    }

    private static Batch withMetadata(Batch batch) {
        String path =
                ((DictionaryVector) batch.column(1)).dictionary().asBytes().string(0);
        Vector metadata =
                Values.vector(METADATA.type(), List.of(List.of(path, path.substring(path.lastIndexOf('/') + 1))));
        return new Batch(batch.size(), batch.lazyColumn(0), DictionaryVector.constant(metadata, batch.size()));
    }
}
