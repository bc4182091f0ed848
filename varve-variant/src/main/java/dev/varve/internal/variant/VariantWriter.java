package dev.varve.internal.variant;

import dev.varve.variant.Variant;
import dev.varve.variant.VariantType;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Encodes one value after another from a stream of calls, with no allocation once its buffers have grown.
 *
 * <pre>{@code
 * writer.reset();
 * writer.beginObject();
 * writer.key(utf8, 0, utf8.length);
 * Scalars.appendLong(writer.scalar(), 7);
 * writer.endObject();
 * writer.writeValueTo(values);
 * writer.keys().writeTo(metadata);
 * }</pre>
 *
 * <p>A container's header comes before its children, but its size is known only after them. Headers are therefore
 * kept apart from the scalars and merged in at the end, so that a byte is moved once however deep it lies.
 */
public final class VariantWriter {
    private static final int FRAME = 4;
    private static final int MAX_SMALL_COUNT = 0xFF;

    private final KeyDictionary keys;
    private final ByteBuilder scalars = new ByteBuilder();
    private final ByteBuilder headers = new ByteBuilder();
    private final ByteBuilder output = new ByteBuilder(0);

    /** Per container, in order of opening: where it belongs among the scalars, and its header's start and end. */
    private int[] splices = new int[12];

    private int spliceLength;

    /** Per child of an open container: its key's handle in the high half and its position in the low half. */
    private long[] children = new long[16];

    private int childCount;

    /** Per open container: its splice, its first child, its position and, if a cursor opened it, whether it is an object. */
    private int[] open = new int[4 * FRAME];

    private int depth;
    private long pendingKey;
    private DuplicateKeys duplicateKeys = DuplicateKeys.FAIL;
    private boolean hasDuplicates;
    private @Nullable VariantCursor copier;

    public VariantWriter() {
        this(new KeyDictionary());
    }

    /** A writer of parts of a variant, all of which share one dictionary. */
    public VariantWriter(KeyDictionary keys) {
        this.keys = keys;
    }

    public KeyDictionary keys() {
        return keys;
    }

    /** Anything but the default, FAIL, needs a dictionary that no other writer shares. */
    public void setDuplicateKeys(DuplicateKeys policy) {
        duplicateKeys = policy;
    }

    /** Starts a new variant. */
    public void reset() {
        keys.reset();
        resetValue();
    }

    /** Starts a new value and keeps the keys. */
    public void resetValue() {
        scalars.clear();
        headers.clear();
        spliceLength = 0;
        childCount = 0;
        depth = 0;
        hasDuplicates = false;
    }

    /** Names the next value, which is a field of the open object. */
    public void key(byte[] utf8, int offset, int length) {
        key(keys.handle(utf8, offset, length));
    }

    /** Names the next value after the field at {@code index} of another variant's object. */
    public void key(byte[] metadata, int metadataOffset, byte[] value, int offset, int index) {
        int id = Values.fieldId(value, offset, index);
        key(
                metadata,
                Metadata.keyStart(metadata, metadataOffset, id),
                Metadata.keyLength(metadata, metadataOffset, id));
    }

    public void key(int handle) {
        keys.id(handle);
        pendingKey = (long) handle << 32;
    }

    /** Starts a scalar: append exactly one to the result, with {@link Scalars} or as encoded bytes. */
    public ByteBuilder scalar() {
        addChild();
        return scalars;
    }

    /** Counts the headers of closed containers only. Those still open surround both ends of any difference taken. */
    @Inline
    private int position() {
        int position = scalars.length() + headers.length();
        if (position > VariantFormat.MAX_BYTES) {
            throw VariantErrors.tooLarge();
        }
        return position;
    }

    @Inline
    private void addChild() {
        if (childCount == children.length) {
            children = Arrays.copyOf(children, childCount * 2);
        }
        children[childCount++] = pendingKey | position();
    }

    public void beginObject() {
        beginContainer();
    }

    public void beginArray() {
        beginContainer();
    }

    /** Begins an object or array; the call that ends it says which. */
    public void beginContainer() {
        if (depth == VariantFormat.MAX_DEPTH) {
            throw VariantErrors.tooDeep();
        }
        addChild();
        if (spliceLength == splices.length) {
            splices = Arrays.copyOf(splices, spliceLength * 2);
        }
        int frame = FRAME * depth++;
        if (frame == open.length) {
            open = Arrays.copyOf(open, frame * 2);
        }
        open[frame] = spliceLength;
        open[frame + 1] = childCount;
        open[frame + 2] = position();
        splices[spliceLength] = scalars.length();
        spliceLength += 3;
    }

    public void endArray() {
        end(false);
    }

    public void endObject() {
        endObject(null);
    }

    /** Ends an object that was read from {@code source}, which words the error if a key is repeated. */
    public void endObject(@Nullable ValueCursor source) {
        int first = open[FRAME * (depth - 1) + 1];
        int repeated = childCount - first < 2 ? -1 : keys.sorter().sort(children, first, childCount - first);
        if (repeated >= 0) {
            if (duplicateKeys == DuplicateKeys.FAIL) {
                String key = keys.name(repeated);
                throw source != null ? source.duplicateKey(key) : VariantErrors.duplicateKey(key);
            }
            hasDuplicates = true;
        }
        end(true);
    }

    private void end(boolean isObject) {
        int frame = FRAME * --depth;
        int splice = open[frame];
        int first = open[frame + 1];
        int start = open[frame + 2];
        splices[splice + 1] = headers.length();
        writeHeader(first, start, isObject ? idWidth(first) : 0);
        splices[splice + 2] = headers.length();
        childCount = first;
    }

