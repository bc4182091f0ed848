package dev.varve.internal.cli;

import dev.varve.internal.sql.parse.Parsing;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jline.reader.LineReader;
import org.jline.reader.impl.DefaultHighlighter;
import org.jline.utils.AttributedString;
import org.jline.utils.AttributedStringBuilder;
import org.jline.utils.AttributedStyle;

/** Colours the statement that is being typed, whose last string or comment may still be open. */
final class Highlighting extends DefaultHighlighter {
    private static final Pattern TOKEN = Pattern.compile(
            "(?<comment>--[^\\n]*|/\\*.*?(?:\\*/|$))|(?<string>'(?:[^'\\\\]++|\\\\.)*+'?|\"(?:[^\"\\\\]++|\\\\.)*+\"?)"
                    + "|(?<path>(?<!:):\\w[\\w.]*)|(?<number>\\d[\\w.]*)|`[^`]*`?|\\w+|.",
            Pattern.DOTALL);

    @Override
    public AttributedString highlight(LineReader reader, String line) {
        if (reader.getSearchTerm() != null || line.chars().anyMatch(c -> Character.isISOControl(c) && c != '\n')) {
            return super.highlight(reader, line);
        }
        AttributedStringBuilder text = new AttributedStringBuilder();
        for (Matcher token = TOKEN.matcher(line); token.find(); ) {
            text.styled(styleOf(token), token.group());
        }
        return text.toAttributedString();
    }

    private static AttributedStyle styleOf(Matcher token) {
        if (token.group("comment") != null) {
            return AttributedStyle.DEFAULT.faint();
        }
        if (token.group("string") != null || token.group("number") != null) {
            return AttributedStyle.DEFAULT.foreground(AttributedStyle.GREEN);
        }
        if (token.group("path") != null) {
            return AttributedStyle.DEFAULT.foreground(AttributedStyle.CYAN);
        }
        return Parsing.keywords().contains(token.group().toUpperCase(Locale.ROOT))
                ? AttributedStyle.BOLD
                : AttributedStyle.DEFAULT;
    }
}
