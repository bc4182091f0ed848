package dev.varve.internal.parquet.read.variant;

import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.parquet.read.column.Window;
import dev.varve.internal.variant.Metadata;
import dev.varve.internal.variant.Values;
import dev.varve.variant.VariantType;

/** Hands every value in a window to the sink of its path, a column at a time, without putting variants together. */
final class ColumnWalk {
    private final Window window;

    ColumnWalk(Window window) {
        this.window = window;
    }

    /** @param present how many slots have a value; one with neither of the node's columns is null */
    void walk(NodeColumns columns, int present, PathSink sink) {
        int filled = columns.filled().count();
        int both = columns.typed.count() + columns.remainder.presence().count() - filled;
        VariantNode node = columns.node;
        if (both > 0 && node.type != VariantType.OBJECT) {
            throw Assembler.conflict(node);
        }
        sink.addCount(VariantType.NULL, present - filled);
        int done = 0;
        if (columns.typed.count() > 0) {
            if (columns.scalars != null) {
                done = columns.remainder.presence().count() == 0 ? 0 : remaindersBeforeTyped(columns);
                remainders(columns, 0, done, sink);
                columns.scalars.addTo(sink);
            } else if (node.type == VariantType.OBJECT) {
                checkRemainders(columns);
                fields(node, sink);
            } else if (columns.ranges().elementCount() > 0) {
                walk(columns.element(), columns.ranges().elementCount(), sink.elements());
            }
        }
        remainders(columns, done, columns.remainder.presence().count(), sink);
        if (columns.scalars == null && columns.typed.count() > 0) {
            sink.addCount(node.type, columns.typed.count() - both);
        }
    }

    private static int remaindersBeforeTyped(NodeColumns columns) {
        int count = 0;
        for (int slot = 0; !columns.typed.has(slot); slot++) {
            count += columns.remainder.presence().has(slot) ? 1 : 0;
        }
        return count;
    }

    private void fields(VariantNode node, PathSink sink) {
        VariantNode.Fields fields = node.fields();
        for (int i = 0; i < fields.nodes().length; i++) {
            NodeColumns field = new NodeColumns(window, fields.nodes()[i]);
            int filled = field.filled().count();
            if (filled > 0) {
                walk(field, filled, sink.field(fields.keys()[i].utf8()));
            }
        }
    }

    private static void remainders(NodeColumns columns, int from, int to, PathSink sink) {
        BytesVector metadata = columns.remainder.variants().metadata();
        BytesVector values = columns.remainder.variants().values();
        for (int i = from; i < to; i++) {
            sink.add(metadata.data(), metadata.start(i), values.data(), values.start(i));
        }
    }

    /** Beside a shredded object there can only be an object of other keys. */
    private static void checkRemainders(NodeColumns columns) {
        BytesVector metadata = columns.remainder.variants().metadata();
        BytesVector values = columns.remainder.variants().values();
        int[] slots = columns.remainder.presence().slots();
        for (int rest = 0; rest < slots.length; rest++) {
            if (!columns.typed.has(slots[rest])) {
                continue;
            }
            int object = values.start(rest);
            boolean isValid = Values.isObject(values.data(), object);
            for (int i = 0; isValid && i < Values.size(values.data(), object); i++) {
                int id = Values.fieldId(values.data(), object, i);
                int start = Metadata.keyStart(metadata.data(), metadata.start(rest), id);
                int length = Metadata.keyLength(metadata.data(), metadata.start(rest), id);
                isValid = columns.node.fields().search(metadata.data(), start, length) < 0;
            }
            if (!isValid) {
                throw Assembler.conflict(columns.node);
            }
        }
    }
}
