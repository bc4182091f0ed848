package dev.varve.internal.sql.parse;

import java.util.Collections;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.antlr.v4.runtime.CharStreams;
import org.antlr.v4.runtime.CommonToken;
import org.antlr.v4.runtime.Token;

/** Tells keywords from other words, in any letter case. */
final class KeywordLexer extends SqlLexer {
    private static final Map<String, Integer> KEYWORDS = keywords();

    KeywordLexer(String text) {
        super(CharStreams.fromString(text));
    }

    private static Map<String, Integer> keywords() {
        Map<String, Integer> keywords = new HashMap<>();
        // The parser numbers the tokens that no lexer rule makes after all those that one does.
        for (int type = SqlLexer.OTHER + 1; type <= SqlParser.VOCABULARY.getMaxTokenType(); type++) {
            keywords.put(SqlParser.VOCABULARY.getSymbolicName(type), type);
        }
        keywords.remove("UNIT");
        for (String unit : "YEAR MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND".split(" ", -1)) {
            keywords.put(unit, SqlParser.UNIT);
            keywords.put(unit.concat("S"), SqlParser.UNIT);
        }
        return keywords;
    }

    static Set<String> keywordNames() {
        return Collections.unmodifiableSet(KEYWORDS.keySet());
    }

    @Override
    public Token nextToken() {
        Token token = super.nextToken();
        if (token.getType() == IDENTIFIER) {
            ((CommonToken) token).setType(KEYWORDS.getOrDefault(token.getText().toUpperCase(Locale.ROOT), IDENTIFIER));
        }
        return token;
    }
}
