package dev.varve.internal.variant;

import dev.varve.error.VarveException;
import dev.varve.variant.Variant;
import dev.varve.variant.VariantPath;

/**
 * Makes changed copies of variants, as Spark's {@code variant_set} and its relatives do. Reusable, and not thread-safe.
 * The variants must be valid, as all are that have entered the engine. Each result is in a writer that the next edit reuses.
 *
 * <p>A step that meets the wrong kind of value is VARIANT_PATH_TYPE_MISMATCH, except in {@link #delete}. The root path
 * is INVALID_VARIANT_PATH, except in {@link #arrayAppend}.
 */
public final class VariantEditor {
    /** A null element and its offset take at least this much in a long array. */
    private static final int BYTES_PER_PADDING = 5;

    private enum Edit {
        SET,
        REPLACE,
        INSERT,
        APPEND,
        DELETE;

        boolean createsPath() {
            return this == SET || this == INSERT;
        }
    }

    private final VariantWriter writer = new VariantWriter();
    private final VariantCopier copier = new VariantCopier(writer);
    private final VariantCopier operandCopier = new VariantCopier(writer);
    private Variant source = Variant.NULL;

    private Edit edit = Edit.SET;
    private VariantPath path = VariantPath.ROOT;
    private Variant operand = Variant.NULL;

    /** Parses the path of an edit; one that is not valid is INVALID_VARIANT_PATH. */
    public static VariantPath parsePath(String text) {
        try {
            return VariantPath.parse(text);
        } catch (VarveException e) {
            throw new VarveException("INVALID_VARIANT_PATH", e.detail());
        }
    }

    /** Replaces the value at a path. With {@code createIfMissing}, adds it, its parents and any nulls to pad arrays. */
    public VariantWriter set(Variant variant, VariantPath at, Variant value, boolean createIfMissing) {
        return apply(createIfMissing ? Edit.SET : Edit.REPLACE, variant, at, value);
    }

    /** Adds a field, or an element before the one at the path. An existing field is VARIANT_DUPLICATE_KEY. */
    public VariantWriter insert(Variant variant, VariantPath at, Variant value) {
        return apply(Edit.INSERT, variant, at, value);
    }

    /** Adds an element to the end of the array at a path, if the path exists. */
    public VariantWriter arrayAppend(Variant variant, VariantPath at, Variant value) {
        return apply(Edit.APPEND, variant, at, value);
    }

    /** Removes the field or element at a path, if there is one. */
    public VariantWriter delete(Variant variant, VariantPath at) {
        return apply(Edit.DELETE, variant, at, Variant.NULL);
    }

    /** Removes null fields at every depth and, with {@code includeArrays}, null elements. */
    public VariantWriter stripNulls(Variant variant, boolean includeArrays) {
        begin(variant, false, !includeArrays);
        copier.copy(variant.valueOffset());
        return writer;
    }

    /** Whether {@link #stripNulls} would change anything, which costs much less to find out. */
    public static boolean hasNulls(byte[] value, int offset, boolean includeArrays) {
        if (!Values.isContainer(value, offset)) {
            return false;
        }
        boolean counts = includeArrays || Values.isObject(value, offset);
        for (int index = 0, size = Values.size(value, offset); index < size; index++) {
            int child = Values.child(value, offset, index);
            if (Values.isContainer(value, child)
                    ? hasNulls(value, child, includeArrays)
                    : counts && Values.isNull(value, child)) {
                return true;
            }
        }
        return false;
    }

    private void begin(Variant variant, boolean nullFields, boolean nullElements) {
        source = variant;
        writer.reset();
        copier.from(variant).keepNulls(nullFields, nullElements);
    }

    private VariantWriter apply(Edit kind, Variant variant, VariantPath at, Variant value) {
        if (at.isRoot() && kind != Edit.APPEND) {
            throw new VarveException(
                    "INVALID_VARIANT_PATH", "The path $ is the whole value. Name a field or element, as in $.name.");
        }
        begin(variant, true, true);
        edit = kind;
        path = at;
        operand = value;
        rewrite(variant.valueOffset(), 0);
        return writer;
    }

