package dev.varve.internal.parquet.encode;

import dev.varve.internal.variant.ByteBuilder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Thrift's compact protocol, as far as Parquet's headers and footers need it. The generated classes do the same, but
 * loading them takes longer than writing a small table.
 *
 * <p>Calls are only noted, and {@link #writeTo} encodes them in one loop. The JIT compiler would otherwise copy the
 * encoder into each of a footer's fields, which takes it longer than compiling the shredder.
 */
public final class ThriftWriter {
    public static final int BOOLEAN = 1;
    public static final int INT = 5;
    public static final int LONG = 6;
    public static final int BINARY = 8;
    public static final int STRUCT = 12;

    private static final int STOP = 0;
    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int LIST = 9;
    /** Not one of Thrift's types: a struct whose bytes are given. */
    private static final int ENCODED_STRUCT = 0x10 | STRUCT;

    /** In place of a field's id: an element of a list, or the outermost struct. */
    private static final int NO_FIELD = 0;

    private static final int MAX_SHORT_FORM = 15;
    private static final int MAX_DEPTH = 8;

    /** Two numbers for each call: the field's id above the type's byte, and the value. */
    private long[] calls = new long[64];

    private int length;
    private final List<byte[]> binaries = new ArrayList<>();

    /** Begins the outermost struct, or one in a list. */
    public ThriftWriter begin() {
        return begin(NO_FIELD);
    }

    /** Begins a struct that is a field. Ids must ascend within a struct. */
    public ThriftWriter begin(int id) {
        return note(id, STRUCT, 0);
    }

    public ThriftWriter end() {
        return note(NO_FIELD, STOP, 0);
    }

    public ThriftWriter booleanField(int id, boolean value) {
        return note(id, value ? BOOLEAN : FALSE, 0);
    }

    public ThriftWriter byteField(int id, int value) {
        return note(id, BYTE, value);
    }

    public ThriftWriter intField(int id, int value) {
        return note(id, INT, value);
    }

    public ThriftWriter longField(int id, long value) {
        return note(id, LONG, value);
    }

    public ThriftWriter binaryField(int id, byte[] value) {
        binaries.add(value);
        return note(id, BINARY, value.length);
    }

    /** A field whose struct is already encoded. */
    public ThriftWriter encodedStruct(int id, byte[] struct) {
        binaries.add(struct);
        return note(id, ENCODED_STRUCT, 0);
    }

    /** Begins a list, whose elements follow and which needs no end. */
    public ThriftWriter list(int id, int elementType, int size) {
        return note(id, LIST, (long) size << 4 | elementType);
    }

    public ThriftWriter bool(boolean value) {
        return byteField(NO_FIELD, value ? BOOLEAN : FALSE);
    }

    public ThriftWriter number(long value) {
        return longField(NO_FIELD, value);
    }

    public ThriftWriter binary(byte[] value) {
        return binaryField(NO_FIELD, value);
    }

    private ThriftWriter note(int id, int type, long value) {
        if (length == calls.length) {
            grow();
        }
        calls[length++] = (long) id << Byte.SIZE | type;
        calls[length++] = value;
        return this;
    }

    private void grow() {
        calls = Arrays.copyOf(calls, 4 * length);
    }

    /** Appends what has been noted, which is whole structs, and forgets it. */
    public void writeTo(ByteBuilder out) {
        int[] lastIds = new int[MAX_DEPTH];
        int depth = 0;
        int nextBinary = 0;
        for (int call = 0; call < length; call += 2) {
            int id = (int) (calls[call] >>> Byte.SIZE);
            int type = (int) calls[call] & 0xFF;
            long value = calls[call + 1];
            if (id != NO_FIELD) {
                int step = id - lastIds[depth];
                lastIds[depth] = id;
                out.appendByte((step <= MAX_SHORT_FORM ? step << 4 : 0) | (type & 0xF));
                if (step > MAX_SHORT_FORM) {
                    Packing.appendZigZag(out, id);
                }
            }
            switch (type) {
                case STRUCT -> lastIds[++depth] = 0;
                case STOP -> {
                    out.appendByte(STOP);
                    depth--;
                }
                case BYTE -> out.appendByte((int) value);
                case INT, LONG -> Packing.appendZigZag(out, value);
                case LIST -> {
                    long size = value >>> 4;
                    out.appendByte((int) (Math.min(size, MAX_SHORT_FORM) << 4 | (value & 0xF)));
                    if (size >= MAX_SHORT_FORM) {
                        Packing.appendVarint(out, size);
                    }
                }
                case BINARY, ENCODED_STRUCT -> {
                    if (type == BINARY) {
                        Packing.appendVarint(out, value);
                    }
                    out.append(binaries.get(nextBinary++));
                }
                default -> {
                    // A boolean field's type is its value.
                }
            }
        }
        length = 0;
        binaries.clear();
    }
}
