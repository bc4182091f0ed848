package dev.varve.internal.sql.parse;

import static dev.varve.internal.columnar.type.Primitive.BOOLEAN;
import static dev.varve.internal.columnar.type.Primitive.STRING;
import static dev.varve.internal.columnar.type.Primitive.VOID;
import static dev.varve.internal.sql.parse.Syntax.position;
import static dev.varve.internal.sql.parse.Syntax.word;
import static java.util.Objects.requireNonNull;

import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.sql.ast.Name;
import dev.varve.internal.sql.ast.Node;
import dev.varve.internal.sql.ast.Node.Call;
import dev.varve.internal.sql.ast.Node.Literal;
import dev.varve.internal.sql.ast.Node.Modifiers;
import dev.varve.internal.sql.ast.Position;
import dev.varve.variant.VariantPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Builds expressions from the parse tree. Special syntax becomes a call of the function that does the same. */
final class ExpressionBuilder extends SqlBaseVisitor<Node> {
    private final QueryBuilder queries;
    private final Map<Integer, Integer> parameters = new HashMap<>();

    ExpressionBuilder(QueryBuilder queries) {
        this.queries = queries;
    }

    int parameterCount() {
        return parameters.size();
    }

    @Nullable
    Node optional(@Nullable ParserRuleContext context) {
        return context == null ? null : visit(context);
    }

    List<Node> all(List<? extends ParserRuleContext> contexts) {
        List<Node> nodes = new ArrayList<>(contexts.size());
        for (ParserRuleContext context : contexts) {
            nodes.add(visit(context));
        }
        return nodes;
    }

    Call call(ParserRuleContext name, SqlParser.@Nullable ArgumentsContext arguments, Modifiers modifiers) {
        return new Call(
                word(name).toLowerCase(Locale.ROOT),
                arguments == null ? List.of() : all(arguments.argument()),
                modifiers,
                position(name));
    }

    private static Call call(String name, List<Node> arguments, ParserRuleContext at) {
        return new Call(name, arguments, Modifiers.NONE, position(at));
    }

    List<Node.SortKey> sortKeys(SqlParser.@Nullable SortKeysContext context) {
        List<Node.SortKey> keys = new ArrayList<>();
        if (context != null) {
            for (SqlParser.SortKeyContext key : context.sortKey()) {
                boolean descending = key.DESC() != null;
                boolean nullsFirst = key.NULLS() == null ? !descending : key.FIRST() != null;
                keys.add(new Node.SortKey(visit(key.expression()), descending, nullsFirst));
            }
        }
        return keys;
    }

    Node.WindowSpecification window(SqlParser.WindowContext context) {
        ParserRuleContext name = context.base != null ? context.base : context.identifier();
        SqlParser.FrameContext frame = context.frame();
        return new Node.WindowSpecification(
                name == null ? null : word(name).toLowerCase(Locale.ROOT),
                context.expressions() == null
                        ? List.of()
                        : all(context.expressions().expression()),
                sortKeys(context.sortKeys()),
                frame == null
                        ? null
                        : new Node.Frame(
                                frame.ROWS() != null,
                                bound(frame.bound(0)),
                                frame.BETWEEN() == null ? new Node.Bound(0, null) : bound(frame.bound(1))));
    }

    private Node.Bound bound(SqlParser.BoundContext context) {
        int direction = context.CURRENT() != null ? 0 : context.PRECEDING() != null ? -1 : 1;
        return new Node.Bound(direction, optional(context.value()));
    }

    @Override
    public Node visitSelectItem(SqlParser.SelectItemContext context) {
        Node operand = visit(context.expression());
        ParserRuleContext alias = context.word() != null ? context.word() : context.bareName();
        List<String> names = alias == null ? Syntax.names(context.names()) : List.of(word(alias));
        return names.isEmpty() ? operand : new Node.Aliased(operand, names);
    }

    @Override
    public Node visitNot(SqlParser.NotContext context) {
        return Call.of("not", position(context), visit(context.expression()));
    }