    /** Writes the edited form of the value that the first {@code depth} steps lead to, which may be missing. */
    private void rewrite(int offset, int depth) {
        if (depth == path.size()) {
            if (edit == Edit.APPEND) {
                append(offset);
            } else {
                writeOperand();
            }
        } else if (offset != Values.MISSING && !fits(offset, path.step(depth))) {
            if (edit != Edit.DELETE) {
                throw mismatch(offset, depth, path.step(depth) instanceof VariantPath.Key ? "an object" : "an array");
            }
            copier.copy(offset);
        } else if (path.step(depth) instanceof VariantPath.Key key) {
            rewriteObject(offset, depth, key);
        } else {
            rewriteArray(offset, depth, ((VariantPath.Index) path.step(depth)).index());
        }
    }

    private boolean fits(int offset, VariantPath.Step step) {
        byte[] value = source.valueArray();
        return step instanceof VariantPath.Key ? Values.isObject(value, offset) : Values.isArray(value, offset);
    }

    private void rewriteObject(int offset, int depth, VariantPath.Key key) {
        byte[] value = source.valueArray();
        boolean isLast = depth + 1 == path.size();
        int size = size(offset);
        int handle = writer.keys().handle(key.utf8(), 0, key.utf8().length);
        int before = 0;
        boolean exists = false;
        // It looks past larger keys too, since Spark orders some differently.
        for (int index = 0; index < size && !exists; index++) {
            int other = copier.handle(Values.fieldId(value, offset, index));
            exists = other == handle;
            if (exists) {
                before = index;
            } else if (writer.keys().precedes(other, handle)) {
                before = index + 1;
            }
        }
        if (exists && isLast && edit == Edit.INSERT) {
            throw VariantErrors.duplicateKey(key.name());
        }
        writer.beginContainer();
        copyChildren(offset, 0, before);
        if (exists ? !(isLast && edit == Edit.DELETE) : edit.createsPath()) {
            writer.key(handle);
            rewrite(exists ? Values.child(value, offset, before) : Values.MISSING, depth + 1);
        }
        copyChildren(offset, exists ? before + 1 : before, size);
        writer.endObject();
    }

    private void rewriteArray(int offset, int depth, int target) {
        int size = size(offset);
        boolean isLast = depth + 1 == path.size();
        writer.beginContainer();
        copyChildren(offset, 0, Math.min(target, size));
        if (target < size) {
            if (!(isLast && edit == Edit.DELETE)) {
                rewrite(Values.child(source.valueArray(), offset, target), depth + 1);
            }
            copyChildren(offset, isLast && edit == Edit.INSERT ? target : target + 1, size);
        } else if (edit.createsPath()) {
            if (target > VariantFormat.MAX_BYTES / BYTES_PER_PADDING) {
                throw VariantErrors.tooLarge();
            }
            for (int index = size; index < target; index++) {
                Scalars.appendNull(writer.scalar());
            }
            rewrite(Values.MISSING, depth + 1);
        }
        writer.endArray();
    }

    private void append(int offset) {
        if (!Values.isArray(source.valueArray(), offset)) {
            throw mismatch(offset, path.size(), "an array");
        }
        writer.beginContainer();
        copyChildren(offset, 0, size(offset));
        writeOperand();
        writer.endArray();
    }

    private int size(int offset) {
        return offset == Values.MISSING ? 0 : Values.size(source.valueArray(), offset);
    }

    private void writeOperand() {
        operandCopier.from(operand).copy(operand.valueOffset());
    }

    private void copyChildren(int offset, int from, int to) {
        if (from < to) {
            copier.copyChildren(offset, from, to);
        }
    }

    private VarveException mismatch(int offset, int depth, String needed) {
        return new VarveException(
                "VARIANT_PATH_TYPE_MISMATCH",
                "The path " + VariantErrors.quote(path.toString()) + " needs " + needed + " at "
                        + VariantErrors.quote(path.subpath(0, depth).toString()) + ", where the value is "
                        + Values.type(source.valueArray(), offset) + ". The function's try_ form gives NULL instead.");
    }
}
