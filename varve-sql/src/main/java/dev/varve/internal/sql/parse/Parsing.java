package dev.varve.internal.sql.parse;

import static java.util.Objects.requireNonNull;

import dev.varve.error.VarveException;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.type.StructType;
import dev.varve.internal.columnar.value.ValueText;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Statement;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.antlr.v4.runtime.BailErrorStrategy;
import org.antlr.v4.runtime.CommonTokenStream;
import org.antlr.v4.runtime.RecognitionException;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.atn.PredictionMode;
import org.antlr.v4.runtime.misc.ParseCancellationException;

/** Parses statements and type names. */
public final class Parsing {
    /** How deep parentheses, brackets and CASE may nest. */
    public static final int MAX_NESTING = 200;

    private static final int MOST_REMEMBERED = 256;
    private static final int LONGEST_REMEMBERED = 8192;
    private static final Map<String, Parsed> RECENT = new ConcurrentHashMap<>();

    private Parsing() {}

    /** A statement and how many {@code ?} it has. */
    public record Parsed(Statement statement, int parameterCount) {}

    /** Remembers recent statements, since programs send the same ones again and again. */
    public static Parsed statement(String text) {
        Parsed parsed = RECENT.get(text);
        if (parsed == null) {
            parsed = parseStatement(text);
            if (RECENT.size() >= MOST_REMEMBERED) {
                RECENT.clear();
            }
            if (text.length() <= LONGEST_REMEMBERED) {
                RECENT.put(text, parsed);
            }
        }
        return parsed;
    }

    private static Parsed parseStatement(String text) {
        StatementBuilder builder = new StatementBuilder();
        Statement statement = builder.visit(parse(text, SqlParser::script).statement());
        return new Parsed(statement, builder.parameterCount());
    }

    public static Name name(String text) {
        return Syntax.name(parse(text, SqlParser::singleName).name());
    }

    public static DataType type(String text) {
        return Syntax.type(parse(text, SqlParser::singleType).dataType());
    }

    /** A type, or a list of columns as a struct, as the schema argument of {@code from_json} may be. */
    public static DataType schema(String text) {
        try {
            return type(text);
        } catch (VarveException notOneType) {
            try {
                return new StructType(
                        Syntax.fields(parse(text, SqlParser::singleColumns).field()));
            } catch (VarveException notColumns) {
                throw notOneType.condition().equals("PARSE_SYNTAX_ERROR") ? notColumns : notOneType;
            }
        }
    }

    public static Set<String> keywords() {
        return KeywordLexer.keywordNames();
    }

    private static <T> T parse(String text, Function<SqlParser, T> rule) {
        CommonTokenStream tokens = new CommonTokenStream(new KeywordLexer(text));
        tokens.fill();
        checkTokens(tokens.getTokens());
        SqlParser parser = new SqlParser(tokens);
        parser.removeErrorListeners();
        parser.setErrorHandler(new BailErrorStrategy());
        try {
            // The quick mode accepts nearly all valid text; only the full one can tell that text is invalid.
            parser.getInterpreter().setPredictionMode(PredictionMode.SLL);
            return rule.apply(parser);
        } catch (ParseCancellationException maybeInvalid) {
            parser.reset();
            parser.getInterpreter().setPredictionMode(PredictionMode.LL);
            try {
                return rule.apply(parser);
            } catch (ParseCancellationException invalid) {
                throw syntaxError(text, (RecognitionException) requireNonNull(invalid.getCause()));
            }
        }
    }

    private static void checkTokens(List<Token> tokens) {
        if (tokens.size() == 1) {
            throw new VarveException("PARSE_EMPTY_STATEMENT", "There is no statement to run.");
        }
        int depth = 0;
        for (Token token : tokens) {
            String text = token.getText();
            if (text.equals("(") || text.equals("[") || token.getType() == SqlParser.CASE) {
                depth++;
            } else if (text.equals(")") || text.equals("]") || token.getType() == SqlParser.END) {
                depth--;
            } else if (token.getType() == SqlLexer.OTHER && "'\"`".contains(text)) {
                throw Syntax.position(token)
                        .error(
                                "PARSE_SYNTAX_ERROR",
                                "This " + text + " is never closed. Add the closing " + text + ".");
            }
            if (depth > MAX_NESTING) {
                throw Syntax.position(token)
                        .error(
                                "FAILED_TO_PARSE_TOO_COMPLEX",
                                "The statement nests more than " + MAX_NESTING
                                        + " levels deep. Move some of it into views or WITH clauses.");
            }
        }
    }

    private static VarveException syntaxError(String text, RecognitionException error) {
        Token token = error.getOffendingToken();
        String found = token.getType() == Token.EOF
                ? "The statement ends too early"
                : "Syntax error at '" + ValueText.excerpt(token.getText()) + "'";
        List<Integer> expected = error.getExpectedTokens().toList();
        String hint = expected.isEmpty() || expected.size() > 4 || expected.contains(token.getType())
                ? "."
                : expected.stream().map(Parsing::tokenName).collect(Collectors.joining(" or ", ": expected ", "."));
        VarveException located = Syntax.position(token).error("PARSE_SYNTAX_ERROR", found + hint);
        String line = text.lines().skip(token.getLine() - 1L).findFirst().orElse("");
        int column = Math.min(token.getCharPositionInLine(), line.length());
        int from = Math.max(0, column - 60);
        String shown =
                line.substring(from, Math.min(line.length(), column + 40)).replace('\t', ' ');
        return new VarveException(
                located.condition(), located.detail() + "\n" + shown + "\n" + " ".repeat(column - from) + "^");
    }

    private static String tokenName(int type) {
        return type == Token.EOF ? "the end of the statement" : SqlParser.VOCABULARY.getDisplayName(type);
    }
}
