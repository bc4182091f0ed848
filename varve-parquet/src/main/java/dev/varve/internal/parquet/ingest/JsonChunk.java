package dev.varve.internal.parquet.ingest;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.variant.Utf8;
import dev.varve.internal.variant.json.JsonException;
import dev.varve.internal.variant.json.JsonParser;
import dev.varve.internal.variant.json.JsonText;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Records that have been cut out of one buffer, and the means to say where a bad one is. */
final class JsonChunk implements RecordReader.Chunk, JsonTextVector.Origin {
    private static final String ADVICE =
            "Repair the record, or use the option rejectsFile (--rejects) to set bad records aside.";
    private static final String NOT_TEXT_ADVICE =
            "If the file is not UTF-8, give the option encoding (--encoding); if it is packed other than by gzip or zstd, unpack it. "
                    + ADVICE;

    /** Where a record is bad and why, and where the next can be expected. */
    private record Fault(int position, String problem, int recordEnd) {}

    private final JsonContext context;
    private final byte[] text;
    private final TextBuffers.Buffer buffer;
    private final int limit;
    private final Supplier<Place> firstPlace;
    private int[] starts;
    private int[] lengths;
    private int count;
    private boolean holdsElements;

    private @Nullable Place knownPlace;
    private int knownPosition;

    JsonChunk(
            JsonContext context, TextBuffers.Buffer buffer, int limit, int expectedCount, Supplier<Place> firstPlace) {
        starts = new int[expectedCount];
        lengths = new int[expectedCount];
        this.context = context;
        this.text = buffer.bytes;
        this.buffer = buffer;
        this.limit = limit;
        this.firstPlace = firstPlace;
    }

    void add(int start, int end) {
        if (count == starts.length) {
            starts = Arrays.copyOf(starts, 2 * count + 64);
            lengths = Arrays.copyOf(lengths, 2 * count + 64);
        }
        starts[count] = start;
        lengths[count++] = end - start;
    }

    /** Notes that the records are elements of an array, which line breaks say nothing about. */
    void holdElements() {
        holdsElements = true;
    }

    int count() {
        return count;
    }

    boolean isFull() {
        return count == Batch.TARGET_ROWS;
    }

    @Override
    public boolean isLarge() {
        return lengths[0] > JsonSplitter.CHUNK_BYTES;
    }

    @Override
    public VariantVector toVector() {
        if (context.defersParsing()) {
            return new JsonTextVector(new BytesVector(count, text, starts, lengths, null), this);
        }
        VariantVector parsed = parse();
        release();
        return parsed;
    }

    @Override
    public void release() {
        buffer.release();
    }

    private VariantVector parse() {
        JsonParser parser = new JsonParser(
                true, context.options().allowDuplicateKeys(), context.options().paths());
        VariantVectorBuilder rows = new VariantVectorBuilder(count);
        int chunkEnd = starts[count - 1] + lengths[count - 1];
        int position = 0;
        for (int i = 0; i < count; i++) {
            // After a bad record, what was cut out with it is cut again.
            while (!holdsElements && i > 0 && position < starts[i]) {
                position = parseBetween(parser, position, starts[i], chunkEnd, rows);
            }
            if (position <= starts[i]) {
                position = parse(parser, starts[i], starts[i] + lengths[i], chunkEnd, rows);
            }
        }
        while (position < chunkEnd) {
            position = parseBetween(parser, position, chunkEnd, chunkEnd, rows);
        }
        if (context.rejects() != null) {
            context.rejects().flush();
        }
        return rows.build();
    }

    /** Parses the first record, if any, that starts before {@code to}, and returns where to go on. */
    private int parseBetween(JsonParser parser, int from, int to, int chunkEnd, VariantVectorBuilder rows) {
        int start = JsonSplitter.skipToRecord(text, from, to);
        return start == to
                ? to
                : parse(parser, start, RecordScanner.documentEnd(text, start, chunkEnd, true), chunkEnd, rows);
    }

    private int parse(JsonParser parser, int start, int end, int chunkEnd, VariantVectorBuilder rows) {
        try {
            rows.append(parser.parse(text, start, end - start));
            return end;
        } catch (VarveException e) {
            Rejects rejects = context.rejects();
            if (rejects == null) {
                throw explain(e, start, end);
            }
            Fault fault = diagnose(e, start, end, chunkEnd);
            rejects.add(context.file(), placeOf(fault.position), fault.problem, text, start, fault.recordEnd);
            return fault.recordEnd;
        }
    }

    @Override
    public VarveException explain(VarveException failure, int start, int end) {
        Fault fault = diagnose(failure, start, end, end);
        String excerpt = JsonException.excerpt(text, start, Math.max(fault.position, fault.recordEnd), fault.position);
        String advice = isText(start, fault.recordEnd) ? ADVICE : NOT_TEXT_ADVICE;
        return placeOf(fault.position).error(context.file(), fault.problem, advice + " Near: " + excerpt);
    }

    private boolean isText(int start, int end) {
        for (int i = start; i < end; i++) {
            if (text[i] == 0) {
                return false;
            }
        }
        return Utf8.isValid(text, start, end - start);
    }

    private Fault diagnose(VarveException failure, int start, int end, int chunkEnd) {
        int position = failure instanceof JsonException malformed ? malformed.position() : start;
        String problem = failure instanceof JsonException malformed
                ? malformed.problem()
                : "the record exceeds 128 MiB once encoded";
        int recordEnd = holdsElements ? end : lastLineEnd(start, chunkEnd);
        return position <= recordEnd
                ? new Fault(position, problem, recordEnd)
                : new Fault(recordEnd, "the record is cut off at the end of the line", recordEnd);
    }

    /**
     * Where a bad record ends: before the next line that starts, unindented, as a record can. An object that is
     * spread over lines has unindented lines of its own, so there only an opening brace will do.
     */
    private int lastLineEnd(int start, int chunkEnd) {
        int end = RecordScanner.lineEnd(text, start, chunkEnd);
        boolean isSpread = end > 0 && text[start] == '{' && JsonText.skipWhiteSpace(text, start + 1, end) == end;
        while (end != RecordScanner.INCOMPLETE && end + 1 < chunkEnd) {
            byte first = text[end + 1];
            if (first == '{' || (!isSpread && " \t\r\n}],".indexOf(first) < 0)) {
                break;
            }
            end = RecordScanner.lineEnd(text, end + 1, chunkEnd);
        }
        end = end == RecordScanner.INCOMPLETE ? chunkEnd : end;
        while (end > start + 1 && JsonText.isWhiteSpace(text[end - 1])) {
            end--;
        }
        return end;
    }

    /** The error for text that no record can be set aside to repair. */
    VarveException errorAt(int position, String problem, String advice) {
        String excerpt = JsonException.excerpt(text, 0, limit, position);
        return placeOf(position).error(context.file(), problem, advice + " Near: " + excerpt);
    }

    private Place placeOf(int position) {
        if (knownPlace == null || position < knownPosition) {
            knownPlace = firstPlace.get();
            knownPosition = 0;
        }
        knownPlace = knownPlace.after(text, knownPosition, position);
        knownPosition = position;
        return knownPlace;
    }
}