    private int idWidth(int first) {
        int idBits = 0;
        for (int i = first; keys.size() > MAX_SMALL_COUNT && i < childCount; i++) {
            idBits |= keys.id(FieldSorter.handle(children[i]));
        }
        return VariantFormat.widthOf(idBits);
    }

    /** Of an array if there are no ids. Each number is stored as four bytes, and the next overwrites those it lacks. */
    private void writeHeader(int first, int start, int idWidth) {
        int count = childCount - first;
        int dataLength = position() - start;
        int offsetWidth = VariantFormat.widthOf(dataLength);
        boolean large = count > MAX_SMALL_COUNT;
        int kind = idWidth == 0
                ? VariantFormat.BASIC_ARRAY | (large ? 0x10 : 0)
                : VariantFormat.BASIC_OBJECT | (idWidth - 1) << 4 | (large ? 0x40 : 0);
        byte[] out = headers.reserve(1 + 2 * Integer.BYTES + (long) count * (idWidth + offsetWidth));
        int at = headers.length();
        Bytes.putLong(out, at, (long) count << 8 | kind | (offsetWidth - 1) << 2);
        at += large ? 1 + Integer.BYTES : 2;
        for (int i = 0; idWidth > 0 && i < count; i++, at += idWidth) {
            Bytes.putInt(out, at, keys.id(FieldSorter.handle(children[first + i])));
        }
        for (int i = 0; i < count; i++, at += offsetWidth) {
            Bytes.putInt(out, at, (int) children[first + i] - start);
        }
        Bytes.putInt(out, at, dataLength);
        headers.setLength(at + offsetWidth);
    }

    /** Appends the whole value whose type the cursor has just returned. */
    public void append(VariantType first, ValueCursor cursor) {
        int outside = depth;
        for (VariantType type = first; ; type = cursor.next()) {
            boolean justOpened = type.isContainer();
            if (justOpened) {
                beginContainer();
                open[FRAME * depth - 1] = type == VariantType.OBJECT ? 1 : 0;
            } else {
                Scalars.append(scalar(), type, cursor);
            }
            for (; depth > outside && !reachesChild(cursor, justOpened); justOpened = false) {
                if (isInObject()) {
                    endObject(cursor);
                } else {
                    endArray();
                }
            }
            if (depth == outside) {
                return;
            } else if (isInObject()) {
                key(keys.read(cursor));
            }
        }
    }

    private boolean isInObject() {
        return open[FRAME * depth - 1] != 0;
    }

    @Inline
    private boolean reachesChild(ValueCursor cursor, boolean isFirst) {
        if (isInObject()) {
            return isFirst ? cursor.firstField() : cursor.nextField();
        }
        return isFirst ? cursor.firstElement() : cursor.nextElement();
    }

    /** Appends a value of another variant. */
    public void appendVariant(byte[] metadata, int metadataOffset, byte[] value, int offset) {
        if (copier == null) {
            copier = new VariantCursor();
        }
        try {
            copier.reset(metadata, metadataOffset, value, offset);
            append(copier.next(), copier);
        } catch (IndexOutOfBoundsException _) {
            throw VariantErrors.truncated();
        }
    }

    /** Appends the finished value to {@code out}. Call it before writing the keys, which it may renumber. */
    public void writeValueTo(ByteBuilder out) {
        if (hasDuplicates) {
            resolveDuplicates();
        }
        merge(out);
    }

    /** The finished value, in an array of its own. */
    public Variant build() {
        output.clear();
        writeValueTo(output);
        return Variant.of(keys.metadata(), output.toByteArray());
    }

    /** Writes the value again, from a draft in which fields with the same key lie side by side, in their order. */
    private void resolveDuplicates() {
        ByteBuilder value = new ByteBuilder();
        ByteBuilder metadata = new ByteBuilder();
        merge(value);
        keys.writeTo(metadata);
        reset();
        appendResolved(metadata.array(), value.array(), 0);
    }

    private void appendResolved(byte[] metadata, byte[] draft, int offset) {
        boolean isObject = Values.isObject(draft, offset);
        if (!isObject && !Values.isArray(draft, offset)) {
            scalar().append(draft, offset, Values.byteLength(draft, offset));
            return;
        }
        beginContainer();
        int size = Values.size(draft, offset);
        for (int from = 0, to = 1; from < size; from = to++) {
            if (isObject) {
                key(metadata, 0, draft, offset, from);
                while (to < size && Values.fieldId(draft, offset, to) == Values.fieldId(draft, offset, from)) {
                    to++;
                }
            }
            boolean collect = to - from > 1 && duplicateKeys == DuplicateKeys.COLLECT;
            if (collect) {
                beginContainer();
            }
            for (int index = collect ? from : to - 1; index < to; index++) {
                appendResolved(metadata, draft, Values.child(draft, offset, index));
            }
            if (collect) {
                endArray();
            }
        }
        end(isObject);
    }

    private void merge(ByteBuilder out) {
        out.reserve(position());
        int copied = 0;
        for (int splice = 0; splice < spliceLength; splice += 3) {
            out.append(scalars.array(), copied, splices[splice] - copied);
            copied = splices[splice];
            out.append(headers.array(), splices[splice + 1], splices[splice + 2] - splices[splice + 1]);
        }
        out.append(scalars.array(), copied, scalars.length() - copied);
    }
}