    /** A chain of one operator becomes one call, so that its length costs no depth. */
    @Override
    public Node visitLogical(SqlParser.LogicalContext context) {
        boolean isAnd = context.AND() != null;
        List<SqlParser.ExpressionContext> operands = new ArrayList<>();
        SqlParser.ExpressionContext rest = context;
        while (rest instanceof SqlParser.LogicalContext link && (link.AND() != null) == isAnd) {
            operands.add(link.right);
            rest = link.left;
        }
        operands.add(rest);
        return call(isAnd ? "and" : "or", all(operands.reversed()), context);
    }

    @Override
    public Node visitPredicated(SqlParser.PredicatedContext context) {
        Node operand = visit(context.value());
        SqlParser.PredicateContext predicate = context.predicate();
        if (predicate == null) {
            return operand;
        }
        Position at = position(predicate);
        boolean negated = predicate.getToken(SqlParser.NOT, 0) != null;
        return switch (predicate) {
            case SqlParser.BetweenContext between ->
                negatedIf(negated, Call.of("between", at, operand, visit(between.low), visit(between.high)), at);
            case SqlParser.InContext in -> negatedIf(negated, in(operand, in), at);
            case SqlParser.LikeManyContext many -> {
                List<Node> tests = new ArrayList<>();
                for (Node pattern : all(many.expressions().expression())) {
                    Node like = Call.of(many.LIKE() != null ? "like" : "ilike", at, operand, pattern);
                    tests.add(negatedIf(negated, like, at));
                }
                yield call(many.ALL() != null ? "and" : "or", tests, predicate);
            }
            case SqlParser.LikeContext like -> {
                List<Node> arguments = new ArrayList<>(List.of(operand, visit(like.value())));
                if (like.string() != null) {
                    arguments.add(new Literal(Literals.string(like.string()), STRING));
                }
                yield negatedIf(
                        negated, call(like.operator.getText().toLowerCase(Locale.ROOT), arguments, predicate), at);
            }
            case SqlParser.IsContext is
            when is.NULL() != null || is.UNKNOWN() != null -> Call.of(negated ? "isnotnull" : "isnull", at, operand);
            case SqlParser.IsContext is ->
                negatedIf(negated, Call.of("<=>", at, operand, new Literal(is.TRUE() != null, BOOLEAN)), at);
            default -> {
                Node other = visit(((SqlParser.DistinctFromContext) predicate).value());
                yield negatedIf(!negated, Call.of("<=>", at, operand, other), at);
            }
        };
    }

    private static Node negatedIf(boolean negated, Node test, Position at) {
        return negated ? Call.of("not", at, test) : test;
    }

    private Node in(Node operand, SqlParser.InContext in) {
        if (in.query() != null) {
            return new Node.InSubquery(operand, queries.query(in.query()), position(in));
        }
        List<Node> arguments = all(in.expressions().expression());
        arguments.addFirst(operand);
        return call("in", arguments, in);
    }

    @Override
    public Node visitUnary(SqlParser.UnaryContext context) {
        String operator = context.operator.getText();
        if (operator.equals("-") && context.value().getChild(0) instanceof SqlParser.NumberContext number) {
            return Literals.number("-" + number.getText(), position(context));
        }
        String name = operator.equals("-") ? "negative" : operator.equals("+") ? "positive" : "~";
        return Call.of(name, position(context), visit(context.value()));
    }

    @Override
    public Node visitBinary(SqlParser.BinaryContext context) {
        String symbol = context.operator.getText().toLowerCase(Locale.ROOT);
        String name = switch (symbol) {
            case "||" -> "concat";
            case "==" -> "=";
            case "!=" -> "<>";
            default -> symbol;
        };
        return Call.of(name, position(context.operator), visit(context.left), visit(context.right));
    }

    @Override
    public Node visitShift(SqlParser.ShiftContext context) {
        String right = context.unsigned == null ? "shiftright" : "shiftrightunsigned";
        return call(context.operator.getText().equals("<") ? "shiftleft" : right, all(context.value()), context);
    }

    @Override
    public Node visitNullLiteral(SqlParser.NullLiteralContext context) {
        return new Literal(null, VOID);
    }

    @Override
    public Node visitBooleanLiteral(SqlParser.BooleanLiteralContext context) {
        return new Literal(context.TRUE() != null, BOOLEAN);
    }

