package io.pentacosm.nosql.sql;

import io.pentacosm.nosql.sql.function.Aggregate;
import io.pentacosm.nosql.sql.syntax.Expression;
import io.pentacosm.nosql.sql.syntax.PropertyPath;
import io.pentacosm.nosql.sql.syntax.Query;
import io.pentacosm.nosql.sql.syntax.Query.Source;
import io.pentacosm.nosql.sql.value.Values;
import java.util.function.Predicate;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Checks and compiles the clauses of one query, in the order in which they declare and use aliases. */
final class SelectCompiler {
    private final Query query;
    private final Symbols symbols;
    private Scope scope;
    private int lastSourceSlot;

    SelectCompiler(Query query, Scope outer, Symbols symbols) {
        this.query = query;
        this.symbols = symbols;
        scope = outer.inner();
    }

    /** @param readsInput whether the first source names the container, rather than an alias from around the query */
    static Select subquery(Query query, Scope outer, Symbols symbols, boolean readsInput) {
        if (query.top() != null) {
            throw query.span().error("SC2203", "'TOP' is not supported in subqueries.");
        }
        if (!query.orderBy().isEmpty()) {
            throw query.span().error("SC2202", "'ORDER BY' is not supported in subqueries.");
        }
        if (query.offset() != null) {
            throw query.span().error("SC2204", "'OFFSET LIMIT' clause is not supported in subqueries.");
        }
        return new SelectCompiler(query, outer, symbols).compile(readsInput);
    }

    static boolean groups(Query query) {
        Expression selected = query.selected();
        return !query.groupBy().isEmpty() || (selected != null && Aggregate.occursIn(selected));
    }

    Select compile(boolean readsInput) {
        Symbols.checkJoins(query);
        Rows rows = Rows.SINGLE;
        for (int index = 0; index < query.from().size(); index++) {
            Rows source = source(query.from().get(index), readsInput && index == 0);
            rows = index == 0 ? source : join(rows, source);
        }
        if (query.where() != null) {
            rows = filter(rows, expressions().compile(query.where()));
        }
        if (!groups(query)) {
            return new Select(rows, null, projection(scope), query.distinct());
        }
        Grouping.Builder grouping = new Grouping.Builder();
        for (Expression key : query.groupBy()) {
            grouping.addKey(key, new Grouping.Key(expressions().compile(key), symbols.newSlot()));
        }
        Evaluator projection = projection(scope.groupedBy(grouping));
        return new Select(rows, grouping.build(), projection, query.distinct());
    }

    /** Compiles expressions that see the aliases declared so far. */
    ExpressionCompiler expressions() {
        return new ExpressionCompiler(scope, symbols);
    }

    private Evaluator projection(Scope visible) {
        Expression selected = query.selected();
        if (selected != null) {
            return new ExpressionCompiler(visible, symbols).compile(selected);
        }
        if (query.from().isEmpty()) {
            throw query.span().error("SC2004", "'SELECT *' is not valid if FROM clause is omitted.");
        }
        if (query.from().size() > 1) {
            throw query.span().error("SC2040", "'SELECT *' is only valid with a single input set.");
        }
        if (!query.groupBy().isEmpty()) {
            throw query.span().error("SC2103", "'SELECT *' is not valid with the GROUP BY clause.");
        }
        int slot = lastSourceSlot;
        return frame -> frame.slots[slot];
    }

    private static Rows join(Rows left, Rows right) {
        return (frame, action) -> left.forEach(frame, () -> right.forEach(frame, action));
    }

    private static Rows filter(Rows rows, Evaluator condition) {
        return (frame, action) ->
                rows.forEach(frame, () -> !Values.isTrue(condition.evaluate(frame)) || action.getAsBoolean());
    }

    private Rows source(Source source, boolean readsInput) {
        Producer values = values(source.collection(), readsInput);
        Producer rows = source.iterates() ? elementsOf(values) : values;
        int slot = declare(source.alias());
        return (frame, action) -> rows.forEach(frame, value -> {
            frame.environment.checkTime();
            frame.slots[slot] = value;
            return action.getAsBoolean();
        });
    }

    private int declare(@Nullable String alias) {
        lastSourceSlot = symbols.newSlot();
        if (alias != null) {
            if (scope.aliases().containsKey(alias)) {
                throw query.span().error("SC2002", "The input set alias '" + alias + "' is already in use.");
            }
            scope = scope.with(alias, lastSourceSlot);
        }
        return lastSourceSlot;
    }

    private Producer values(Expression collection, boolean readsInput) {
        if (collection instanceof Expression.Subquery subquery) {
            return subquery(subquery.query(), scope, symbols, readsInput)::forEachResult;
        }
        if (!readsInput) {
            return valueOf(expressions().compile(collection));
        }
        // Whatever name the path starts with stands for the container.
        Expression.Name root = PropertyPath.rootOf(collection);
        if (root == null) {
            throw query.span().error("SC1001", "The first source of a query must be the container or a path in it.");
        }
        int itemSlot = symbols.newSlot();
        Scope container = Scope.EMPTY.with(root.name(), itemSlot);
        Producer withinItem = valueOf(new ExpressionCompiler(container, symbols).compile(collection));
        return (frame, sink) -> {
            for (InputItem item : frame.input) {
                frame.environment.checkTime();
                frame.itemNumber = item.number();
                frame.resultsOfItem = 0;
                frame.slots[itemSlot] = item.view();
                if (!withinItem.forEach(frame, sink)) {
                    return false;
                }
            }
            return true;
        };
    }

    private static Producer valueOf(Evaluator path) {
        return (frame, sink) -> {
            BsonValue value = path.evaluate(frame);
            return !Values.isDefined(value) || sink.test(value);
        };
    }

    private static Producer elementsOf(Producer collections) {
        return (frame, sink) -> collections.forEach(frame, collection -> {
            if (!collection.isArray()) {
                return true;
            }
            for (BsonValue element : collection.asArray()) {
                if (!sink.test(element)) {
                    return false;
                }
            }
            return true;
        });
    }

    /** Gives values to a sink until it returns false, and says whether it never did. */
    @FunctionalInterface
    private interface Producer {
        boolean forEach(Frame frame, Predicate<BsonValue> sink);
    }
}
