package dev.varve.internal.parquet.read.format;

import static dev.varve.internal.parquet.read.format.FormatException.check;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/**
 * Reads Thrift's compact protocol in place. The generated classes of parquet-java would build every column's metadata
 * to read one, and allocate whatever length a damaged file claims.
 *
 * <pre>
 * struct: (field header, value)* 0
 * field header: id delta in the high four bits and type in the low four; a delta of 0 means that the id follows
 * list: size in the high four bits and element type in the low four; a size of 15 means that the size follows
 * </pre>
 */
final class ThriftReader {
    private static final int TRUE = 1;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int SHORT = 4;
    private static final int INT = 5;
    private static final int LONG = 6;
    private static final int DOUBLE = 7;
    private static final int BINARY = 8;
    private static final int LIST = 9;
    private static final int SET = 10;
    private static final int MAP = 11;
    private static final int STRUCT = 12;
    private static final int MAX_DEPTH = 32;
    private static final String ENDS_EARLY = "its metadata ends early";

    private final byte[] bytes;
    private final int limit;
    private int position;
    private int type;

    ThriftReader(byte[] bytes, int position, int limit) {
        this.bytes = bytes;
        this.position = position;
        this.limit = limit;
    }

    int position() {
        return position;
    }

    /** The id of the field after {@code previousId} (0 at the start of a struct), or 0 at the struct's end. */
    int nextField(int previousId) {
        int header = readByte() & 0xFF;
        if (header == 0) {
            return 0;
        }
        type = header & 0x0F;
        int id = header >>> 4 == 0 ? readInt() : previousId + (header >>> 4);
        check(id > 0, "its metadata has a bad field number");
        return id;
    }

    /** The value of a boolean field, which sits in the field's header. */
    boolean booleanField() {
        return type == TRUE;
    }

    boolean readBooleanElement() {
        return readByte() == TRUE;
    }

    byte readByte() {
        check(position < limit, ENDS_EARLY);
        return bytes[position++];
    }

    int readInt() {
        return (int) readLong();
    }

    long readLong() {
        long zigzag = readVarint();
        return (zigzag >>> 1) ^ -(zigzag & 1);
    }

    <T> T readEnum(T[] values, String what) {
        int number = readInt();
        if (number < 0 || number >= values.length) {
            throw FormatException.unsupported(what + " number " + number);
        }
        return values[number];
    }

    byte[] readBinary() {
        int length = checkedSize(readVarint());
        position += length;
        return Arrays.copyOfRange(bytes, position - length, position);
    }

    String readString() {
        return new String(readBinary(), UTF_8);
    }

    /** Starts a list and returns its size. */
    int readList() {
        int header = readByte() & 0xFF;
        type = header & 0x0F;
        return checkedSize(header >>> 4 == 15 ? readVarint() : header >>> 4);
    }

    void skipField() {
        skipField(0);
    }

    void skipStruct() {
        skip(STRUCT, 0);
    }

    private void skipField(int depth) {
        if (type != TRUE && type != FALSE) {
            skip(type, depth);
        }
    }

    private void skip(int valueType, int depth) {
        check(depth < MAX_DEPTH, "its metadata nests too deeply");
        switch (valueType) {
            case TRUE, FALSE, BYTE -> readByte();
            case SHORT, INT, LONG -> readVarint();
            case DOUBLE -> position += checkedSize(Double.BYTES);
            case BINARY -> {
                int length = checkedSize(readVarint());
                position += length;
            }
            case LIST, SET -> {
                int size = readList();
                int elementType = type;
                for (int i = 0; i < size; i++) {
                    skip(elementType, depth + 1);
                }
            }
            case MAP -> {
                int size = checkedSize(readVarint());
                int types = size == 0 ? 0 : readByte() & 0xFF;
                for (int i = 0; i < size; i++) {
                    skip(types >>> 4, depth + 1);
                    skip(types & 0x0F, depth + 1);
                }
            }
            case STRUCT -> {
                for (int id = nextField(0); id != 0; id = nextField(id)) {
                    skipField(depth + 1);
                }
            }
            default -> throw new FormatException("its metadata has a field of unknown type");
        }
    }

    /** Everything takes at least a byte, so no honest size exceeds the bytes left. */
    private int checkedSize(long size) {
        check(size >= 0 && size <= limit - position, ENDS_EARLY);
        return (int) size;
    }

    private long readVarint() {
        long value = 0;
        for (int shift = 0; shift < Long.SIZE; shift += 7) {
            byte next = readByte();
            value |= (long) (next & 0x7F) << shift;
            if (next >= 0) {
                return value;
            }
        }
        throw new FormatException("its metadata has an overlong number");
    }
}