    @Override
    public Node visitNumber(SqlParser.NumberContext context) {
        return Literals.number(context.getText(), position(context));
    }

    @Override
    public Node visitStringLiteral(SqlParser.StringLiteralContext context) {
        return new Literal(Literals.string(context.string()), STRING);
    }

    /** Parameters are numbered by their place in the text, whatever order the tree is visited in. */
    @Override
    public Node visitParameter(SqlParser.ParameterContext context) {
        if (parameters.isEmpty()) {
            ParserRuleContext root = context;
            while (root.getParent() != null) {
                root = root.getParent();
            }
            numberParameters(root);
        }
        return new Node.Parameter(
                requireNonNull(parameters.get(context.getStart().getTokenIndex())));
    }

    private void numberParameters(ParserRuleContext context) {
        if (context instanceof SqlParser.ParameterContext) {
            parameters.put(context.getStart().getTokenIndex(), parameters.size());
        }
        context.getRuleContexts(ParserRuleContext.class).forEach(this::numberParameters);
    }

    @Override
    public Node visitIntervalRange(SqlParser.IntervalRangeContext context) {
        return Literals.interval(context);
    }

    @Override
    public Node visitInterval(SqlParser.IntervalContext context) {
        return Literals.interval(context);
    }

    @Override
    public Node visitTypedLiteral(SqlParser.TypedLiteralContext context) {
        String name = word(context.bareName()).toUpperCase(Locale.ROOT);
        String text = Literals.string(context.STRING().getSymbol());
        if (name.equals("X")) {
            return Literals.binary(text, position(context));
        }
        DataType type = Syntax.primitive(name);
        if (type == null || !type.isDatetime()) {
            throw position(context)
                    .error(
                            "UNSUPPORTED_TYPED_LITERAL",
                            "Only DATE, TIMESTAMP, TIMESTAMP_NTZ, INTERVAL and X can stand before a string."
                                    + " Use CAST for other types.");
        }
        return new Node.TypedLiteral(text, type, position(context));
    }

    @Override
    public Node visitCase(SqlParser.CaseContext context) {
        Node operand = optional(context.operand);
        List<Node> arguments = new ArrayList<>();
        for (SqlParser.WhenContext when : context.when()) {
            Node condition = visit(when.condition);
            arguments.add(operand == null ? condition : Call.of("=", position(when), operand, condition));
            arguments.add(visit(when.result));
        }
        if (context.otherwise != null) {
            arguments.add(visit(context.otherwise));
        }
        return call("case", arguments, context);
    }

    @Override
    public Node visitCast(SqlParser.CastContext context) {
        return new Node.Cast(
                visit(context.expression()),
                Syntax.type(context.dataType()),
                context.CAST() != null,
                position(context));
    }

    @Override
    public Node visitShortCast(SqlParser.ShortCastContext context) {
        return new Node.Cast(visit(context.primary()), Syntax.type(context.dataType()), true, position(context));
    }

    @Override
    public Node visitExtract(SqlParser.ExtractContext context) {
        return Call.of("extract", position(context), new Literal(word(context.word()), STRING), visit(context.value()));
    }

    @Override
    public Node visitTrim(SqlParser.TrimContext context) {
        String name = context.LEADING() != null ? "ltrim" : context.TRAILING() != null ? "rtrim" : "trim";
        return call(name, all(context.value()), context);
    }

    @Override
    public Node visitSubstring(SqlParser.SubstringContext context) {
        return call("substring", all(context.value()), context);
    }

    @Override
    public Node visitPosition(SqlParser.PositionContext context) {
        return call("position", all(context.value()), context);
    }

    @Override
    public Node visitOverlay(SqlParser.OverlayContext context) {
        return call("overlay", all(context.value()), context);
    }

    @Override
    public Node visitExists(SqlParser.ExistsContext context) {
        return new Node.Exists(queries.query(context.query()));
    }

    @Override
    public Node visitSubquery(SqlParser.SubqueryContext context) {
        return new Node.ScalarSubquery(queries.query(context.query()), position(context));
    }

