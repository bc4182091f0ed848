package dev.varve.internal.variant;

import java.util.Arrays;

/** Numbers distinct byte strings from zero, in order of first appearance, and keeps a copy of each. */
public final class BytesInterner {
    private final ByteBuilder data = new ByteBuilder();
    private int[] starts = new int[9];
    /** Open addressing: an entry's hash in the high half and its id plus one in the low half; zero is free. */
    private long[] table = new long[16];

    private int size;

    /** The id of these bytes; a new one equals the previous {@link #size}. */
    public int intern(byte[] bytes, int offset, int length) {
        int hash = Bytes.hash(bytes, offset, length);
        int slot = slotOf(hash, bytes, offset, length);
        return table[slot] != 0 ? (int) table[slot] - 1 : add(slot, hash, bytes, offset, length);
    }

    /** The id of these bytes, or -1. */
    public int find(byte[] bytes, int offset, int length) {
        return (int) table[slotOf(Bytes.hash(bytes, offset, length), bytes, offset, length)] - 1;
    }

    @Inline
    private int slotOf(int hash, byte[] bytes, int offset, int length) {
        int mask = table.length - 1;
        for (int slot = hash & mask; ; slot = (slot + 1) & mask) {
            long entry = table[slot];
            int id = (int) entry - 1;
            if (entry == 0
                    || ((int) (entry >>> 32) == hash
                            && length(id) == length
                            && Bytes.equal(data.array(), starts[id], bytes, offset, length))) {
                return slot;
            }
        }
    }

    private int add(int slot, int hash, byte[] bytes, int offset, int length) {
        data.append(bytes, offset, length);
        size++;
        starts[size] = data.length();
        table[slot] = (long) hash << 32 | size;
        if (size * 2 == table.length) {
            rehash(table.length * 2);
        }
        return size - 1;
    }

    private void rehash(int capacity) {
        long[] old = table;
        table = new long[capacity];
        starts = Arrays.copyOf(starts, capacity / 2 + 1);
        for (long entry : old) {
            if (entry != 0 && (int) entry <= size) {
                int slot = (int) (entry >>> 32) & (capacity - 1);
                while (table[slot] != 0) {
                    slot = (slot + 1) & (capacity - 1);
                }
                table[slot] = entry;
            }
        }
    }

    /** Forgets all but the first {@code newSize} entries. */
    public void truncate(int newSize) {
        size = newSize;
        data.setLength(starts[size]);
        rehash(Math.max(16, Integer.highestOneBit(size) * 4));
    }

    /** Forgets all entries. The table stays, unless it is far larger than they needed. */
    public void clear() {
        if (table.length > 64 * Math.max(size, 16)) {
            truncate(0);
        } else if (size > 0) {
            size = 0;
            data.clear();
            Arrays.fill(table, 0);
        }
    }

    public int size() {
        return size;
    }

    /** The array in which the entries lie end to end. */
    public byte[] array() {
        return data.array();
    }

    public int start(int id) {
        return starts[id];
    }

    public int length(int id) {
        return starts[id + 1] - starts[id];
    }

    public int totalLength() {
        return data.length();
    }
}
