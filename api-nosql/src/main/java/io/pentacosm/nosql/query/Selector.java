package io.pentacosm.nosql.query;

import com.google.common.collect.Lists;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.Order;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import io.pentacosm.nosql.mapping.PolicyPaths;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.sql.QueryRun;
import io.pentacosm.nosql.sql.value.JsonType;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Derives from a query the selection that core's planner reads: a superset of the items whose view gives a result. */
final class Selector {
    /** The order of {@link JsonType}. Documents and arrays are left out, since indexes do not sort them as queries do. */
    private static final Map<TermType, Integer> RANKS =
            Map.of(TermType.MISSING, 0, TermType.NULL, 1, TermType.BOOLEAN, 2, TermType.NUMBER, 3, TermType.STRING, 4);

    /** The strings that the view may show with one more tilde, when they are keys. */
    private static final ValueRange TILDE_FIRST = ValueRange.startingWith("~");

    private final QueryRun run;
    private final ItemScope scope;
    private final KeyLayout layout;
    private final StoredKeys keys;
    private final Constraint constraint;
    private final Map<FieldPath, Boolean> holdsOnlyJson = new HashMap<>();

    Selector(QueryRun run, ItemScope scope) {
        this.run = run;
        this.scope = scope;
        layout = scope.container().settings().keys();
        keys = new StoredKeys(scope.container());
        constraint = ConstraintFinder.of(run);
    }

    Selection selection() {
        Selection selection = scope.within().where(condition(constraint)).orderedBy(order());
        List<Key> partitions = selection.partitions() == null ? keys.partitions(constraint) : null;
        if (partitions != null) {
            selection = selection.inPartitions(partitions);
        }
        List<BsonValue> ids = constraint.valuesAt(List.of(SystemFields.ID));
        return ids == null ? selection : selection.withIds(keys.ids(ids));
    }

    /** The stored fields that the query's conditions name. */
    List<FieldPath> filteredFields() {
        return constraint
                .leaves()
                .map(leaf -> stored(leaf.path().names()))
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    /** The stored fields of the query's {@code ORDER BY}, or none unless every key is one. */
    List<IndexDefinition.Field> orderFields() {
        List<List<String>> paths = run.descending().isEmpty() ? List.of() : ConstraintFinder.orderPaths(run);
        List<IndexDefinition.Field> fields = new ArrayList<>();
        for (int index = 0; index < paths.size(); index++) {
            FieldPath path = stored(paths.get(index));
            if (path == null) {
                return List.of();
            }
            fields.add(new IndexDefinition.Field(path, run.descending().get(index)));
        }
        return fields;
    }

    private Order order() {
        if (!run.query().isItemByItem()) {
            return Order.ANY;
        }
        if (run.descending().isEmpty()) {
            // The service promises no order, but gives this one, and applications come to rely on it.
            return Order.CREATION_IF_CHEAP;
        }
        List<IndexDefinition.Field> fields = orderFields();
        return !fields.isEmpty() && fields.stream().allMatch(field -> isShownAsStored(field.path()))
                ? new Order.ByValues(fields, RANKS, true)
                : Order.ANY;
    }

    private Condition condition(Constraint part) {
        if (part instanceof Constraint.All all) {
            return Condition.and(all.parts().stream().map(this::condition).toList());
        }
        if (part instanceof Constraint.Any any) {
            return Condition.or(any.parts().stream().map(this::condition).toList());
        }
        Constraint.Leaf leaf = (Constraint.Leaf) part;
        FieldPath path = stored(leaf.path().names());
        if (path == null) {
            return Condition.always();
        }
        if (isKey(path)) {
            return keyCondition(path, leaf);
        }
        return Condition.in(path, holdsOnlyJson(path) ? StoredRanges.exact(leaf) : StoredRanges.widened(leaf));
    }

    /** Each key has one spelling in the view, which is not always the view of its value. */
    private Condition keyCondition(FieldPath path, Constraint.Leaf leaf) {
        if (leaf.path().throughArray()) {
            return Condition.always();
        }
        if (leaf instanceof Constraint.OneOf oneOf) {
            List<BsonValue> values = path.equals(FieldPath.ID)
                    ? Lists.transform(keys.ids(oneOf.values()), Key::asValue)
                    : keys.partValues(layout.partition().indexOf(path), oneOf.values());
            return Condition.in(path, values.stream().map(ValueRange::equalTo).toList());
        }
        if (layout.spelling() != KeyLayout.Spelling.STRINGS_BARE || !holdsOnlyJson(path)) {
            return Condition.always();
        }

        return Condition.in(
                path,
                Stream.concat(StoredRanges.exact(leaf).stream(), Stream.of(TILDE_FIRST))
                        .toList());
    }

    private boolean isShownAsStored(FieldPath path) {
        if (!isKey(path)) {
            return holdsOnlyJson(path);
        }
        return layout.spelling() == KeyLayout.Spelling.STRINGS_BARE
                && holdsOnlyJson(path)
                && (path.equals(FieldPath.ID)
                        || scope.reader()
                                        .select(Selection.all().where(Condition.in(path, TILDE_FIRST)))
                                        .next()
                                == null);
    }

    private boolean isKey(FieldPath path) {
        return path.equals(FieldPath.ID) || layout.partition().contains(path);
    }

    private boolean holdsOnlyJson(FieldPath path) {
        return path.equals(FieldPath.MODIFIED) || holdsOnlyJson.computeIfAbsent(path, scope.reader()::holdsOnlyJson);
    }

    /** Null if the view makes the value up, as it does the fields under a name such as {@code $timestamp}. */
    private static @Nullable FieldPath stored(List<String> names) {
        boolean madeUp = names.isEmpty() || names.stream().skip(1).anyMatch(name -> name.startsWith("$"));
        return madeUp ? null : PolicyPaths.stored(names);
    }
}