    @Override
    public Node visitParenthesized(SqlParser.ParenthesizedContext context) {
        List<Node> items = all(context.argument());
        return items.size() == 1 ? items.getFirst() : call("struct", items, context);
    }

    @Override
    public Node visitCall(SqlParser.CallContext context) {
        Modifiers modifiers = new Modifiers(
                context.quantifier() != null && context.quantifier().DISTINCT() != null,
                !context.nulls().isEmpty() && context.nulls(0).IGNORE() != null,
                !context.nulls().isEmpty() && context.nulls(0).RESPECT() != null,
                sortKeys(context.sortKeys()),
                optional(context.filter),
                context.window() == null ? null : window(context.window()));
        return call(context.identifier(), context.arguments(), modifiers);
    }

    @Override
    public Node visitAllColumns(SqlParser.AllColumnsContext context) {
        return star(null, context.star());
    }

    private static Node star(@Nullable Node owner, SqlParser.StarContext context) {
        List<Name> except = new ArrayList<>();
        for (SqlParser.NameContext name : context.name()) {
            except.add(Syntax.name(name));
        }
        return new Node.Star(owner, except, position(context));
    }

    @Override
    public Node visitColumn(SqlParser.ColumnContext context) {
        return new Node.Reference(List.of(word(context)), position(context));
    }

    @Override
    public Node visitDereference(SqlParser.DereferenceContext context) {
        Node base = visit(context.primary());
        if (context.star() != null) {
            return star(base, context.star());
        }
        if (base instanceof Node.Reference reference) {
            List<String> parts = new ArrayList<>(reference.parts());
            parts.add(word(context.word()));
            return new Node.Reference(parts, reference.position());
        }
        return new Node.Dereference(base, word(context.word()), position(context.word()));
    }

    @Override
    public Node visitSubscript(SqlParser.SubscriptContext context) {
        return Call.of("[]", position(context), visit(context.primary()), visit(context.value()));
    }

    @Override
    public Node visitVariantPath(SqlParser.VariantPathContext context) {
        List<ParserRuleContext> written = new ArrayList<>(context.pathStep());
        written.addFirst(context.firstStep());
        VariantPath path = VariantPath.ROOT;
        Node base = visit(context.primary());
        String lastName = base instanceof Node.VariantAccess inner ? inner.lastName() : "col";
        for (ParserRuleContext step : written) {
            ParserRuleContext inner = step.getChild(ParserRuleContext.class, 0);
            if (inner instanceof SqlParser.BracketStepContext bracket && bracket.INTEGER() != null) {
                path = path.concat(VariantPath.parse("$[" + bracket.INTEGER().getText() + "]"));
            } else {
                lastName = inner instanceof SqlParser.BracketStepContext bracket
                        ? Literals.string(bracket.STRING().getSymbol())
                        : word(inner);
                path = path.key(lastName);
            }
        }
        return new Node.VariantAccess(base, path, lastName, position(context));
    }

    @Override
    public Node visitLambda(SqlParser.LambdaContext context) {
        return new Node.Lambda(
                context.names() == null ? List.of(word(context.identifier())) : Syntax.names(context.names()),
                visit(context.expression()));
    }

    @Override
    public Node visitNamedArgument(SqlParser.NamedArgumentContext context) {
        return new Node.NamedArgument(word(context.word()), visit(context.expression()));
    }

    @Override
    public Node visitPlainArgument(SqlParser.PlainArgumentContext context) {
        Node operand = visit(context.expression());
        if (context.IDENTIFIER() != null) {
            Token alias = context.IDENTIFIER().getSymbol();
            // Anywhere but in a struct, this is a forgotten comma or operator.
            if (!(context.getParent().getParent() instanceof SqlParser.CallContext call
                    && call.identifier().getText().equalsIgnoreCase("struct"))) {
                throw Syntax.position(alias)
                        .error("PARSE_SYNTAX_ERROR", "Syntax error at '" + alias.getText() + "': expected ',' or ')'.");
            }
            return new Node.Aliased(operand, List.of(alias.getText()));
        }
        return context.word() == null ? operand : new Node.Aliased(operand, List.of(word(context.word())));
    }
}
