package io.pentacosm.nosql.sql.syntax;

import io.pentacosm.nosql.sql.grammar.CosmosSqlBaseVisitor;
import io.pentacosm.nosql.sql.grammar.CosmosSqlParser;
import io.pentacosm.nosql.sql.syntax.Expression.Chain;
import io.pentacosm.nosql.sql.syntax.Expression.Literal;
import io.pentacosm.nosql.sql.syntax.Expression.Subquery;
import io.pentacosm.nosql.sql.value.BinaryOperation;
import io.pentacosm.nosql.sql.value.UnaryOperation;
import io.pentacosm.nosql.sql.value.Values;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Supplier;
import org.antlr.v4.runtime.ParserRuleContext;
import org.antlr.v4.runtime.Token;
import org.antlr.v4.runtime.tree.ParseTree;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.bson.BsonBoolean;
import org.bson.BsonDouble;
import org.bson.BsonNull;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** Builds an {@link Expression} from ANTLR's parse tree. */
final class ExpressionBuilder extends CosmosSqlBaseVisitor<Expression> {
    private final TreeBuilder queries;
    private int depth;

    ExpressionBuilder(TreeBuilder queries) {
        this.queries = queries;
    }

    static Span span(ParserRuleContext rule) {
        return new Span(rule.getStart().getStartIndex(), rule.getStop().getStopIndex() + 1);
    }

    /** The literal or parameter that a token stands for. */
    static Expression constant(Token token) {
        return switch (token.getType()) {
            case CosmosSqlParser.PARAMETER -> new Expression.Parameter(token.getText());
            case CosmosSqlParser.STRING -> new Literal(new BsonString(Literals.string(token.getText())));
            case CosmosSqlParser.NUMBER -> new Literal(Literals.number(token.getText()));
            case CosmosSqlParser.TRUE -> new Literal(BsonBoolean.TRUE);
            case CosmosSqlParser.FALSE -> new Literal(BsonBoolean.FALSE);
            case CosmosSqlParser.NULL -> new Literal(BsonNull.VALUE);
            case CosmosSqlParser.NOT_A_NUMBER -> new Literal(new BsonDouble(Double.NaN));
            case CosmosSqlParser.INFINITY -> new Literal(new BsonDouble(Double.POSITIVE_INFINITY));
            default -> new Literal(Values.UNDEFINED);
        };
    }

    @Override
    public Expression visit(ParseTree tree) {
        ParserRuleContext rule = withoutWrappers((ParserRuleContext) tree);
        return nested(rule, () -> rule.accept(this));
    }

    /** Skips the rules that only hold one other, and parentheses, so that they cost neither stack nor nesting. */
    private static ParserRuleContext withoutWrappers(ParserRuleContext outermost) {
        ParserRuleContext rule = outermost;
        while (true) {
            if (rule instanceof CosmosSqlParser.ParenthesizedContext parenthesized) {
                rule = parenthesized.expression();
            } else if (rule.getChildCount() == 1 && rule.getChild(0) instanceof ParserRuleContext only) {
                rule = only;
            } else {
                return rule;
            }
        }
    }

    private Expression nested(ParserRuleContext rule, Supplier<Expression> build) {
        if (++depth > SqlParser.MAX_NESTING) {
            throw SqlParser.tooDeep(span(rule));
        }
        Expression built = build.get();
        depth--;
        return built;
    }

    List<Expression> list(CosmosSqlParser.@Nullable ExpressionsContext list) {
        return list == null ? List.of() : each(list.expression());
    }

    private List<Expression> each(List<? extends ParserRuleContext> rules) {
        List<Expression> built = new ArrayList<>(rules.size());
        for (ParserRuleContext rule : rules) {
            built.add(visit(rule));
        }
        return built;
    }

    Expression subquery(Subquery.Kind kind, CosmosSqlParser.QueryContext query) {
        return nested(query, () -> new Subquery(kind, queries.query(query)));
    }

    @Override
    public Expression visitExpression(CosmosSqlParser.ExpressionContext rule) {
        return new Expression.Conditional(
                visit(rule.coalescence()), visit(rule.expression(0)), visit(rule.expression(1)));
    }

