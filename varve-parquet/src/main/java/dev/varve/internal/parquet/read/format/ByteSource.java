package dev.varve.internal.parquet.read.format;

/** The bytes of one file. */
public interface ByteSource {
    long size();

    void read(long position, byte[] target, int offset, int length);

    /** Reads a range that the file itself names, and which is therefore checked before it is allocated. */
    default byte[] read(long position, int length) {
        FormatException.check(
                position >= 0 && length >= 0 && length <= size() - position, "it points beyond its own end");
        byte[] bytes = new byte[length];
        read(position, bytes, 0, length);
        return bytes;
    }
}
