package io.pentacosm.nosql.query;

import io.pentacosm.core.item.Item;
import io.pentacosm.nosql.mapping.ItemView;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.sql.CompiledQuery;
import io.pentacosm.nosql.sql.Environment;
import io.pentacosm.nosql.sql.InputItem;
import io.pentacosm.nosql.sql.QueryRun;
import io.pentacosm.nosql.sql.function.Functions;
import io.pentacosm.nosql.sql.syntax.Expression;
import io.pentacosm.nosql.sql.syntax.Query;
import io.pentacosm.nosql.sql.value.Values;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A container's computed properties: each is a name and a query, {@code SELECT VALUE ... FROM c}, over one item. */
public final class ComputedProperties {
    /** Where a container's definition lists them. */
    public static final String FIELD = "computedProperties";

    private static final int MAX_PROPERTIES = 20;

    private final Map<String, String> queries;
    private final Environment environment;
    private final Map<String, QueryRun> runs = new HashMap<>();

    ComputedProperties(Map<String, String> queries, Environment environment) {
        this.queries = queries;
        this.environment = environment;
    }

    /** Refuses a definition's list unless every property is well formed, and depends on nothing but its item. */
    public static BsonValue checked(BsonValue listed) {
        if (!listed.isArray() || listed.asArray().size() > MAX_PROPERTIES) {
            throw NoSqlException.badRequest("One of the specified inputs is invalid: " + FIELD
                    + " must be an array of at most " + MAX_PROPERTIES + " properties.");
        }
        Set<String> names = new HashSet<>();
        for (BsonValue property : listed.asArray()) {
            if (!(Values.property(property, "name") instanceof BsonString name)
                    || !(Values.property(property, "query") instanceof BsonString query)) {
                throw NoSqlException.badRequest("A computed property needs a name and a query.");
            }
            if (name.getValue().isEmpty()
                    || SystemFields.RESERVED.stored(name.getValue()) == null
                    || !names.add(name.getValue())) {
                throw NoSqlException.badRequest(
                        "The computed property name '" + name.getValue() + "' is empty, reserved or repeated.");
            }
            if (!isValueOfOneItem(Queries.compile(query.getValue()))) {
                throw NoSqlException.badRequest(
                        "The query of the computed property '" + name.getValue() + "' must be SELECT VALUE ... FROM c, "
                                + "without other clauses, subqueries, parameters, user defined functions or functions whose result changes.");
            }
        }
        return listed;
    }

    private static boolean isValueOfOneItem(CompiledQuery compiled) {
        Query query = compiled.syntax();
        return compiled.isItemByItem()
                && query.from().size() == 1
                && query.itemAlias() != null
                && query.where() == null
                && query.orderBy().isEmpty()
                && query.top() == null
                && query.limit() == null
                && query.projection() instanceof Query.Projection.Value value
                && !value.expression()
                        .contains(part -> part instanceof Expression.Subquery
                                || part instanceof Expression.Parameter
                                || part instanceof Expression.UserCall
                                || (part instanceof Expression.Call call && !Functions.isRepeatable(call)));
    }

    /** The item as queries see it: these properties can be read by name, but are no part of the whole. */
    BsonDocument view(ItemView view, Item item) {
        Function<String, @Nullable BsonValue> stored = name -> view.field(item, name);
        return new LazyView(
                name -> queries.containsKey(name)
                        ? compute(name, new LazyView(stored, view, item))
                        : stored.apply(name),
                view,
                item);
    }

    private @Nullable BsonValue compute(String name, BsonDocument item) {
        List<BsonValue> result = new ArrayList<>(1);
        runs.computeIfAbsent(
                        name,
                        unused -> Queries.compile(Objects.requireNonNull(queries.get(name)))
                                .start(environment))
                .forEachResult(new InputItem(item, 0), result::add);
        return result.isEmpty() ? null : result.get(0);
    }
}
