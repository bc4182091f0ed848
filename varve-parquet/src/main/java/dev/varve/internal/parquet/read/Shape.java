package dev.varve.internal.parquet.read;

import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.parquet.read.format.Annotation;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.page.LeafTypes;
import dev.varve.internal.parquet.read.variant.VariantNode;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a schema node is, under the format's rules for lists and maps and their older spellings.
 *
 * @param repeated the node with a slot for each element, for a list or map
 * @param children a list's element, a map's key and value, or a struct's fields
 */
record Shape(Kind kind, SchemaNode node, @Nullable SchemaNode repeated, List<SchemaNode> children) {
    enum Kind {
        LEAF,
        STRUCT,
        LIST,
        MAP
    }

    /** A repeated field that no list encloses is itself a list of required elements. */
    static Shape ofField(SchemaNode node) {
        return node.isRepeated() ? new Shape(Kind.LIST, node, node, List.of(node)) : ofValue(node);
    }

    private static Shape ofValue(SchemaNode node) {
        Annotation.Kind annotation = node.annotation().kind();
        SchemaNode repeated = node.children().size() == 1 ? node.children().getFirst() : null;
        if (repeated == null
                || !repeated.isRepeated()
                || (annotation != Annotation.Kind.LIST && annotation != Annotation.Kind.MAP)) {
            return new Shape(node.isLeaf() ? Kind.LEAF : Kind.STRUCT, node, null, node.children());
        }
        List<SchemaNode> inner = repeated.children();
        if (annotation == Annotation.Kind.MAP && inner.size() == 2) {
            return new Shape(Kind.MAP, node, repeated, inner);
        }
        boolean wrapsElement = inner.size() == 1
                && !inner.get(0).isRepeated()
                && !repeated.name().equals("array")
                && !repeated.name().equals(node.name() + "_tuple");
        return new Shape(Kind.LIST, node, repeated, wrapsElement ? inner : List.of(repeated));
    }

    Shape child(int position) {
        return kind == Kind.LIST ? ofValue(children.get(position)) : ofField(children.get(position));
    }

    /** Whether this is a bare repeated field, which is empty where another list would be null. */
    @SuppressWarnings("ReferenceEquality")
    boolean isBareList() {
        return repeated == node;
    }

    DataType type() {
        return switch (kind) {
            case LEAF -> LeafTypes.typeOf(node);
            case LIST -> new ArrayType(child(0).type());
            case MAP -> new MapType(child(0).type(), child(1).type());
            case STRUCT -> VariantNode.isVariant(node) ? Primitive.VARIANT : structOf(node);
        };
    }

    static StructType structOf(SchemaNode group) {
        List<Field> fields = new ArrayList<>();
        for (SchemaNode child : group.children()) {
            fields.add(new Field(child.name(), ofField(child).type()));
        }
        return new StructType(fields);
    }
}
