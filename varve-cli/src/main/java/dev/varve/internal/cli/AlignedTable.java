package dev.varve.internal.cli;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Batch;
import dev.varve.internal.sql.export.ControlCharacters;
import dev.varve.internal.sql.export.TextFormat;
import dev.varve.internal.sql.session.Result;
import dev.varve.internal.variant.ByteBuilder;
import java.util.Arrays;
import java.util.Objects;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jline.utils.WCWidth;
import org.jspecify.annotations.Nullable;

/**
 * Columns for people to read. The first batch decides their widths, so that the rest can stream. Text that is too wide
 * for the terminal is cut, with an ellipsis; numbers never are.
 */
final class AlignedTable implements TextFormat {
    private static final String GAP = " | ";
    private static final int NARROWEST_CUT = 12;

    private final Result result;
    private final int[] widths;
    private final int lineWidth;

    /** @param lineWidth {@link Integer#MAX_VALUE} to cut nothing */
    AlignedTable(Result result, @Nullable Batch first, int lineWidth) {
        this.result = result;
        this.lineWidth = lineWidth;
        widths = new int[result.schema().size()];
        for (int column = 0; column < widths.length; column++) {
            widths[column] = width(name(column));
            for (int row = 0; first != null && row < first.size(); row++) {
                widths[column] = Math.max(widths[column], width(cell(first, column, row)));
            }
        }
        narrow();
    }

    /** Takes from the widest column until the line fits, or nothing more may be taken. */
    private void narrow() {
        Arrays.setAll(widths, column -> Math.min(widths[column], Math.max(lineWidth, NARROWEST_CUT)));
        for (long excess = usedWidth() - lineWidth; excess > 0; excess--) {
            int widest = -1;
            for (int column = 0; column < widths.length; column++) {
                if (mayCut(column) && widths[column] > NARROWEST_CUT && (widest < 0 || claim(column) > claim(widest))) {
                    widest = column;
                }
            }
            if (widest < 0) {
                return;
            }
            widths[widest]--;
        }
    }

    /** The first column usually says what a row is about, so it gives way last. */
    private int claim(int column) {
        return column == 0 ? widths[column] / 4 : widths[column];
    }

    private long usedWidth() {
        return Arrays.stream(widths).asLongStream().sum() + (long) GAP.length() * (widths.length - 1);
    }

    private boolean mayCut(int column) {
        DataType type = result.schema().field(column).type();
        return lineWidth < Integer.MAX_VALUE && !type.isNumeric() && !type.isDatetime();
    }

    private String name(int column) {
        return ControlCharacters.escape(result.schema().field(column).name(), false);
    }

    private String cell(Batch batch, int column, int row) {
        return ControlCharacters.escape(Objects.requireNonNullElse(result.text(batch, column, row), "NULL"), false);
    }

    @Override
    public void header(ByteBuilder out) {
        line(this::name, out);
        StringJoiner rule = new StringJoiner("-+-", "", "\n");
        for (int width : widths) {
            rule.add("-".repeat(width));
        }
        out.appendUtf8(rule.toString());
    }

    @Override
    public void rows(Batch batch, ByteBuilder out) {
        IntStream.range(0, batch.size()).forEach(row -> line(column -> cell(batch, column, row), out));
    }

    private void line(IntFunction<String> cells, ByteBuilder out) {
        StringJoiner line = new StringJoiner(GAP, "", "\n");
        long spare = Math.max(0, lineWidth - usedWidth());
        for (int column = 0; column < widths.length; column++) {
            String text = cells.apply(column);
            // A later row may be wider than any of the first batch, and may have whatever room is left.
            if (mayCut(column) && width(text) > widths[column] + spare) {
                text = cut(text, widths[column] + spare);
            }
            int missing = widths[column] - width(text);
            spare = Math.max(0, spare + Math.min(0, missing));
            String padding = " ".repeat(Math.max(0, missing));
            boolean isNumber = result.schema().field(column).type().isNumeric();
            line.add(isNumber ? padding + text : column + 1 < widths.length ? text + padding : text);
        }
        out.appendUtf8(line.toString());
    }

    private static String cut(String text, long room) {
        int end = 0;
        for (int used = 0; (used += width(text.codePointAt(end))) < room; ) {
            end = text.offsetByCodePoints(end, 1);
        }
        return text.substring(0, end) + "…";
    }

    private static int width(String text) {
        return text.codePoints().map(AlignedTable::width).sum();
    }

    private static int width(int codePoint) {
        return codePoint < 0x80 ? 1 : Math.max(0, WCWidth.wcwidth(codePoint));
    }
}
