package dev.varve.internal.variant;

import dev.varve.variant.Variant;

/**
 * Copies parts of valid variants into a writer. Scalars go as bytes, and a key that was met before is not hashed again.
 * It knows keys by where they lie, so metadata that it has read must not be overwritten while it is in use.
 */
public final class VariantCopier {
    private static final int REMEMBERED_KEYS = 1 << 10;

    private final VariantWriter writer;

    /** For each remembered key: the {@link #generation} in the high half, and its place in the low. */
    private final long[] places = new long[REMEMBERED_KEYS];

    private final int[] handles = new int[REMEMBERED_KEYS];

    /** Changes with the metadata's array, and when the writer's handles do. */
    private long generation;

    private int epoch;
    private byte[] metadata = {};
    private int metadataOffset;
    private byte[] value = {};
    private boolean keepsNullFields = true;
    private boolean keepsNullElements = true;

    public VariantCopier(VariantWriter writer) {
        this.writer = writer;
    }

    /** Sets the variant that offsets refer to. Call it again after the writer is reset. */
    @SuppressWarnings("ReferenceEquality") // Comparing the bytes would cost more than remembering saves.
    public VariantCopier from(byte[] metadataBytes, int metadataStart, byte[] valueBytes) {
        if (metadataBytes != metadata || epoch != writer.keys().epoch()) {
            generation += 1L << Integer.SIZE;
            epoch = writer.keys().epoch();
            metadata = metadataBytes;
        }
        metadataOffset = metadataStart;
        value = valueBytes;
        return this;
    }

    VariantCopier from(Variant variant) {
        return from(variant.metadataArray(), variant.metadataOffset(), variant.valueArray());
    }

    void keepNulls(boolean fields, boolean elements) {
        keepsNullFields = fields;
        keepsNullElements = elements;
    }

    /** The writer's handle for the key with this id. */
    @Inline
    int handle(int id) {
        // Metadata has more bytes than keys, so no two keys in one array have the same place.
        int place = metadataOffset + id;
        int slot = place & (REMEMBERED_KEYS - 1);
        if (places[slot] != generation + place) {
            places[slot] = generation + place;
            handles[slot] = lookUp(id);
        }
        return handles[slot];
    }

    private int lookUp(int id) {
        int start = Metadata.keyStart(metadata, metadataOffset, id);
        return writer.keys().handle(metadata, start, Metadata.keyLength(metadata, metadataOffset, id));
    }

    /** Appends the value at an offset. */
    @Inline
    public void copy(int offset) {
        if (Values.isContainer(value, offset)) {
            copyContainer(offset);
        } else {
            writer.scalar().append(value, offset, Values.byteLength(value, offset));
        }
    }

    private void copyContainer(int offset) {
        writer.beginContainer();
        copyChildren(offset, 0, Values.size(value, offset));
        if (Values.isObject(value, offset)) {
            writer.endObject();
        } else {
            writer.endArray();
        }
    }

    /** Appends some of a container's fields or elements to the one that is open. */
    void copyChildren(int offset, int from, int to) {
        byte[] bytes = value;
        int header = bytes[offset];
        int idWidth = Values.idWidth(header);
        int offsetWidth = Values.offsetWidth(header);
        int size = Values.size(bytes, offset);
        int ids = offset + 1 + Values.countWidth(header);
        int offsets = ids + size * idWidth;
        int children = offsets + (size + 1) * offsetWidth;
        boolean keepsNulls = idWidth > 0 ? keepsNullFields : keepsNullElements;
        for (int index = from; index < to; index++) {
            int child = children + Bytes.getUnsigned(bytes, offsets + index * offsetWidth, offsetWidth);
            if (keepsNulls || !Values.isNull(bytes, child)) {
                if (idWidth > 0) {
                    writer.key(handle(Bytes.getUnsigned(bytes, ids + index * idWidth, idWidth)));
                }
                copy(child);
            }
        }
    }
}
