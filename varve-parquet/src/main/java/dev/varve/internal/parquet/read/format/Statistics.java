package dev.varve.internal.parquet.read.format;

import org.jspecify.annotations.Nullable;

/**
 * What a writer recorded of a column chunk or a page. Bounds are in the plain encoding, without a length.
 *
 * @param nullCount the entries without a value, or -1 if unknown
 * @param nanCount the values that are NaN, or -1 if unknown
 */
public record Statistics(byte @Nullable [] min, byte @Nullable [] max, long nullCount, long nanCount) {
    static final Statistics UNKNOWN = new Statistics(null, null, -1, -1);

    /** Leaves out the deprecated bounds, whose order depends on the writer. */
    static Statistics read(ThriftReader in) {
        byte[] min = null;
        byte[] max = null;
        long nullCount = -1;
        long nanCount = -1;
        for (int id = in.nextField(0); id != 0; id = in.nextField(id)) {
            switch (id) {
                case 3 -> nullCount = in.readLong();
                case 5 -> max = in.readBinary();
                case 6 -> min = in.readBinary();
                case 9 -> nanCount = in.readLong();
                default -> in.skipField();
            }
        }
        return new Statistics(min, max, nullCount, nanCount);
    }
}
