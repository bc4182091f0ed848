package dev.varve.internal.parquet.chunk;

import dev.varve.internal.parquet.encode.ThriftWriter;
import java.util.Arrays;
import java.util.List;

/** A LIST or MAP: a group that holds one repeated group, which holds the element, or the key and the value. */
public final class Repeated extends Node {
    private static final int REPEATED = 2;

    private final Group entry;
    private final boolean isMap;
    /** For each present list, the number of elements up to its end. */
    private int[] ends = new int[0];

    private int elementCount;

    private Repeated(String name, boolean optional, Group entry, boolean isMap) {
        super(name, optional);
        this.entry = entry;
        this.isMap = isMap;
    }

    public static Repeated list(String name, boolean optional, Node element) {
        return new Repeated(name, optional, Group.of("list", false, List.of(element)), false);
    }

    public static Repeated map(String name, boolean optional, Node key, Node value) {
        return new Repeated(name, optional, Group.of("key_value", false, List.of(key, value)), true);
    }

    /** The slot of the next element. */
    public int nextElement() {
        return elementCount++;
    }

    /** Records a list at a slot, made of the elements since the last list. */
    public void endList(int slot) {
        mark(slot);
        if (ends.length < slots.length) {
            ends = Arrays.copyOf(ends, slots.length);
        }
        ends[presentCount - 1] = elementCount;
    }

    @Override
    void endStripe(Levels parent, int rows, PageEncoder encoder) {
        entry.endStripe(parent.repeatedChild(optional, slots, ends, presentCount), rows, encoder);
        presentCount = 0;
        elementCount = 0;
    }

    @Override
    void collectLeaves(List<byte[]> parentPath, List<Leaf> leaves) {
        entry.collectLeaves(extend(parentPath, name), leaves);
    }

    @Override
    int schemaSize() {
        return 1 + entry.schemaSize();
    }

    @Override
    void writeSchema(ThriftWriter out) {
        writeNameTo(out.begin());
        writeFieldIdTo(out.intField(5, 1).intField(6, isMap ? 1 : 3));
        out.begin(10).begin(isMap ? 2 : 3).end().end().end();
        out.begin().intField(3, REPEATED).binaryField(4, entry.name);
        out.intField(5, entry.children().size()).end();
        for (Node child : entry.children()) {
            child.writeSchema(out);
        }
    }
}
