package dev.varve.internal.variant;

import dev.varve.variant.VariantType;

/** Checks every byte of a variant, so that nothing that reads it afterwards can fail or stray outside it. */
public final class VariantValidator {
    private static final long MICROS_PER_DAY = 86_400_000_000L;

    private final byte[] metadata;
    private final int metadataOffset;
    private final byte[] value;
    private final boolean needsOrder;
    private boolean isSorted = true;
    /** Each byte is charged once, which refuses children that overlap and would expand exponentially. */
    private int unchargedBytes;

    private VariantValidator(byte[] metadata, int metadataOffset, byte[] value, int length, boolean needsOrder) {
        this.needsOrder = needsOrder;
        this.metadata = metadata;
        this.metadataOffset = metadataOffset;
        this.value = value;
        this.unchargedBytes = length;
    }

    /** Checks a key dictionary; throws MALFORMED_VARIANT. */
    public static void validateMetadata(byte[] metadata, int offset, int length) {
        try {
            checkMetadataHeader(metadata, offset, length);
            int count = Metadata.keyCount(metadata, offset);
            checkKeyBytes(metadata, offset, count);
            for (int id = 1; id < count && (metadata[offset] & VariantFormat.SORTED_KEYS) != 0; id++) {
                require(inOrder(metadata, offset, id - 1, id), "sorted keys are out of order");
            }
        } catch (IndexOutOfBoundsException _) {
            throw VariantErrors.truncated();
        }
    }

    /** The keys lie end to end, so each is UTF-8 if all together are and none starts inside a character. */
    private static void checkKeyBytes(byte[] metadata, int offset, int count) {
        int width = Metadata.width(metadata, offset);
        int offsets = offset + 1 + width;
        int keys = offsets + (count + 1) * width;
        int first = Bytes.getUnsigned(metadata, offsets, width);
        int end = Bytes.getUnsigned(metadata, keys - width, width);
        for (int entry = offsets, previous = 0; entry < keys; entry += width) {
            int start = Bytes.getUnsigned(metadata, entry, width);
            require(start >= previous && start <= end, "a key lies outside the metadata");
            require(start == end || !Utf8.isContinuation(metadata[keys + start]), "a key is not UTF-8");
            previous = start;
        }
        require(Utf8.isValid(metadata, keys + first, end - first), "a key is not UTF-8");
    }

    /** Checks, in constant time, a dictionary's version and that its declared size is there. */
    public static void checkMetadataHeader(byte[] metadata, int offset, int length) {
        require(length > 0 && length > Metadata.width(metadata, offset), "the metadata is cut off");
        require((metadata[offset] & 0x0F) == VariantFormat.VERSION, "the metadata's version is not 1");
        require(Metadata.byteLength(metadata, offset) <= length, "the metadata is cut off");
    }

    /** Checks a value against valid metadata; throws MALFORMED_VARIANT, or VARIANT_DEPTH_LIMIT. */
    public static void validateValue(byte[] metadata, int metadataOffset, byte[] value, int offset, int length) {
        new VariantValidator(metadata, metadataOffset, value, length, true).checkAll(offset, length);
    }

    /** The same, except for the order of each object's keys. Returns whether all are in Varve's order, that of UTF-8. */
    public static boolean validateInAnyOrder(
            byte[] metadata, int metadataOffset, byte[] value, int offset, int length) {
        return new VariantValidator(metadata, metadataOffset, value, length, false).checkAll(offset, length);
    }

    private boolean checkAll(int offset, int length) {
        try {
            check(offset, offset + length, 0);
            return isSorted;
        } catch (IndexOutOfBoundsException _) {
            throw VariantErrors.truncated();
        }
    }

    private void check(int offset, int limit, int depth) {
        require(offset < limit, "a value is cut off");
        int length = Values.byteLength(value, offset);
        require(length <= limit - offset, "a value is cut off");
        VariantType type = Values.type(value, offset);
        unchargedBytes -= type.isContainer() ? Values.headerLength(value, offset) : length;
        require(unchargedBytes >= 0, "values overlap");
        switch (type) {
            case OBJECT, ARRAY -> checkChildren(offset, offset + length, depth + 1);
            case STRING ->
                require(
                        Utf8.isValid(value, Values.stringStart(value, offset), Values.stringLength(value, offset)),
                        "a string is not UTF-8");
            case DECIMAL -> checkDecimal(offset);
            case TIME ->
                require(
                        Long.compareUnsigned(Values.getLong(value, offset), MICROS_PER_DAY) < 0,
                        "a time is out of range");
            default -> {}
        }
    }

    private void checkDecimal(int offset) {
        // Both getters refuse what is out of range.
        if (Values.isWideDecimal(value, offset)) {
            Values.getDecimal(value, offset);
        } else {
            Values.decimalScale(value, offset);
        }
    }

    private void checkChildren(int offset, int end, int depth) {
        if (depth > VariantFormat.MAX_DEPTH) {
            throw VariantErrors.tooDeep();
        }
        int size = Values.size(value, offset);
        if (Values.isObject(value, offset)) {
            checkKeys(offset, size);
        }
        for (int index = 0; index < size; index++) {
            check(Values.child(value, offset, index), end, depth);
        }
    }

    /** Keys must ascend strictly, as UTF-8 or, the way Spark writes them, as UTF-16. */
    private void checkKeys(int offset, int size) {
        int keyCount = Metadata.keyCount(metadata, metadataOffset);
        boolean ascending = true;
        int previous = 0;
        for (int index = 0; index < size; index++) {
            int id = Values.fieldId(value, offset, index);
            require(id >= 0 && id < keyCount, "a field's id is not in the metadata");
            ascending &= index == 0 || inOrder(metadata, metadataOffset, previous, id);
            previous = id;
        }
        isSorted &= ascending;
        for (int index = 1; index < size && !ascending && needsOrder; index++) {
            require(key(offset, index - 1).compareTo(key(offset, index)) < 0, "keys are repeated or out of order");
        }
    }

    private String key(int offset, int index) {
        return Metadata.key(metadata, metadataOffset, Values.fieldId(value, offset, index));
    }

    private static boolean inOrder(byte[] metadata, int offset, int first, int second) {
        int order = Bytes.compare(
                metadata,
                Metadata.keyStart(metadata, offset, first),
                Metadata.keyLength(metadata, offset, first),
                metadata,
                Metadata.keyStart(metadata, offset, second),
                Metadata.keyLength(metadata, offset, second));
        return order < 0;
    }

    private static void require(boolean condition, String problem) {
        if (!condition) {
            throw VariantErrors.malformed(problem);
        }
    }
}
