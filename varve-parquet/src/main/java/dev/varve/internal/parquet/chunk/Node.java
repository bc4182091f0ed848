package dev.varve.internal.parquet.chunk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.parquet.encode.ThriftWriter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * A node of a file's schema, which collects what is written to it.
 *
 * <p>Writers do not deal in levels. They name the <i>slot</i> at which a node is present: the row's number within the
 * current <i>stripe</i> of rows or, under a list, the number that the list gave the element. Nothing is done for an
 * absent node until the stripe ends, when {@link Levels} derives every column's levels from its parent's.
 */
public abstract class Node {
    private static final int NO_FIELD_ID = -1;

    final byte[] name;
    final boolean optional;
    int[] slots = new int[0];
    int presentCount;
    private int fieldId = NO_FIELD_ID;

    Node(String name, boolean optional) {
        this.name = name.getBytes(UTF_8);
        this.optional = optional;
    }

    public final void setFieldId(int id) {
        fieldId = id;
    }

    public final boolean isOptional() {
        return optional;
    }

    /** Records that the node is present at a slot. Slots ascend, and the parent is present at each. */
    public final void mark(int slot) {
        if (presentCount == slots.length) {
            growSlots();
        }
        slots[presentCount++] = slot;
    }

    private void growSlots() {
        slots = Arrays.copyOf(slots, Math.max(16, presentCount * 2));
    }

    /** Hands each leaf below its levels for the stripe, and starts the next. */
    abstract void endStripe(Levels parent, int rows, PageEncoder encoder);

    /** Lists the leaves below in schema order, and tells each its path. */
    abstract void collectLeaves(List<byte[]> parentPath, List<Leaf> leaves);

    /** The number of elements that {@link #writeSchema} writes. */
    abstract int schemaSize();

    abstract void writeSchema(ThriftWriter out);

    final void writeNameTo(ThriftWriter out) {
        out.intField(3, optional ? 1 : 0).binaryField(4, name);
    }

    final void writeFieldIdTo(ThriftWriter out) {
        if (fieldId != NO_FIELD_ID) {
            out.intField(9, fieldId);
        }
    }

    static List<byte[]> extend(List<byte[]> path, byte[] name) {
        List<byte[]> longer = new ArrayList<>(path);
        longer.add(name);
        return longer;
    }
}
