package dev.varve.internal.delta.log;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.DecimalType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.IntervalType;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantBuilder;
import dev.varve.variant.VariantType;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/**
 * A field of a Delta schema, with what a {@link DataType} does not hold.
 *
 * @param children a struct's fields, an array's {@code element}, or a map's {@code key} and {@code value}
 */
public record DeltaField(
        String name,
        DataType type,
        boolean nullable,
        @Nullable Variant metadata,
        List<DeltaField> children) {

    private static final String PHYSICAL_NAME = "delta.columnMapping.physicalName";
    private static final String FIELD_ID = "delta.columnMapping.id";

    public static DeltaField of(Field field) {
        DataType type = field.type();
        List<Field> parts = switch (type) {
            case StructType struct -> struct.fields();
            case ArrayType(DataType element) -> List.of(new Field("element", element));
            case MapType(DataType key, DataType value) -> List.of(new Field("key", key), new Field("value", value));
            default -> List.of();
        };
        List<DeltaField> children = new ArrayList<>();
        for (Field part : parts) {
            children.add(of(part));
        }
        return new DeltaField(field.name(), type, field.nullable(), null, children);
    }

    /** The root of a schema. */
    public static DeltaField root(List<DeltaField> columns) {
        return new DeltaField("", structOf(columns), true, null, columns);
    }

    public static DeltaField parseSchema(String json) {
        return parse("", Variant.parseJson(json), true, null);
    }

    private static DeltaField parse(String name, Variant type, boolean nullable, @Nullable Variant metadata) {
        if (type.type() == VariantType.STRING) {
            return new DeltaField(name, parseScalar(type.getString()), nullable, metadata, List.of());
        }
        List<DeltaField> children = new ArrayList<>();
        String kind = Json.required(type, "type").getString();
        DataType parsed = switch (kind) {
            case "array" -> {
                children.add(parseChild("element", type, Json.flag(type, "containsNull", true)));
                yield new ArrayType(children.get(0).type);
            }
            case "map" -> {
                children.add(parseChild("key", type, true));
                children.add(parseChild("value", type, Json.flag(type, "valueContainsNull", true)));
                yield new MapType(children.get(0).type, children.get(1).type);
            }
            case "struct" -> {
                for (Variant field : Json.required(type, "fields").values()) {
                    children.add(parse(
                            Json.required(field, "name").getString(),
                            Json.required(field, "type"),
                            Json.flag(field, "nullable", true),
                            Json.optional(field, "metadata")));
                }
                yield structOf(children);
            }
            default -> throw unsupportedType(kind);
        };
        return new DeltaField(name, parsed, nullable, metadata, children);
    }

    private static DeltaField parseChild(String name, Variant parent, boolean nullable) {
        return parse(name, Json.required(parent, name + "Type"), nullable, null);
    }

    private static DataType parseScalar(String name) {
        if (name.startsWith("decimal(") && name.endsWith(")")) {
            int comma = name.indexOf(',');
            return new DecimalType(
                    Integer.parseInt(name.substring("decimal(".length(), comma).strip()),
                    Integer.parseInt(
                            name.substring(comma + 1, name.length() - 1).strip()));
        }
        for (Primitive primitive : Primitive.values()) {
            if (nameOf(primitive).equals(name)) {
                return primitive;
            }
        }
        throw unsupportedType(name);
    }

    private static String nameOf(Primitive type) {
        return switch (type) {
            case TINYINT -> "byte";
            case SMALLINT -> "short";
            case INT -> "integer";
            case BIGINT -> "long";
            default -> type.name().toLowerCase(Locale.ROOT);
        };
    }

    private static StructType structOf(List<DeltaField> children) {
        List<Field> fields = new ArrayList<>();
        for (DeltaField child : children) {
            fields.add(new Field(child.name, child.type, child.nullable));
        }
        return new StructType(fields);
    }

    private static VarveException unsupportedType(String name) {
        return new VarveException(
                "DELTA_UNSUPPORTED_DATA_TYPES", "Varve cannot use the type " + name + " in a Delta table.");
    }

    /** The type as Delta, and Spark, write it. */
    public String schemaJson() {
        VariantBuilder out = new VariantBuilder();
        writeType(out);
        return out.build().toJson();
    }

    private void writeType(VariantBuilder out) {
        switch (type) {
            case Primitive primitive -> out.appendString(nameOf(primitive));
            case DecimalType decimal ->
                out.appendString("decimal(" + decimal.precision() + "," + decimal.scale() + ")");
            case StructType _ -> {
                out.beginObject()
                        .key("type")
                        .appendString("struct")
                        .key("fields")
                        .beginArray();
                for (DeltaField child : children) {
                    child.writeField(out);
                }
                out.endArray().endObject();
            }
            case ArrayType _, MapType _ -> {
                boolean isMap = type instanceof MapType;
                out.beginObject().key("type").appendString(isMap ? "map" : "array");
                for (DeltaField child : children) {
                    child.writeType(out.key(child.name + "Type"));
                }
                out.key(isMap ? "valueContainsNull" : "containsNull");
                out.appendBoolean(children.getLast().nullable).endObject();
            }
            case IntervalType _ -> throw unsupportedType(type.sql());
        }
    }

    private void writeField(VariantBuilder out) {
        out.beginObject().key("name").appendString(name).key("nullable").appendBoolean(nullable);
        writeType(out.key("type"));
        if (metadata == null) {
            out.key("metadata").beginObject().endObject();
        } else {
            out.key("metadata").append(metadata);
        }
        out.endObject();
    }

    public String physicalName() {
        String physical = Json.string(metadata, PHYSICAL_NAME);
        return physical == null ? name : physical;
    }

    public int fieldId() {
        return (int) Json.number(metadata, FIELD_ID, SchemaNode.NO_FIELD_ID);
    }

    /** A new field as a table that maps columns holds it: each struct field gets the next id and a unique name. */
    public DeltaField mapped(AtomicInteger lastId) {
        VariantBuilder ids = new VariantBuilder().beginObject();
        ids.key(FIELD_ID).appendLong(lastId.incrementAndGet());
        ids.key(PHYSICAL_NAME).appendString("col-" + FileNames.uniqueId());
        return new DeltaField(name, type, nullable, ids.endObject().build(), mappedChildren(lastId));
    }

    private List<DeltaField> mappedChildren(AtomicInteger lastId) {
        List<DeltaField> mapped = new ArrayList<>();
        for (DeltaField child : children) {
            mapped.add(
                    type instanceof StructType
                            ? child.mapped(lastId)
                            : new DeltaField(
                                    child.name, child.type, child.nullable, null, child.mappedChildren(lastId)));
        }
        return mapped;
    }

    /** Whether this field or one inside it has a metadata key that starts so. */
    public boolean hasMetadata(String keyPrefix) {
        for (String key : metadata == null ? List.<String>of() : metadata.keys()) {
            if (key.startsWith(keyPrefix)) {
                return true;
            }
        }
        for (DeltaField child : children) {
            if (child.hasMetadata(keyPrefix)) {
                return true;
            }
        }
        return false;
    }

    public @Nullable String comment() {
        return Json.string(metadata, "comment");
    }

    public DeltaField withComment(@Nullable String comment) {
        if (comment == null) {
            return this;
        }
        VariantBuilder entries = new VariantBuilder().allowDuplicateKeys(true).beginObject();
        for (String key : metadata == null ? List.<String>of() : metadata.keys()) {
            entries.key(key).append(Json.required(requireNonNull(metadata), key));
        }
        return new DeltaField(
                name,
                type,
                nullable,
                entries.key("comment").appendString(comment).endObject().build(),
                children);
    }

    /** This field with more at the end of the struct that a path of children leads to. */
    public DeltaField adding(List<String> path, List<DeltaField> added) {
        StructType known = structOf(children);
        List<DeltaField> more = new ArrayList<>(children);
        int step = path.isEmpty() ? -1 : known.indexOf(path.getFirst());
        if (step >= 0) {
            more.set(step, children.get(step).adding(path.subList(1, path.size()), added));
        } else if (!path.isEmpty() || !(type instanceof StructType)) {
            throw new VarveException(
                    "FIELD_NOT_FOUND",
                    "`" + (path.isEmpty() ? name : path.getFirst()) + "` is no struct of the table.");
        } else {
            for (DeltaField field : added) {
                if (known.indexOf(field.name) >= 0) {
                    throw new VarveException(
                            "FIELD_ALREADY_EXISTS",
                            "There is already a column " + field.name + ". Choose another name.");
                }
                more.add(field);
            }
        }
        DataType wider = type instanceof StructType
                ? structOf(more)
                : type instanceof ArrayType
                        ? new ArrayType(more.get(0).type)
                        : new MapType(more.get(0).type, more.get(1).type);
        return new DeltaField(name, wider, nullable, metadata, more);
    }
}
