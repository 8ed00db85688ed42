package io.pentacosm.nosql.sql.syntax;

import static io.pentacosm.nosql.sql.syntax.ExpressionBuilder.span;

import io.pentacosm.nosql.sql.grammar.CosmosSqlParser;
import io.pentacosm.nosql.sql.syntax.Query.Direction;
import io.pentacosm.nosql.sql.syntax.Query.OrderKey;
import io.pentacosm.nosql.sql.syntax.Query.Projection;
import io.pentacosm.nosql.sql.syntax.Query.Source;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.antlr.v4.runtime.tree.TerminalNode;
import org.bson.BsonBoolean;
import org.jspecify.annotations.Nullable;

/** Builds the clauses of a {@link Query} from ANTLR's parse tree. */
final class TreeBuilder {
    private final ExpressionBuilder expressions = new ExpressionBuilder(this);

    Query query(CosmosSqlParser.QueryContext query) {
        return new Query(
                query.DISTINCT() != null,
                count(query.top),
                projection(query.projection()),
                query.from() == null ? List.of() : sources(query.from()),
                where(query.where()),
                query.groupBy() == null
                        ? List.of()
                        : expressions.list(query.groupBy().expressions()),
                query.orderBy() == null ? List.of() : order(query.orderBy()),
                count(query.offset),
                count(query.limit),
                span(query));
    }

    Query condition(CosmosSqlParser.ConditionContext condition) {
        Projection anything = new Projection.Value(new Expression.Literal(BsonBoolean.TRUE));
        return new Query(
                false,
                null,
                anything,
                sources(condition.from()),
                where(condition.where()),
                List.of(),
                List.of(),
                null,
                null,
                span(condition));
    }

    private static @Nullable Expression count(CosmosSqlParser.@Nullable CountContext count) {
        return count == null ? null : ExpressionBuilder.constant(count.getStart());
    }

    private @Nullable Expression where(CosmosSqlParser.@Nullable WhereContext where) {
        return where == null ? null : expressions.visit(where.expression());
    }

    private Projection projection(CosmosSqlParser.ProjectionContext projection) {
        if (projection.star != null) {
            return new Projection.Star();
        }
        if (projection.VALUE() != null) {
            return new Projection.Value(expressions.visit(projection.expression()));
        }
        List<Expression.Field> columns = new ArrayList<>();
        int unnamed = 0;
        for (CosmosSqlParser.ColumnContext column : projection.column()) {
            Expression value = expressions.visit(column.expression());
            String name = column.identifier() != null ? column.identifier().getText() : impliedName(value);
            if (name == null) {
                unnamed++;
                name = "$" + unnamed;
            }
            columns.add(new Expression.Field(name, value));
        }
        return new Projection.Columns(new Expression.ObjectOf(columns));
    }

    private static @Nullable String impliedName(Expression expression) {
        if (expression instanceof Expression.Name name) {
            return name.name();
        }
        return expression instanceof Expression.Member member ? member.propertyName() : null;
    }

    private List<Source> sources(CosmosSqlParser.FromContext from) {
        List<Source> sources = new ArrayList<>();
        for (CosmosSqlParser.SourceContext source : from.source()) {
            Expression collection =
                    source.call() != null ? expressions.visit(source.call()) : collection(source.collection());
            String alias = source.identifier() != null ? source.identifier().getText() : impliedName(collection);
            sources.add(new Source(alias, collection, source.IN() != null));
        }
        return sources;
    }

    private Expression collection(CosmosSqlParser.CollectionContext collection) {
        if (collection.query() != null) {
            return expressions.subquery(Expression.Subquery.Kind.SCALAR, collection.query());
        }
        if (collection.step().size() > SqlParser.MAX_NESTING) {
            throw SqlParser.tooDeep(span(collection));
        }
        Expression path = new Expression.Name(collection.identifier().getText(), span(collection.identifier()));
        for (CosmosSqlParser.StepContext step : collection.step()) {
            path = step.key == null
                    ? Expression.Member.property(path, step.identifier().getText())
                    : new Expression.Member(path, ExpressionBuilder.constant(step.key));
        }
        return path;
    }

    /** A ranking is kept as the order of its scores: of the functions that give one, only VectorDistance compiles. */
    private List<OrderKey> order(CosmosSqlParser.OrderByContext order) {
        Stream<OrderKey> plain = order.orderKey().stream()
                .map(key -> new OrderKey(expressions.visit(key.expression()), direction(key.ASC(), key.DESC())));
        Stream<OrderKey> ranked = order.rankKey().stream()
                .map(key -> new OrderKey(expressions.visit(key.call()), direction(key.ASC(), key.DESC())));
        return Stream.concat(plain, ranked).toList();
    }

    private static Direction direction(@Nullable TerminalNode ascending, @Nullable TerminalNode descending) {
        if (descending != null) {
            return Direction.DESC;
        }
        return ascending != null ? Direction.ASC : Direction.UNSTATED;
    }
}
