package dev.varve.internal.variant.json;

import dev.varve.internal.variant.Inline;
import dev.varve.internal.variant.KeyDictionary;
import dev.varve.internal.variant.Scalars;
import dev.varve.internal.variant.VariantWriter;
import dev.varve.variant.VariantPath;
import dev.varve.variant.VariantType;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Encodes only the fields of a document that some paths lead to, and just checks the rest. It declines
 * a document that repeats a key, since the writer knows what to do about that.
 */
final class PathFilter {
    /** What is kept of a value: all of it, or parts of some fields. */
    private static final class Part {
        boolean isWhole;

        @Nullable
        Part[] fieldsByHandle = NO_FIELDS;

        Part add(int handle) {
            fieldsByHandle = Arrays.copyOf(fieldsByHandle, Math.max(fieldsByHandle.length, handle + 1));
            Part known = fieldsByHandle[handle];
            Part field = known != null ? known : new Part();
            fieldsByHandle[handle] = field;
            return field;
        }
    }

    private static final @Nullable Part[] NO_FIELDS = {};

    private final JsonTokenizer tokens;
    private final VariantWriter writer;
    private final KeyDictionary keys;
    private final Part root = new Part();

    /** By handle: the number of the innermost open object that has the key, or of no open object. */
    private long[] owners = new long[64];

    /** The handle and the earlier owner of each key in the open objects. */
    private long[] replaced = new long[64];

    private int replacedLength;
    private long objectCount;

    PathFilter(JsonTokenizer tokens, VariantWriter writer, List<VariantPath> paths) {
        this.tokens = tokens;
        this.writer = writer;
        keys = writer.keys();
        for (VariantPath path : paths) {
            Part part = root;
            // An array is kept whole.
            for (int i = 0; i < path.size() && path.step(i) instanceof VariantPath.Key key; i++) {
                part = part.add(keys.pin(key.utf8()));
            }
            part.isWhole = true;
        }
    }

    /** Copies the next value, or returns false. */
    boolean copy() {
        replacedLength = 0;
        return copy(root);
    }

    private boolean copy(Part part) {
        VariantType type = tokens.next();
        if (part.isWhole) {
            writer.append(type, tokens);
            return true;
        } else if (type != VariantType.OBJECT) {
            Scalars.appendNull(writer.scalar());
            return check(type);
        }
        writer.beginObject();
        boolean isDone = readFields(part.fieldsByHandle);
        if (isDone) {
            writer.endObject();
        }
        return isDone;
    }

    private boolean check(VariantType type) {
        return type == VariantType.OBJECT ? readFields(NO_FIELDS) : type != VariantType.ARRAY || checkElements();
    }

    private boolean checkElements() {
        for (boolean more = tokens.firstElement(); more; more = tokens.nextElement()) {
            if (!check(tokens.next())) {
                return false;
            }
        }
        return true;
    }

    private boolean readFields(@Nullable Part[] kept) {
        long object = ++objectCount;
        int first = replacedLength;
        for (boolean more = tokens.firstField(); more; more = tokens.nextField()) {
            int handle = keys.read(tokens);
            Part field = handle < kept.length ? kept[handle] : null;
            if (field != null) {
                writer.key(handle);
            }
            if (!claim(handle, object) || !(field != null ? copy(field) : check(tokens.next()))) {
                return false;
            }
        }
        for (; replacedLength > first; replacedLength -= 2) {
            owners[(int) replaced[replacedLength - 2]] = replaced[replacedLength - 1];
        }
        return true;
    }

    /** Returns false if the object has the key already. */
    @Inline
    private boolean claim(int handle, long object) {
        if (handle >= owners.length) {
            owners = Arrays.copyOf(owners, 2 * handle);
        }
        if (replacedLength == replaced.length) {
            replaced = Arrays.copyOf(replaced, 2 * replacedLength);
        }
        long owner = owners[handle];
        owners[handle] = object;
        replaced[replacedLength++] = handle;
        replaced[replacedLength++] = owner;
        return owner != object;
    }
}
