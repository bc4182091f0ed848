package dev.varve.internal.parquet.read.variant;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.parquet.read.column.Item;
import dev.varve.variant.VariantPath;
import java.time.ZoneId;

/**
 * A path and type that queries ask of a node, with what follows from them. A query asks the same for every batch, and
 * working this out each time would cost as much as counting the batch's rows.
 *
 * @param isScalar whether the answer can be an {@link Extraction}
 */
record PathRequest(VariantPath path, DataType type, ZoneId zone, Item item, boolean isScalar) {
    private static final int MOST_REMEMBERED = 16;

    @SuppressWarnings("ReferenceEquality") // One expression passes the very same objects each time.
    static PathRequest of(VariantNode node, VariantPath path, DataType type, ZoneId zone) {
        PathRequest[] recent = node.recentRequests;
        for (PathRequest request : recent) {
            if (request.path == path && request.type == type && request.zone == zone) {
                return request;
            }
        }
        PathRequest[] newer = new PathRequest[Math.min(recent.length + 1, MOST_REMEMBERED)];
        System.arraycopy(recent, 0, newer, 1, newer.length - 1);
        newer[0] = new PathRequest(
                path,
                type,
                zone,
                new Item(Item.Kind.EXTRACTION, node.group, path, type, zone),
                type != Primitive.VARIANT && !type.isNested() && !Location.endsAtContainer(node, path));
        node.recentRequests = newer;
        return newer[0];
    }
}
