package dev.varve.internal.parquet.read.variant;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.build.VariantVectorBuilder;
import dev.varve.internal.columnar.build.VectorBuilder;
import dev.varve.internal.columnar.cast.CastOptions;
import dev.varve.internal.columnar.cast.FromVariant;
import dev.varve.internal.columnar.type.ArrayType;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.Field;
import dev.varve.internal.columnar.type.MapType;
import dev.varve.internal.columnar.type.Primitive;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.vector.ArrayVector;
import dev.varve.internal.columnar.vector.BinaryVariantVector;
import dev.varve.internal.columnar.vector.BytesVector;
import dev.varve.internal.columnar.vector.LongVector;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.StructVector;
import dev.varve.internal.columnar.vector.VariantVector;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.parquet.read.column.Window;
import dev.varve.internal.parquet.read.format.SchemaNode;
import dev.varve.internal.parquet.read.page.Gather;
import dev.varve.internal.parquet.read.page.ListRanges;
import dev.varve.internal.parquet.read.page.Presence;
import dev.varve.internal.variant.ByteBuilder;
import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import java.time.ZoneId;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Variants that are still in their file. Nothing is read until an operation asks, and then only the leaves that it
 * needs. A shredded part of these variants is another such vector, on a node further in.
 */
public final class ShreddedVariantVector extends VariantVector {
    private final Window window;
    private final VariantNode node;

    /** Each row's slot in the node, or -1 for NULL; null if the rows are all the slots. */
    private final int @Nullable [] slots;

    /** Whether any slot may be -1. */
    private final boolean hasGaps;

    private @Nullable Presence present;
    private @Nullable BinaryVariantVector binary;

    /** Every slot of a node. */
    public ShreddedVariantVector(Window window, VariantNode node) {
        this(window, node, null, false);
    }

    private ShreddedVariantVector(Window window, VariantNode node, int @Nullable [] slots, boolean hasGaps) {
        super(slots == null ? window.slotCount(node.group) : slots.length);
        this.window = window;
        this.node = node;
        this.slots = slots;
        this.hasGaps = hasGaps;
    }

    private int slot(int row) {
        return slots == null ? row : slots[row];
    }

    @Override
    public ShreddedVariantVector take(int[] rows) {
        return new ShreddedVariantVector(window, node, slots == null ? rows : Rows.take(slots, rows), hasGaps);
    }

    private Presence present() {
        if (present == null) {
            present = switch (node.role) {
                case ROOT -> window.presence(node.group);
                case ELEMENT -> Presence.all(window.slotCount(node.group));
                case FIELD -> presenceOf(node.typed).or(presenceOf(node.value));
            };
        }
        return present;
    }

    private Presence presenceOf(@Nullable SchemaNode column) {
        return column == null ? Presence.none(window.slotCount(node.group)) : window.presence(column);
    }

    @Override
    public boolean isNull(int row) {
        int slot = slot(row);
        return slot < 0 || !present().has(slot);
    }

    @Override
    public boolean @Nullable [] nulls() {
        return slots == null || (!hasGaps && present().isFull()) ? present().nulls() : nullsOfRows();
    }

    @Override
    public VariantVector masked(boolean[] nulls) {
        if (binary != null) {
            return binary.masked(nulls);
        }
        int[] kept = new int[size()];
        for (int row = 0; row < kept.length; row++) {
            kept[row] = nulls[row] ? -1 : slot(row);
        }
        return new ShreddedVariantVector(window, node, kept, true);
    }

    @Override
    public Vector extract(VariantPath path, DataType type, CastOptions options) {
        Extraction extracted;
        VariantVector part;
        try {
            boolean scalar = type != Primitive.VARIANT && !type.isNested() && !Location.endsAtContainer(node, path);
            extracted = scalar ? extractScalars(path, type, options.zone()) : null;
            if (extracted != null && (extracted.failed() == null || !options.failOnError())) {
                return extracted.values();
            }
            part = at(path, options);
        } catch (RuntimeException e) {
            throw explain(e);
        }
        if (type == Primitive.VARIANT) {
            return part;
        }
        if (type == Primitive.STRING
                && part instanceof ShreddedVariantVector shredded
                && shredded.node.type.isContainer()) {
            return shredded.asText(options);
        }
        Vector nested = part instanceof ShreddedVariantVector shredded && type.isNested()
                ? shredded.castByParts(type, options)
                : null;
        // Values of another shape, and the wording of cast errors, come from the reference.
        return nested != null ? nested : FromVariant.cast(part.binary(), type, options, path);
    }

