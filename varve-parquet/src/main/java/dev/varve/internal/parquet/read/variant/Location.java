package dev.varve.internal.parquet.read.variant;

import dev.varve.internal.parquet.read.column.Window;
import dev.varve.internal.parquet.read.page.ListRanges;
import dev.varve.variant.VariantPath;
import org.jspecify.annotations.Nullable;

/**
 * How far a path can be followed through shredded columns.
 *
 * @param slots for each row, its slot in the node, or -1 if it has none; null if row and slot are the same
 * @param rest the steps that remain, to be looked up in the node's binary values
 */
record Location(VariantNode node, int @Nullable [] slots, VariantPath rest) {
    static Location of(Window window, VariantNode start, int @Nullable [] startSlots, VariantPath path) {
        VariantNode node = start;
        int[] slots = startSlots;
        int followed = 0;
        for (; followed < path.size(); followed++) {
            VariantNode child = node.child(path.step(followed));
            if (child == null) {
                break;
            }
            if (path.step(followed) instanceof VariantPath.Index step) {
                slots = elements(window.ranges(node.list()), slots, step.index());
            }
            node = child;
        }
        return new Location(node, slots, path.subpath(followed, path.size()));
    }

    private static int[] elements(ListRanges ranges, int @Nullable [] lists, int index) {
        int[] elements = new int[lists == null ? ranges.starts().length : lists.length];
        for (int i = 0; i < elements.length; i++) {
            int list = lists == null ? i : lists[i];
            // All ones past the end of a list, without a branch to mispredict.
            elements[i] = list < 0 ? -1 : (ranges.starts()[list] + index) | (ranges.lengths()[list] - 1 - index) >> 31;
        }
        return elements;
    }

    /** Whether a path ends at a shredded object or array. */
    static boolean endsAtContainer(VariantNode start, VariantPath path) {
        VariantNode node = start;
        for (int i = 0; i < path.size() && node != null; i++) {
            node = node.child(path.step(i));
        }
        return node != null && node.type.isContainer();
    }
}
