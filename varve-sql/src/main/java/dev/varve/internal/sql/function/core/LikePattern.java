package dev.varve.internal.sql.function.core;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.variant.Inline;
import dev.varve.internal.variant.Utf8;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A LIKE pattern, matched on UTF-8 bytes. It is cut at each {@code %} into parts, and each part takes its first match,
 * so the time is bounded by the text's length times the pattern's.
 */
public final class LikePattern {
    /** Each part is literal runs with one {@code _} between each two. */
    private final Needle[][] parts;

    private final String prefix;

    /** The one literal of a pattern such as {@code abc%} or {@code %abc%}, as most are. */
    private final @Nullable Needle only;

    public LikePattern(String pattern, int escape) {
        List<Needle[]> finished = new ArrayList<>();
        List<Needle> runs = new ArrayList<>();
        StringBuilder run = new StringBuilder();
        String first = null;
        int[] characters = pattern.codePoints().toArray();
        for (int i = 0; i <= characters.length; i++) {
            int c = i < characters.length ? characters[i] : '%';
            if (c == escape && i < characters.length) {
                run.appendCodePoint(escaped(pattern, characters, ++i, escape));
            } else if (c == '%' || c == '_') {
                first = first == null ? run.toString() : first;
                runs.add(new Needle(run.toString().getBytes(UTF_8)));
                run.setLength(0);
                if (c == '%') {
                    finished.add(runs.toArray(new Needle[0]));
                    runs.clear();
                }
            } else {
                run.appendCodePoint(c);
            }
        }
        parts = finished.toArray(new Needle[0][]);
        prefix = requireNonNull(first);
        boolean isOpenEnded = parts.length > 1 && isEmpty(parts[parts.length - 1]);
        boolean hasOnePart = isOpenEnded && (parts.length == 2 || (parts.length == 3 && isEmpty(parts[0])));
        only = hasOnePart && parts[parts.length - 2].length == 1 ? parts[parts.length - 2][0] : null;
    }

    private static boolean isEmpty(Needle[] part) {
        return part.length == 1 && part[0].length() == 0;
    }

    private static int escaped(String pattern, int[] characters, int at, int escape) {
        if (at == characters.length || (characters[at] != '%' && characters[at] != '_' && characters[at] != escape)) {
            throw new VarveException(
                    at == characters.length ? "INVALID_FORMAT.ESC_AT_THE_END" : "INVALID_FORMAT.ESC_IN_THE_MIDDLE",
                    "In the pattern '" + pattern + "', the escape character must come before %, _ or itself.");
        }
        return characters[at];
    }

    /** The text that every match starts with. */
    public String prefix() {
        return prefix;
    }

    @Inline
    public boolean matches(byte[] text, int start, int end) {
        if (only == null) {
            return matchesParts(text, start, end);
        }
        return parts.length == 2
                ? end - start >= only.length() && only.isAt(text, start)
                : only.find(text, start, end) >= 0;
    }

    private boolean matchesParts(byte[] text, int start, int end) {
        int position = matchAt(parts[0], text, start, end);
        if (position < 0 || parts.length == 1) {
            return position == end;
        }
        for (int i = 1; i < parts.length - 1 && position >= 0; i++) {
            position = search(parts[i], text, position, end, false);
        }
        Needle[] last = parts[parts.length - 1];
        if (position < 0 || last.length > 1) {
            return position >= 0 && search(last, text, position, end, true) >= 0;
        }
        return end - position >= last[0].length() && last[0].isAt(text, end - last[0].length());
    }

    /** The end of the part's first match from {@code from} on, or -1. */
    private static int search(Needle[] part, byte[] text, int from, int end, boolean toEnd) {
        for (int at = part[0].find(text, from, end); at >= 0; at = part[0].find(text, at + 1, end)) {
            int after = at < end && Utf8.isContinuation(text[at]) ? -1 : matchAt(part, text, at, end);
            if (toEnd ? after == end : after >= 0) {
                return after;
            }
        }
        return -1;
    }

    /** The end of the part if it matches at {@code start}, or -1. */
    private static int matchAt(Needle[] part, byte[] text, int start, int end) {
        int position = start;
        for (int i = 0; i < part.length; i++) {
            if (i > 0) {
                do {
                    position++;
                } while (position < end && Utf8.isContinuation(text[position]));
            }
            if (end - position < part[i].length() || !part[i].isAt(text, position)) {
                return -1;
            }
            position += part[i].length();
        }
        return position;
    }
}