    /** The cast to STRING, which for a shredded object or array is its JSON. */
    private Vector asText(CastOptions options) {
        boolean[] isOther = new boolean[size()];
        boolean anyValue = false;
        try {
            Presence typed = presenceOf(node.typed);
            for (int row = 0; row < isOther.length; row++) {
                isOther[row] = slot(row) < 0 || !typed.has(slot(row));
                anyValue |= isOther[row] && !isNull(row);
            }
        } catch (RuntimeException e) {
            throw explain(e);
        }
        if (!anyValue) {
            return toJson(options.zone());
        }
        int[] containers = Rows.where(isOther, size(), false);
        int[] others = Rows.where(isOther, size(), true);
        Vector both = VectorBuilder.concatenate(
                Primitive.STRING,
                List.of(
                        take(containers).toJson(options.zone()),
                        FromVariant.cast(take(others).binary(), Primitive.STRING, options, VariantPath.ROOT)));
        return both.take(Rows.invert(
                IntStream.concat(IntStream.of(containers), IntStream.of(others)).toArray()));
    }

    /** An array, map or struct, of which each part is cast from its own columns; null if some value does not suit that. */
    private @Nullable Vector castByParts(DataType type, CastOptions options) {
        try {
            VariantType shape = type instanceof ArrayType ? VariantType.ARRAY : VariantType.OBJECT;
            boolean[] nulls = node.type == shape ? untypedNulls() : null;
            if (nulls == null) {
                return null;
            }
            if (type instanceof ArrayType array) {
                ArrayVector lists = elements().withNulls(nulls).compact();
                return lists.withElements(
                        lists.elements().asVariants().extract(VariantPath.ROOT, array.element(), options));
            }
            if (type instanceof MapType map) {
                ArrayVector maps = fields().withNulls(nulls);
                StructVector entries = maps.elements().asStructs();
                return maps.withElements(StructVector.of(
                        entries.field(0),
                        entries.field(1).asVariants().extract(VariantPath.ROOT, map.value(), options)));
            }
            List<Field> fields = ((StructType) type).fields();
            Vector[] values = new Vector[fields.size()];
            Arrays.setAll(
                    values,
                    i -> extract(
                            VariantPath.ROOT.key(fields.get(i).name()),
                            fields.get(i).type(),
                            options));
            return new StructVector(size(), values, nulls);
        } catch (VarveException failure) {
            if (failure.condition().equals("INVALID_VARIANT_CAST")) {
                return null;
            }
            throw failure;
        } catch (RuntimeException e) {
            throw explain(e);
        }
    }

    /** Which rows have no typed value, or null if one of those holds something other than the variant null. */
    private boolean @Nullable [] untypedNulls() {
        Presence typed = presenceOf(node.typed);
        Remainder remainder = Remainder.of(window, node);
        boolean[] nulls = new boolean[size()];
        for (int row = 0; row < nulls.length; row++) {
            int slot = slot(row);
            nulls[row] = slot < 0 || !typed.has(slot);
            if (slot >= 0
                    && remainder.presence().has(slot)
                    && (nulls[row] ? !remainder.holdsNull(slot) : node.type == VariantType.ARRAY)) {
                return null;
            }
        }
        return nulls;
    }

    private Extraction extractScalars(VariantPath path, DataType type, ZoneId zone) {
        Extraction all = Extraction.of(window, node, path, type, zone);
        if (slots == null) {
            return all;
        }
        return hasGaps || all.failed() != null
                ? all.take(slots, type)
                : new Extraction(all.values().take(slots), null);
    }

    /** The variants at a path, still unread if the path is shredded. */
    private VariantVector at(VariantPath path, CastOptions options) {
        if (path.isRoot()) {
            return this;
        }
        Extraction.report(window, node, path);
        Location location = Location.of(window, node, slots, path);
        boolean gaps = hasGaps || location.node().group.repetitionLevel() > node.group.repetitionLevel();
        ShreddedVariantVector shredded = new ShreddedVariantVector(window, location.node(), location.slots(), gaps);
        return location.rest().isRoot()
                ? shredded
                : shredded.remainders()
                        .extract(location.rest(), Primitive.VARIANT, options)
                        .asVariants();
    }

    /** Each row's binary value at this node, or NULL if it has none. */
    private BinaryVariantVector remainders() {
        Remainder remainder = Remainder.of(window, node);
        Presence presence = remainder.presence();
        if (slots == null && presence.isFull()) {
            return remainder.variants();
        }
        int[] positions = new int[size()];
        for (int row = 0; row < positions.length; row++) {
            int slot = slot(row);
            positions[row] = slot >= 0 && presence.has(slot) ? presence.rank(slot) : -1;
        }
        return Gather.take(remainder.variants(), positions, Primitive.VARIANT)
                .asVariants()
                .binary();
    }

    @Override
    public BinaryVariantVector binary() {
        if (binary == null) {
            try {
                binary = assemble();
            } catch (RuntimeException e) {
                throw explain(e);
            }
        }
        return binary;
    }

    private BinaryVariantVector assemble() {
        NodeColumns columns = new NodeColumns(window, node);
        if (columns.typed.count() == 0
                && columns.remainder.presence().count() == present().count()) {
            return remainders();
        }
        VariantVectorBuilder variants = new VariantVectorBuilder(size());
        BinaryAssembler assembler = new BinaryAssembler();
        for (int row = 0; row < size(); row++) {
            if (isNull(row)) {
                variants.appendNull();
            } else {
                assembler.append(columns, slot(row), variants);
            }
        }
        return variants.build();
    }

