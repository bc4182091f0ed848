package dev.varve.internal.parquet.read.page;

import static dev.varve.internal.parquet.read.format.FormatException.check;

import dev.varve.internal.columnar.vector.DictionaryVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.format.Encoding;
import dev.varve.internal.parquet.read.format.FormatException;
import dev.varve.internal.parquet.read.format.PageHeader;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.variant.Bytes;
import java.util.Arrays;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One decoded data page, and a position in it. The next page of the column reuses its arrays. */
final class DataPage {
    private final SchemaNode leaf;
    private final PageValues values;
    private byte[] repetitions = new byte[0];
    private byte[] definitions = new byte[0];

    /** Only for a leaf whose levels do not fit a byte. {@code definitions} is then one for a value and zero for none. */
    private int @Nullable [] deepDefinitions;

    private int[] ids = Rows.NONE;
    private @Nullable Vector dictionary;
    private int entryCount;
    private int valueCount;
    private int entry;
    private int value;

    DataPage(SchemaNode leaf) {
        if (leaf.repetitionLevel() > Byte.MAX_VALUE) {
            throw FormatException.unsupported("lists nested more than " + Byte.MAX_VALUE + " levels deep");
        }
        this.leaf = leaf;
        this.values = new PageValues(leaf);
    }

    void clear() {
        entryCount = 0;
        entry = 0;
        value = 0;
    }

    void decode(PageSource source, long position, PageHeader header, Supplier<Vector> dictionaries) {
        clear();
        int count = header.entryCount();
        PageInput.checkFits((long) count * Long.BYTES);
        PageInput in = source.body(position, header);
        PageInput repetitionRuns = null;
        PageInput definitionRuns = null;
        if (header.isSecondVersion()) {
            repetitionRuns = in.slice(header.repetitionBytes());
            definitionRuns = in.slice(header.definitionBytes());
        }
        in = source.expand(in, header);
        if (leaf.repetitionLevel() > 0) {
            repetitions = PageInput.grow(repetitions, count);
            decodeLevels(in, repetitionRuns, header.repetitionEncoding(), leaf.repetitionLevel(), repetitions, count);
        }
        definitions = PageInput.grow(definitions, count);
        valueCount = leaf.definitionLevel() == 0
                ? count
                : leaf.definitionLevel() > Byte.MAX_VALUE
                        ? decodeDeepLevels(in, definitionRuns, header.definitionEncoding(), count)
                        : decodeLevels(
                                in,
                                definitionRuns,
                                header.definitionEncoding(),
                                leaf.definitionLevel(),
                                definitions,
                                count);
        dictionary = null;
        if (header.encoding().usesDictionary() && valueCount > 0) {
            decodeIds(in, dictionaries.get());
        } else {
            values.decode(header.encoding(), in, valueCount);
        }
        entryCount = count;
    }

    private static int decodeLevels(
            PageInput in, @Nullable PageInput runs, Encoding encoding, int maximum, byte[] target, int count) {
        if (encoding == Encoding.BIT_PACKED) {
            return RunLengthDecoder.decodeBitPackedLevels(in, maximum, target, count);
        }
        check(encoding == Encoding.RLE, "a page has levels in an unknown encoding");
        return RunLengthDecoder.decodeLevels(runs != null ? runs : in.slice(in.readInt()), maximum, target, count);
    }

    /** DuckDB shreds documents to their full depth, which can take hundreds of levels. */
    private int decodeDeepLevels(PageInput in, @Nullable PageInput runs, Encoding encoding, int count) {
        check(encoding == Encoding.RLE, "a page has levels in an unknown encoding");
        int maximum = leaf.definitionLevel();
        int[] levels = new int[count];
        RunLengthDecoder.decodeInts(
                runs != null ? runs : in.slice(in.readInt()),
                RunLengthDecoder.widthOf(maximum),
                maximum + 1,
                levels,
                count);
        for (int i = 0; i < count; i++) {
            definitions[i] = (byte) (levels[i] == maximum ? 1 : 0);
        }
        deepDefinitions = levels;
        return RunLengthDecoder.countMaximum(definitions, 0, count, 1);
    }

    private void decodeIds(PageInput in, Vector entries) {
        if (ids.length < valueCount) {
            ids = new int[valueCount];
        }
        int stored = entries.nulls() == null ? entries.size() : entries.size() - 1;
        RunLengthDecoder.decodeInts(in, in.readUnsignedByte(), stored, ids, valueCount);
        dictionary = entries;
    }

    boolean isExhausted() {
        return entry == entryCount;
    }

    boolean isAtRowStart() {
        return leaf.repetitionLevel() == 0 || repetitions[entry] == 0;
    }

    /**
     * Moves past the rest of the current row and then at most {@code rows} more, and returns how many it started. What
     * it passes goes to {@code target}, if there is one.
     */
    int advance(int rows, ColumnSlice.@Nullable Builder target) {
        int end = entry;
        int started = 0;
        if (leaf.repetitionLevel() == 0) {
            started = Math.min(rows, entryCount - entry);
            end += started;
        } else {
            for (; end + Long.BYTES <= entryCount && started + Long.BYTES <= rows; end += Long.BYTES) {
                started += Long.bitCount(Bytes.zeroBytes(Bytes.getLong(repetitions, end)));
            }
            for (; end < entryCount && (repetitions[end] != 0 || started < rows); end++) {
                started += repetitions[end] == 0 ? 1 : 0;
            }
        }
        int valueEnd = value + countValues(end);
        if (target != null) {
            target.addLevels(repetitions, definitions, entry, end);
            if (deepDefinitions != null) {
                target.addDeepLevels(deepDefinitions, entry, end);
            }
            if (valueEnd > value) {
                target.addValues(
                        dictionary == null
                                ? values.slice(value, valueEnd)
                                : new DictionaryVector(
                                        valueEnd - value, Arrays.copyOfRange(ids, value, valueEnd), dictionary));
            }
        }
        entry = end;
        value = valueEnd;
        return started;
    }

    private int countValues(int end) {
        if (end == entryCount || valueCount == value) {
            return valueCount - value;
        }
        return valueCount == entryCount
                ? end - entry
                : RunLengthDecoder.countMaximum(
                        definitions, entry, end, deepDefinitions == null ? leaf.definitionLevel() : 1);
    }
}
