package io.pentacosm.core.catalog;

import com.google.common.collect.Lists;
import io.pentacosm.core.rule.Rule;
import io.pentacosm.core.value.Documents;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * What users choose about a container. All but the keys can be altered.
 *
 * @param throughput its own. Without it, the container shares its database's, or else has no limit.
 * @param history how long the change feed keeps deletes and earlier versions
 * @param attributes the adapters' own settings, each under a name of its own
 */
public record ContainerSettings(
        KeyLayout keys,
        @Nullable Rule schema,
        @Nullable Rule validator,
        List<IndexDefinition> indexes,
        ExpiryRules expiry,
        @Nullable Throughput throughput,
        Duration history,
        BsonDocument attributes) {
    public static final Duration DEFAULT_HISTORY = Duration.ofHours(1);

    public ContainerSettings {
        indexes = List.copyOf(indexes);
    }

    /** No indexes, rules or limits. */
    public static ContainerSettings of(KeyLayout keys) {
        return new ContainerSettings(
                keys, null, null, List.of(), ExpiryRules.NONE, null, DEFAULT_HISTORY, new BsonDocument());
    }

    /** The same settings for a new container with other keys. */
    public ContainerSettings withKeys(KeyLayout newKeys) {
        return new ContainerSettings(newKeys, schema, validator, indexes, expiry, throughput, history, attributes);
    }

    public ContainerSettings withSchema(@Nullable Rule newSchema) {
        return new ContainerSettings(keys, newSchema, validator, indexes, expiry, throughput, history, attributes);
    }

    public ContainerSettings withValidator(@Nullable Rule newValidator) {
        return new ContainerSettings(keys, schema, newValidator, indexes, expiry, throughput, history, attributes);
    }

    public ContainerSettings withIndexes(List<IndexDefinition> newIndexes) {
        return new ContainerSettings(keys, schema, validator, newIndexes, expiry, throughput, history, attributes);
    }

    /** Adds the index, in place of any of its name. */
    public ContainerSettings withIndex(IndexDefinition index) {
        List<IndexDefinition> all = new ArrayList<>(indexes);
        int at = Lists.transform(indexes, IndexDefinition::name).indexOf(index.name());
        if (at < 0) {
            all.add(index);
        } else {
            all.set(at, index);
        }
        return withIndexes(all);
    }

    public ContainerSettings withoutIndex(String name) {
        return withIndexes(
                indexes.stream().filter(index -> !index.name().equals(name)).toList());
    }

    public ContainerSettings withExpiry(ExpiryRules newExpiry) {
        return new ContainerSettings(keys, schema, validator, indexes, newExpiry, throughput, history, attributes);
    }

    public ContainerSettings withThroughput(@Nullable Throughput newThroughput) {
        return new ContainerSettings(keys, schema, validator, indexes, expiry, newThroughput, history, attributes);
    }

    public ContainerSettings withHistory(Duration newHistory) {
        return new ContainerSettings(keys, schema, validator, indexes, expiry, throughput, newHistory, attributes);
    }

    public ContainerSettings withAttribute(String name, BsonValue value) {
        BsonDocument all = Documents.fields(attributes).append(name, value);
        return new ContainerSettings(keys, schema, validator, indexes, expiry, throughput, history, all);
    }
}