    @Override
    public Expression visitCoalescence(CosmosSqlParser.CoalescenceContext rule) {
        return new Chain(Chain.Link.COALESCE, each(rule.disjunction()));
    }

    @Override
    public Expression visitDisjunction(CosmosSqlParser.DisjunctionContext rule) {
        return new Chain(Chain.Link.OR, each(rule.conjunction()));
    }

    @Override
    public Expression visitConjunction(CosmosSqlParser.ConjunctionContext rule) {
        return new Chain(Chain.Link.AND, each(rule.negation()));
    }

    @Override
    public Expression visitNegation(CosmosSqlParser.NegationContext rule) {
        return negatedBy(rule.NOT(), visit(rule.negation()));
    }

    @Override
    public Expression visitPredicate(CosmosSqlParser.PredicateContext rule) {
        Expression value = visit(rule.operand(0));
        if (rule.BETWEEN() != null) {
            return negatedBy(rule.NOT(), new Expression.Between(value, visit(rule.operand(1)), visit(rule.operand(2))));
        }
        if (rule.IN() != null) {
            return negatedBy(rule.NOT(), new Expression.In(value, list(rule.expressions())));
        }
        String escape =
                rule.STRING() == null ? "" : Literals.string(rule.STRING().getText());
        if (rule.STRING() != null && escape.length() != 1) {
            throw span(rule).error("SC1030", "The ESCAPE of LIKE must be a single character.");
        }
        return negatedBy(rule.NOT(), new Expression.Like(value, visit(rule.operand(1)), escape));
    }

    private static Expression negatedBy(@Nullable TerminalNode not, Expression expression) {
        return not == null ? expression : new Expression.Unary(UnaryOperation.NOT, expression);
    }

    @Override
    public Expression visitProperty(CosmosSqlParser.PropertyContext rule) {
        return Expression.Member.property(
                visit(rule.operand()), rule.identifier().getText());
    }

    @Override
    public Expression visitElement(CosmosSqlParser.ElementContext rule) {
        return new Expression.Member(visit(rule.operand()), visit(rule.expression()));
    }

    @Override
    public Expression visitUnary(CosmosSqlParser.UnaryContext rule) {
        return new Expression.Unary(UnaryOperation.of(rule.operator.getText()), visit(rule.operand()));
    }

    @Override
    public Expression visitBinary(CosmosSqlParser.BinaryContext rule) {
        BinaryOperation operation = BinaryOperation.of(rule.operator.getText());
        return new Expression.Binary(operation, visit(rule.operand(0)), negatedBy(rule.NOT(), visit(rule.operand(1))));
    }

    @Override
    public Expression visitLiteral(CosmosSqlParser.LiteralContext rule) {
        return constant(rule.getStart());
    }

    @Override
    public Expression visitParameter(CosmosSqlParser.ParameterContext rule) {
        return constant(rule.getStart());
    }

    @Override
    public Expression visitArray(CosmosSqlParser.ArrayContext rule) {
        return new Expression.ArrayOf(list(rule.expressions()));
    }

    @Override
    public Expression visitObject(CosmosSqlParser.ObjectContext rule) {
        List<Expression.Field> fields = new ArrayList<>();
        for (CosmosSqlParser.FieldContext field : rule.field()) {
            String name = field.getStart().getText();
            fields.add(new Expression.Field(
                    field.STRING() == null ? name : Literals.string(name), visit(field.expression())));
        }
        return new Expression.ObjectOf(fields);
    }

    @Override
    public Expression visitSubquery(CosmosSqlParser.SubqueryContext rule) {
        String kind = rule.kind == null ? "SCALAR" : rule.kind.getText().toUpperCase(Locale.ROOT);
        return subquery(Subquery.Kind.valueOf(kind), rule.query());
    }

    @Override
    public Expression visitCall(CosmosSqlParser.CallContext rule) {
        String name = rule.identifier().getText();
        List<Expression> arguments = list(rule.expressions());
        return rule.UDF() != null
                ? new Expression.UserCall(name, arguments)
                : new Expression.Call(name.toUpperCase(Locale.ROOT), arguments, span(rule.identifier()));
    }

    @Override
    public Expression visitIdentifier(CosmosSqlParser.IdentifierContext rule) {
        return new Expression.Name(rule.getText(), span(rule));
    }
}
