package io.pentacosm.nosql.sql;

import io.pentacosm.nosql.sql.syntax.Expression;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The aliases that an expression can see.
 *
 * @param aliases the slots of this query's own aliases
 * @param grouping set in the select list of a query that groups, where those aliases are out of reach
 */
record Scope(@Nullable Scope outer, Map<String, Integer> aliases, Grouping.@Nullable Builder grouping) {
    static final Scope EMPTY = new Scope(null, Map.of(), null);

    Scope inner() {
        return new Scope(this, Map.of(), null);
    }

    Scope with(String alias, int slot) {
        Map<String, Integer> all = new HashMap<>(aliases);
        all.put(alias, slot);
        return new Scope(outer, all, grouping);
    }

    Scope groupedBy(Grouping.@Nullable Builder newGrouping) {
        return new Scope(outer, aliases, newGrouping);
    }

    int resolve(Expression.Name name) {
        for (Scope scope = this; scope != null; scope = scope.outer) {
            Integer slot = scope.aliases.get(name.name());
            if (slot != null && scope.grouping != null) {
                throw name.span()
                        .error(
                                "SC2102",
                                "Property reference '" + name.name()
                                        + "' is invalid in the select list because it is not contained in either an aggregate function or the GROUP BY clause.");
            }
            if (slot != null) {
                return slot;
            }
        }
        throw name.span().error("SC2001", "Identifier '" + name.name() + "' could not be resolved.");
    }

    /** The slot of the group key, of this query or one around it, that the expression repeats. */
    @Nullable
    Integer groupKey(Expression expression) {
        Integer slot = grouping == null ? null : grouping.keySlot(expression);
        if (slot != null || outer == null) {
            return slot;
        }
        Integer outerSlot = outer.groupKey(expression);
        return outerSlot == null || usesOwnAlias(expression) ? null : outerSlot;
    }

    /** If so, the expression means something else here than the same text does further out. */
    private boolean usesOwnAlias(Expression expression) {
        return expression.contains(part -> part instanceof Expression.Name name && aliases.containsKey(name.name()));
    }
}
