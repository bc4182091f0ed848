package dev.varve.internal.parquet.encode;

import dev.varve.internal.variant.ByteBuilder;

/**
 * Thrift's compact protocol, as far as Parquet's headers and footers need it. The generated classes do the same, but
 * loading them takes longer than writing a small table.
 */
public final class ThriftWriter {
    public static final int BOOLEAN = 1;
    public static final int INT = 5;
    public static final int LONG = 6;
    public static final int BINARY = 8;
    public static final int STRUCT = 12;

    private static final int FALSE = 2;
    private static final int BYTE = 3;
    private static final int LIST = 9;
    private static final int MAX_SHORT_FORM = 15;

    private final ByteBuilder out;
    private final int[] lastIds = new int[8];
    private int depth;

    public ThriftWriter(ByteBuilder out) {
        this.out = out;
    }

    /** Begins the outermost struct, or one in a list. */
    public ThriftWriter begin() {
        lastIds[++depth] = 0;
        return this;
    }

    /** Begins a struct that is a field. */
    public ThriftWriter begin(int id) {
        field(id, STRUCT);
        return begin();
    }

    public ThriftWriter end() {
        out.appendByte(0);
        depth--;
        return this;
    }

    public ThriftWriter booleanField(int id, boolean value) {
        field(id, value ? BOOLEAN : FALSE);
        return this;
    }

    public ThriftWriter byteField(int id, int value) {
        field(id, BYTE);
        out.appendByte(value);
        return this;
    }

    public ThriftWriter intField(int id, int value) {
        field(id, INT);
        return number(value);
    }

    public ThriftWriter longField(int id, long value) {
        field(id, LONG);
        return number(value);
    }

    public ThriftWriter binaryField(int id, byte[] value) {
        field(id, BINARY);
        return binary(value);
    }

    /** A field whose struct is already encoded. */
    public ThriftWriter encodedStruct(int id, byte[] struct) {
        field(id, STRUCT);
        out.append(struct);
        return this;
    }

    /** Begins a list, whose elements follow and which needs no end. */
    public ThriftWriter list(int id, int elementType, int size) {
        field(id, LIST);
        out.appendByte(Math.min(size, MAX_SHORT_FORM) << 4 | elementType);
        if (size >= MAX_SHORT_FORM) {
            Packing.appendVarint(out, size);
        }
        return this;
    }

    public ThriftWriter bool(boolean value) {
        out.appendByte(value ? BOOLEAN : FALSE);
        return this;
    }

    public ThriftWriter number(long value) {
        Packing.appendZigZag(out, value);
        return this;
    }

    public ThriftWriter binary(byte[] value) {
        Packing.appendVarint(out, value.length);
        out.append(value);
        return this;
    }

    /** Ids must ascend within a struct. */
    private void field(int id, int type) {
        int step = id - lastIds[depth];
        lastIds[depth] = id;
        if (step <= MAX_SHORT_FORM) {
            out.appendByte(step << 4 | type);
        } else {
            out.appendByte(type);
            number(id);
        }
    }
}
