package io.pentacosm.nosql.query;

import com.google.common.collect.Lists;
import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.mapping.Addresses;
import io.pentacosm.nosql.mapping.PolicyPaths;
import io.pentacosm.nosql.mapping.SystemFields;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Stream;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Turns what a query says about the view's {@code id} and partition key into the container's own keys. */
final class StoredKeys {
    /** Past this many combinations, a shorter prefix of a hierarchical key is used. */
    private static final int MAX_KEYS = 10_000;

    private final KeyLayout layout;
    private final Addresses addresses;

    StoredKeys(Container container) {
        layout = container.settings().keys();
        addresses = container.addresses();
    }

    /** The partition keys, or prefixes of them, that hold every result; null if they cannot be listed. */
    @Nullable
    List<Key> partitions(Constraint constraint) {
        List<List<BsonValue>> parts = new ArrayList<>();
        long count = 1;
        for (int part = 0; part < layout.partition().size(); part++) {
            List<String> names = addresses.partIsJsonId(part)
                    ? List.of(SystemFields.ID)
                    : PolicyPaths.shown(layout.partition().get(part));
            List<BsonValue> shown = constraint.valuesAt(names);
            if (shown == null || count * shown.size() > MAX_KEYS) {
                break;
            }
            count *= shown.size();
            parts.add(partValues(part, shown));
        }
        return parts.isEmpty()
                ? null
                : Lists.cartesianProduct(parts).stream().map(Key::new).toList();
    }

    /** The stored values of one part of the partition key that the view shows as these. */
    List<BsonValue> partValues(int part, List<BsonValue> shown) {
        return parseEach(shown, value -> addresses.partOfJson(part, value));
    }

    /** The ids that the view shows as these values. */
    List<Key> ids(List<BsonValue> shown) {
        return parseEach(
                shown.stream().filter(BsonValue::isString).toList(),
                text -> addresses.parseUrlId(text.asString().getValue()));
    }

    /** Leaves out what spells no key of this container, since no item shows it. */
    private static <T> List<T> parseEach(List<BsonValue> shown, Function<BsonValue, T> parser) {
        return shown.stream()
                .distinct()
                .flatMap(value -> {
                    try {
                        return Stream.of(parser.apply(value));
                    } catch (CoreException noSuchKey) {
                        return Stream.empty();
                    }
                })
                .toList();
    }
}
