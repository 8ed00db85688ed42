package io.pentacosm.gremlin.mapping;

import com.google.common.collect.Lists;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.value.FieldPath;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.UUID;
import org.apache.tinkerpop.gremlin.process.traversal.Compare;
import org.apache.tinkerpop.gremlin.process.traversal.Contains;
import org.apache.tinkerpop.gremlin.process.traversal.P;
import org.apache.tinkerpop.gremlin.process.traversal.step.util.HasContainer;
import org.apache.tinkerpop.gremlin.structure.T;
import org.bson.BsonObjectId;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.types.ObjectId;
import org.jspecify.annotations.Nullable;

/** Tells core's planner what a list of {@code has} filters implies. The filters still decide each element. */
public record Selections(GraphLayout layout, boolean edges, List<HasContainer> filters) {
    private static final int MAX_PARTITIONS = 1000;

    /** A superset of the elements that pass the filters. */
    public Selection selection() {
        Condition condition =
                Condition.and(filters.stream().map(this::condition).toList());
        List<Key> partitions = partitions();
        boolean narrowed = partitions != null || !condition.conjuncts().isEmpty();
        Selection selection =
                edges && !narrowed ? Adjacency.allEdges() : Selection.all().where(condition);
        return partitions == null ? selection : selection.inPartitions(partitions);
    }

    /** The only ids that the filters allow, or null if they name none. */
    public @Nullable Collection<?> ids() {
        return filters.stream()
                .filter(filter -> isNamed(filter, Fields.ID, T.id))
                .map(filter -> alternatives(filter.getPredicate()))
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** The only partitions, or prefixes of a key of several parts, that the filters allow; null if they name none. */
    public @Nullable List<Key> partitions() {
        List<List<BsonValue>> parts = new ArrayList<>();
        long combinations = 1;
        for (FieldPath path : layout.keys().partition()) {
            List<BsonValue> values = keyValues(path);
            if (values == null || (combinations *= values.size()) > MAX_PARTITIONS) {
                break;
            }
            parts.add(values);
        }
        boolean whole = parts.size() == layout.keys().partition().size();
        if (parts.isEmpty() || (layout.hasSchema() && !whole)) {
            return null;
        }
        return Lists.cartesianProduct(parts).stream()
                .map(layout::partitionOf)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    private @Nullable List<BsonValue> keyValues(FieldPath path) {
        for (HasContainer filter : filters) {
            String field = field(filter);
            Collection<?> values = alternatives(filter.getPredicate());
            if (field != null
                    && path.equals(FieldPath.of(field))
                    && values != null
                    && values.stream().allMatch(Selections::isExactKey)) {
                List<BsonValue> stored = new ArrayList<>();
                for (Object value : values) {
                    stored.add(Values.stored(value));
                    if (value instanceof String text && ObjectId.isValid(text)) {
                        stored.add(new BsonObjectId(new ObjectId(text)));
                    }
                }
                return stored;
            }
        }
        return null;
    }

    private static boolean isExactKey(@Nullable Object value) {
        return value instanceof String
                || value instanceof Boolean
                || value instanceof UUID
                || (value instanceof Number number && ValueRanges.isExact(number));
    }

    private Condition condition(HasContainer filter) {
        if (isNamed(filter, Fields.LABEL, T.label)) {
            return label(filter.getPredicate());
        }
        String field = field(filter);
        List<ValueRange> ranges = field == null ? null : ValueRanges.of(filter.getPredicate());
        if (field == null || ranges == null) {
            return Condition.always();
        }
        Condition bare = Condition.in(FieldPath.of(field), ranges);
        return edges || layout.keys().partition().contains(FieldPath.of(field))
                ? bare
                : Condition.or(List.of(bare, Condition.in(FieldPath.of(field, PropertyEntry.VALUE), ranges)));
    }

    /** An item without a label has the container's name, which no index holds. */
    private Condition label(P<?> predicate) {
        Collection<?> labels = alternatives(predicate);
        if (labels == null || labels.stream().anyMatch(layout.name()::equals)) {
            return Condition.always();
        }
        return Condition.in(
                FieldPath.of(Fields.LABEL),
                labels.stream()
                        .filter(String.class::isInstance)
                        .map(label -> ValueRange.equalTo(new BsonString((String) label)))
                        .toList());
    }

    /** The stored field that a filter tests, or null if it tests the id, the label or nothing. */
    private @Nullable String field(HasContainer filter) {
        return filter.getKey() == null || isNamed(filter, Fields.ID, T.id) || isNamed(filter, Fields.LABEL, T.label)
                ? null
                : Fields.reserved(edges).stored(filter.getKey());
    }

    private static boolean isNamed(HasContainer filter, String cosmosName, T token) {
        return cosmosName.equals(filter.getKey()) || token.getAccessor().equals(filter.getKey());
    }

    /** The values of {@code eq} or {@code within}, or null for any other predicate. */
    private static @Nullable Collection<?> alternatives(P<?> predicate) {
        Object test = predicate.getBiPredicate();
        if (test == Compare.eq) {
            return Collections.singletonList(predicate.getValue());
        }
        return test == Contains.within && predicate.getValue() instanceof Collection<?> values ? values : null;
    }
}
