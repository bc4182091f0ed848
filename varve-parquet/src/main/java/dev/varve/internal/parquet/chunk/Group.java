package dev.varve.internal.parquet.chunk;

import dev.varve.internal.parquet.encode.ThriftWriter;
import java.util.List;

/** A node with named children: a struct, a variant, or a part of a shredded one. */
public final class Group extends Node {
    private static final int VARIANT_LOGICAL_TYPE = 16;

    private final List<Node> children;
    private final boolean isVariant;

    private Group(String name, boolean optional, List<Node> children, boolean isVariant) {
        super(name, optional);
        this.children = children;
        this.isVariant = isVariant;
    }

    /** A required group need not be marked. */
    public static Group of(String name, boolean optional, List<Node> children) {
        return new Group(name, optional, children, false);
    }

    public static Group variant(String name, boolean optional, List<Node> children) {
        return new Group(name, optional, children, true);
    }

    List<Node> children() {
        return children;
    }

    @Override
    void endStripe(Levels parent, int rows, PageEncoder encoder) {
        Levels own = optional ? parent.optionalChild(presentCount) : parent;
        int raised = optional ? presentCount : 0;
        parent.adjust(slots, raised, 1);
        for (Node child : children) {
            child.endStripe(own, rows, encoder);
        }
        parent.adjust(slots, raised, -1);
        presentCount = 0;
    }

    @Override
    void collectLeaves(List<byte[]> parentPath, List<Leaf> leaves) {
        List<byte[]> path = extend(parentPath, name);
        for (Node child : children) {
            child.collectLeaves(path, leaves);
        }
    }

    @Override
    int schemaSize() {
        int size = 1;
        for (Node child : children) {
            size += child.schemaSize();
        }
        return size;
    }

    @Override
    void writeSchema(ThriftWriter out) {
        writeNameTo(out.begin());
        writeFieldIdTo(out.intField(5, children.size()));
        if (isVariant) {
            out.begin(10).begin(VARIANT_LOGICAL_TYPE).byteField(1, 1).end().end();
        }
        out.end();
        for (Node child : children) {
            child.writeSchema(out);
        }
    }
}
