package dev.varve.internal.parquet.read.variant;

import static java.util.Objects.requireNonNull;

import dev.varve.internal.parquet.read.column.LeafValues;
import dev.varve.internal.parquet.read.column.Window;
import dev.varve.internal.parquet.read.page.ListRanges;
import dev.varve.internal.parquet.read.page.Presence;
import dev.varve.internal.variant.Inline;
import org.jspecify.annotations.Nullable;

/** A node's columns in one window, for putting whole values together. Nodes further in are read when first reached. */
final class NodeColumns {
    final VariantNode node;
    final Remainder remainder;
    final Presence typed;
    final @Nullable TypedScalars scalars;

    /** This field's key in the dictionary of the one {@link BinaryAssembler} that walks these columns, or -1. */
    int keyHandle = -1;

    private final Window window;
    private NodeColumns @Nullable [] children;
    private @Nullable ListRanges ranges;

    /** For each slot, {@link #maskWords} words with a bit for each field that it has. */
    private long[] masks = new long[0];

    private int maskWords;

    NodeColumns(Window window, VariantNode node) {
        this.window = window;
        this.node = node;
        this.remainder = Remainder.of(window, node);
        if (node.isShreddedScalar()) {
            LeafValues leaf = window.values(requireNonNull(node.typed));
            typed = leaf.presence();
            scalars = new TypedScalars(node, leaf.values());
        } else {
            typed = node.typed == null ? Presence.none(remainder.presence().size()) : window.presence(node.typed);
            scalars = null;
        }
    }

    /** The fields in key order. Their masks let a row cost what it holds, however many fields the file shreds. */
    NodeColumns[] fields() {
        if (children == null) {
            VariantNode[] nodes = node.fields().nodes();
            NodeColumns[] fields = new NodeColumns[nodes.length];
            maskWords = Presence.words(nodes.length);
            masks = new long[Math.multiplyExact(maskWords, typed.size())];
            for (int field = 0; field < fields.length; field++) {
                fields[field] = new NodeColumns(window, nodes[field]);
                for (int slot : fields[field].filled().slots()) {
                    masks[slot * maskWords + (field >>> 6)] |= 1L << field;
                }
            }
            children = fields;
        }
        return children;
    }

    /** The first field from {@code from} on that a slot has, or the number of fields. Call {@link #fields} first. */
    @Inline
    int nextField(int slot, int from) {
        long unseen = -1L << from;
        for (int word = from >>> 6; word < maskWords; word++, unseen = -1L) {
            long bits = masks[slot * maskWords + word] & unseen;
            if (bits != 0) {
                return word * Long.SIZE + Long.numberOfTrailingZeros(bits);
            }
        }
        return requireNonNull(children).length;
    }

    Presence filled() {
        return typed.or(remainder.presence());
    }

    NodeColumns element() {
        if (children == null) {
            children = new NodeColumns[] {new NodeColumns(window, node.element())};
        }
        return children[0];
    }

    ListRanges ranges() {
        if (ranges == null) {
            ranges = window.ranges(node.list());
        }
        return ranges;
    }
}
