package dev.varve.internal.parquet.ingest;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.Bytes;
import dev.varve.internal.variant.Utf8;
import dev.varve.internal.variant.json.JsonException;

/** A line and a column, in characters, both from one. */
record Place(long line, long column) {
    static final Place START = new Place(1, 1);

    /** The place after some more text. */
    Place after(byte[] utf8, int from, int to) {
        long lines = 0;
        int index = from;
        for (; index <= to - Long.BYTES; index += Long.BYTES) {
            lines += Long.bitCount(Bytes.zeroBytes(Bytes.getLong(utf8, index) ^ ('\n' * Bytes.ONES)));
        }
        for (; index < to; index++) {
            lines += utf8[index] == '\n' ? 1 : 0;
        }
        long characters = 0;
        for (int last = to - 1; last >= from && utf8[last] != '\n'; last--) {
            characters += Utf8.isContinuation(utf8[last]) ? 0 : 1;
        }
        return new Place(line + lines, (lines == 0 ? column : 1) + characters);
    }

    /** The error for a record that is bad at this place. */
    VarveException error(String file, String problem, String advice) {
        return new VarveException(
                JsonException.CONDITION,
                file + ", line " + line + ", column " + column + ": " + problem + ". " + advice);
    }
}
