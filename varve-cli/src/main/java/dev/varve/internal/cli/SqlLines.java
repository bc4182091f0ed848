package dev.varve.internal.cli;

import dev.varve.internal.sql.parse.Script;
import java.util.List;
import org.jline.reader.CompletingParsedLine;
import org.jline.reader.EOFError;
import org.jline.reader.ParsedLine;
import org.jline.reader.Parser;

/** Tells the line editor where a statement ends, and which word the cursor is in. A whole path is one word. */
final class SqlLines implements Parser {
    private static final String PATH_PUNCTUATION = "_:.[]'`";

    @Override
    public ParsedLine parse(String line, int cursor, ParseContext context) {
        if (context == ParseContext.ACCEPT_LINE
                && !Shell.isCommand(line)
                && !Script.of(line).complete()) {
            throw new EOFError(-1, cursor, "The statement has no semicolon yet");
        }
        int start = cursor;
        while (start > 0
                && !line.startsWith("::", start - 2)
                && (Character.isLetterOrDigit(line.charAt(start - 1))
                        || PATH_PUNCTUATION.indexOf(line.charAt(start - 1)) >= 0)) {
            start--;
        }
        return new Line(line, cursor, line.substring(start, cursor));
    }

    @Override
    public boolean isEscapeChar(char character) {
        return false;
    }

    private record Line(String line, int cursor, String word) implements CompletingParsedLine {
        @Override
        public int wordCursor() {
            return word.length();
        }

        @Override
        public int wordIndex() {
            return 0;
        }

        @Override
        public List<String> words() {
            return List.of(word);
        }

        @Override
        public CharSequence escape(CharSequence candidate, boolean complete) {
            return candidate;
        }

        @Override
        public int rawWordCursor() {
            return word.length();
        }

        @Override
        public int rawWordLength() {
            return word.length();
        }
    }
}
