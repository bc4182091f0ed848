package dev.varve.internal.parquet.ingest;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.columnar.parallel.Morsel;
import dev.varve.internal.columnar.parallel.Morsels;
import dev.varve.internal.columnar.parallel.Workers;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.io.StorageErrors;
import java.io.IOException;
import java.io.InputStream;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * The records of JSON or XML inputs as batches of {@link #SCHEMA}, in order, in bounded memory.
 *
 * <p>A plain file of JSON objects is cut into ranges, and each of many files goes to one thread. Anything else, such as
 * one gzip file or one huge array, is read by the threads in turn, each then parsing what it read.
 */
public final class Ingest implements Morsels {
    /** A record, and the name of its file. */
    public static final StructType SCHEMA =
            StructType.of(new Field("data", Primitive.VARIANT), new Field("file", Primitive.STRING));

    /** When a bad JSON record is found. */
    public enum Mode {
        /** When its row is written or used. Only for a consumer that writes or parses every row, as a load does. */
        DEFERRED,
        /** Before its batch is handed out, whether or not the column is used. */
        CHECKED,
        /** Never: the records are lines of text, and the first column is a STRING. */
        LINES
    }

    private static final int CHUNKS_PER_TURN = 8;

    private interface Opener {
        RecordReader open() throws IOException;
    }

    private final Deque<Input> inputs;
    private final IngestOptions options;
    private final Mode mode;
    private final Progress progress;
    private final @Nullable Rejects rejects;
    private final Deque<Piece> pieces = new ArrayDeque<>();
    private final Set<Piece> openPieces = ConcurrentHashMap.newKeySet();
    private final AtomicInteger unfinished = new AtomicInteger();
    private long unplannedBytes;

    /** Nothing is opened until morsels are asked for. Reads XML if the options have a row tag. */
    public Ingest(List<Input> inputs, IngestOptions options, Mode mode, Progress progress) {
        this.inputs = new ArrayDeque<>(inputs);
        this.options = options;
        this.mode = mode;
        this.progress = progress;
        this.rejects = options.rejectsFile() == null ? null : new Rejects(options.rejectsFile(), progress);
        for (Input input : inputs) {
            unplannedBytes += size(input);
        }
        unfinished.set(inputs.size());
        progress.totalBytes.addAndGet(unplannedBytes);
    }

    private static long size(Input input) {
        return input instanceof Input.File file ? file.info().size() : 0;
    }

    @Override
    public synchronized @Nullable Morsel next() {
        while (!pieces.isEmpty() || !inputs.isEmpty()) {
            if (pieces.isEmpty()) {
                plan(inputs.removeFirst());
            }
            Morsel morsel = pieces.getFirst().isShared ? pieces.getFirst().takeTurn() : pieces.removeFirst();
            if (morsel != null) {
                return morsel;
            }
            pieces.removeFirst();
        }
        return null;
    }

    private void plan(Input input) {
        JsonContext context = new JsonContext(input.name(), options, mode, rejects);
        // Ranges shrink as the remaining bytes do, so that the threads finish together.
        List<Input> parts = input instanceof Input.File file
                ? cut(file, options, offset -> (unplannedBytes - offset) / (2L * Workers.COUNT))
                : List.of(input);
        PlaceIndex places = null;
        for (Input part : parts) {
            if (part instanceof Input.Range range) {
                places = places == null ? new PlaceIndex(range.file()) : places;
                planRange(range, places, context);
            } else {
                // A thread can keep a file to itself if the files after it will occupy the others meanwhile.
                boolean isShared = size(input) == 0 || unplannedBytes < size(input) * Workers.COUNT;
                pieces.add(new Piece(input.name(), isShared, () -> openWhole(input, context)));
            }
        }
        unfinished.addAndGet(pieces.size() - 1);
        unplannedBytes -= size(input);
    }

    /** The file as ranges of about the length wanted at each offset, or as itself if it cannot be cut. */
    public static List<Input> cut(Input.File file, IngestOptions options, LongUnaryOperator wanted) {
        boolean isUtf8 = options.encoding() == null || options.encoding().equals(UTF_8);
        List<Input> ranges = new ArrayList<>();
        if (options.rowTag() == null && isUtf8 && file.info().size() >= 2 * FileRanges.MIN_BYTES) {
            try {
                List<Long> offsets = FileRanges.cut(file, wanted);
                for (int i = 1; i < offsets.size(); i++) {
                    ranges.add(new Input.Range(file, offsets.get(i - 1), offsets.get(i)));
                }
            } catch (IOException e) {
                throw StorageErrors.cannotRead(file.name(), e);
            }
        }
        return ranges.isEmpty() ? List.of(file) : ranges;
    }

    private void planRange(Input.Range range, PlaceIndex places, JsonContext context) {
        long from = range.from();
        InputStream in = Streams.counted(Streams.range(range.file(), from, range.to()), progress);
        pieces.add(new Piece(
                range.name(),
                false,
                () -> mode == Mode.LINES
                        ? new TextLines(
                                range.name(), in, () -> places.placeOf(from).line())
                        : new JsonSplitter(
                                context, in, JsonSplitter.CHUNK_BYTES, offset -> places.placeOf(from + offset))));
    }

    private RecordReader openWhole(Input input, JsonContext context) throws IOException {
        InputStream in = Streams.open(input, progress);
        if (mode == Mode.LINES) {
            return new TextLines(input.name(), in, () -> 1);
        }
        if (options.rowTag() != null) {
            return rejects == null
                    ? new XmlRecords(input.name(), in, options)
                    : new RejectingXmlRecords(input.name(), in, options, rejects);
        }
        int chunkBytes =
                size(input) == 0 ? JsonSplitter.CHUNK_BYTES : (int) Math.min(JsonSplitter.CHUNK_BYTES, 4 * size(input));
        return new JsonSplitter(context, Streams.toUtf8(in, options.encoding()), chunkBytes, null);
    }

    @Override
    public void close() {
        openPieces.forEach(Piece::close);
    }

    /** An input, or a range of one. It is a morsel itself unless the threads share it. */
    private final class Piece implements Morsel {
        final boolean isShared;
        private final String file;
        private final Opener opener;
        private @Nullable RecordReader reader;
        private boolean isDone;

        Piece(String file, boolean isShared, Opener opener) {
            this.file = file;
            this.isShared = isShared;
            this.opener = opener;
        }

        @Override
        public @Nullable Batch next() {
            return toBatch(read());
        }

        /** Reads a few chunks, and leaves parsing them to the morsel. */
        @Nullable
        Morsel takeTurn() {
            Deque<RecordReader.Chunk> chunks = new ArrayDeque<>();
            for (RecordReader.Chunk chunk; chunks.size() < CHUNKS_PER_TURN && (chunk = read()) != null; ) {
                chunks.add(chunk);
                if (chunk.isLarge()) {
                    break;
                }
            }
            return chunks.isEmpty() ? null : () -> toBatch(chunks.poll());
        }

        private synchronized RecordReader.@Nullable Chunk read() {
            RecordReader.Chunk chunk = null;
            try {
                if (!isDone) {
                    if (reader == null) {
                        reader = opener.open();
                        openPieces.add(this);
                    }
                    chunk = reader.next();
                    if (chunk == null && unfinished.decrementAndGet() == 0) {
                        progress.isComplete = true;
                    }
                }
                return chunk;
            } catch (IOException e) {
                throw StorageErrors.cannotRead(file, e);
            } finally {
                if (chunk == null) {
                    close();
                }
            }
        }

        private @Nullable Batch toBatch(RecordReader.@Nullable Chunk chunk) {
            if (chunk == null) {
                return null;
            }
            Vector data = chunk.toVector();
            progress.rows.addAndGet(data.size());
            return new Batch(
                    data.size(), data, DictionaryVector.constant(BytesVector.of(file.getBytes(UTF_8)), data.size()));
        }

        synchronized void close() {
            isDone = true;
            openPieces.remove(this);
            try (RecordReader closing = reader) {
                reader = null;
            } catch (IOException _) {
                // Everything that was wanted has been read.
            }
        }
    }
}