    /** Hands over all values by path. Returns false, having done nothing, if only some of the window's rows are here. */
    public boolean addTo(PathSink sink) {
        if (slots != null) {
            return false;
        }
        try {
            new ColumnWalk(window).walk(new NodeColumns(window, node), present().count(), sink);
            return true;
        } catch (RuntimeException e) {
            throw explain(e);
        }
    }

    @Override
    public LongVector areVariantNull() {
        long[] results = new long[size()];
        try {
            Presence typed = presenceOf(node.typed);
            Remainder remainder = Remainder.of(window, node);
            for (int row = 0; row < results.length; row++) {
                int slot = slot(row);
                if (!isNull(row)
                        && !typed.has(slot)
                        && (!remainder.presence().has(slot) || remainder.holdsNull(slot))) {
                    results[row] = 1;
                }
            }
        } catch (RuntimeException e) {
            throw explain(e);
        }
        return LongVector.of(results);
    }

    /** Those in the typed column, unless it is of decimals, whose schema depends on their digits. */
    @Override
    public boolean @Nullable [] alikeScalars() {
        if (!node.isShreddedScalar() || node.type == VariantType.DECIMAL) {
            return null;
        }
        boolean[] alike = new boolean[size()];
        try {
            Presence typed = presenceOf(node.typed);
            Presence untyped = presenceOf(node.value);
            for (int row = 0; row < alike.length; row++) {
                int slot = slot(row);
                alike[row] = slot >= 0 && typed.has(slot) && !untyped.has(slot);
            }
        } catch (RuntimeException e) {
            throw explain(e);
        }
        return alike;
    }

    @Override
    public BytesVector toJson(ZoneId zone) {
        int size = size();
        int[] starts = new int[size];
        int[] lengths = new int[size];
        ByteBuilder out = new ByteBuilder((int) Math.min((long) size * node.jsonBytesPerRow, 1 << 24));
        try {
            NodeColumns columns = new NodeColumns(window, node);
            JsonAssembler assembler = new JsonAssembler(out, zone);
            for (int row = 0; row < size; row++) {
                if (!isNull(row)) {
                    starts[row] = out.length();
                    assembler.walk(columns, slot(row));
                    lengths[row] = out.length() - starts[row];
                }
            }
        } catch (RuntimeException e) {
            throw explain(e);
        }
        node.jsonBytesPerRow = (out.length() + out.length() / 16) / Math.max(1, size) + 1;
        return new BytesVector(size, out.array(), starts, lengths, nulls());
    }

    /** A shredded array explodes from its levels, and its elements stay in the file. */
    @Override
    public ArrayVector entries() {
        try {
            if (node.type == VariantType.OBJECT) {
                return fields();
            } else if (node.type != VariantType.ARRAY
                    || Remainder.of(window, node).hasContainers()) {
                return super.entries();
            }
            ArrayVector lists = elements();
            return lists.withElements(StructVector.of(
                    VectorBuilder.nulls(Primitive.STRING, lists.elements().size()), lists.elements()));
        } catch (RuntimeException e) {
            throw explain(e);
        }
    }

    /** Each row's shredded array, which is empty if it has none. */
    private ArrayVector elements() {
        ListRanges ranges = window.ranges(node.list());
        Vector elements = new ShreddedVariantVector(window, node.element());
        if (slots == null) {
            return new ArrayVector(size(), ranges.starts(), ranges.lengths(), elements, null);
        }
        int[] starts = new int[size()];
        int[] lengths = new int[size()];
        for (int row = 0; row < starts.length; row++) {
            if (slots[row] >= 0) {
                starts[row] = ranges.starts()[slots[row]];
                lengths[row] = ranges.lengths()[slots[row]];
            }
        }
        return new ArrayVector(size(), starts, lengths, elements, null);
    }

    /** The values stay in the file. */
    private ArrayVector fields() {
        NodeColumns columns = new NodeColumns(window, node);
        FieldLister lister = new FieldLister(window, columns, 8 * size());
        int[] starts = new int[size()];
        int[] lengths = new int[size()];
        for (int row = 0; row < starts.length; row++) {
            starts[row] = lister.size();
            if (!isNull(row) && columns.typed.has(slot(row))) {
                lister.list(slot(row));
            } else if (!isNull(row) && columns.remainder.holdsContainer(slot(row))) {
                return super.entries();
            }
            lengths[row] = lister.size() - starts[row];
        }
        return new ArrayVector(size(), starts, lengths, lister.entries(), null);
    }

    private RuntimeException explain(RuntimeException failure) {
        return window.reader().file().explain(failure);
    }

    @Override
    public long retainedBytes() {
        return (long) Integer.BYTES * size() + (binary == null ? 0 : binary.retainedBytes());
    }
}
