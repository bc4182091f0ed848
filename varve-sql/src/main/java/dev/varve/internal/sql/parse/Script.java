package dev.varve.internal.sql.parse;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.List;
import org.antlr.v4.runtime.Token;

/**
 * Text cut into statements at its semicolons.
 *
 * @param statements the statements, without empty ones
 * @param complete whether nothing but comments follows the last semicolon
 */
public record Script(List<Piece> statements, boolean complete) {
    /** One statement and the line of the script that it starts on. */
    public record Piece(String text, int line) {}

    public static Script of(String text) {
        KeywordLexer lexer = new KeywordLexer(text);
        List<Piece> statements = new ArrayList<>();
        Token first = null;
        Token last = null;
        boolean inQuotes = false;
        for (Token token = lexer.nextToken(); token.getType() != Token.EOF; token = lexer.nextToken()) {
            inQuotes |= token.getType() == SqlLexer.OTHER && "'\"`".contains(token.getText());
            if (inQuotes || !token.getText().equals(";")) {
                first = first == null ? token : first;
                last = token;
            } else if (first != null) {
                statements.add(new Piece(Syntax.text(first, requireNonNull(last)), first.getLine()));
                first = null;
            }
        }
        if (first != null) {
            statements.add(new Piece(Syntax.text(first, requireNonNull(last)), first.getLine()));
        }
        return new Script(statements, first == null);
    }
}
