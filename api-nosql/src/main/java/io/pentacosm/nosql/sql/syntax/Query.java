package io.pentacosm.nosql.sql.syntax;

import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A {@code SELECT} as written. The counts {@code top}, {@code offset} and {@code limit} are literals or parameters.
 *
 * @param from the first source, then those joined to it
 */
public record Query(
        boolean distinct,
        @Nullable Expression top,
        Projection projection,
        List<Source> from,
        @Nullable Expression where,
        List<Expression> groupBy,
        List<OrderKey> orderBy,
        @Nullable Expression offset,
        @Nullable Expression limit,
        Span span) {

    /** What each result is made of. */
    public sealed interface Projection {
        record Star() implements Projection {}

        record Value(Expression expression) implements Projection {}

        /** Every column has its name: the one given, its property's, or {@code $1}, {@code $2} and so on. */
        record Columns(Expression.ObjectOf object) implements Projection {}
    }

    /**
     * A source of rows.
     *
     * @param collection a path from a name, a subquery, or a call
     * @param iterates whether the rows are the elements of the collection, as in {@code alias IN collection}
     */
    public record Source(@Nullable String alias, Expression collection, boolean iterates) {}

    public enum Direction {
        UNSTATED,
        ASC,
        DESC
    }

    public record OrderKey(Expression expression, Direction direction) {}

    /** The expression that makes each result, or null for {@code SELECT *}. */
    public @Nullable Expression selected() {
        if (projection instanceof Projection.Value value) {
            return value.expression();
        }
        return projection instanceof Projection.Columns columns ? columns.object() : null;
    }

    /** The text of each expression that makes the result: its fields, if it is an object. */
    public Set<String> selectedTexts() {
        Expression selected = selected();
        Stream<Expression> parts = selected instanceof Expression.ObjectOf object
                ? object.operands().stream()
                : Stream.ofNullable(selected);
        return parts.map(SqlText::of).collect(Collectors.toSet());
    }

    public Query withDistinct(boolean newDistinct) {
        return new Query(newDistinct, top, projection, from, where, groupBy, orderBy, offset, limit, span);
    }

    public Query withValue(Expression value) {
        return new Query(
                distinct, top, new Projection.Value(value), from, where, groupBy, orderBy, offset, limit, span);
    }

    public Query withColumns(List<Expression.Field> columns) {
        Projection listed = new Projection.Columns(new Expression.ObjectOf(columns));
        return new Query(distinct, top, listed, from, where, groupBy, orderBy, offset, limit, span);
    }

    public Query withoutOrder() {
        return new Query(distinct, top, projection, from, where, groupBy, List.of(), offset, limit, span);
    }

    public Query withCounts(
            @Nullable Expression newTop, @Nullable Expression newOffset, @Nullable Expression newLimit) {
        return new Query(distinct, newTop, projection, from, where, groupBy, orderBy, newOffset, newLimit, span);
    }

    public Query withWhere(@Nullable Expression condition) {
        return new Query(distinct, top, projection, from, condition, groupBy, orderBy, offset, limit, span);
    }

    /** The alias of the whole item, if the first source is the container itself. */
    public @Nullable String itemAlias() {
        if (from.isEmpty()) {
            return null;
        }
        Source first = from.get(0);
        return first.collection() instanceof Expression.Name && !first.iterates() ? first.alias() : null;
    }

    /** The subquery that stands first in {@code FROM}, and so reads the container in this query's place. */
    public @Nullable Query leadingSubquery() {
        return !from.isEmpty() && from.get(0).collection() instanceof Expression.Subquery inner ? inner.query() : null;
    }
}
