package io.pentacosm.nosql.definition;

import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.nosql.mapping.CatalogNames;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.query.ComputedProperties;
import io.pentacosm.nosql.sql.ContainerTraits;
import java.time.Duration;
import java.util.List;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonNull;
import org.bson.BsonString;

/** Turns a container's definition into core's settings and back, whichever API made the container. */
public final class ContainerJson {
    static final String INDEXING = "indexingPolicy";

    /** The container attribute that keeps, as written, the policies for which core has no setting. */
    private static final String POLICIES = "nosql";

    /** The attribute that marks a container whose definition named the first version of the hash, which is the default. */
    private static final String NAMES_VERSION = "nosqlNamesHashVersion";

    private static final String PARTITION_KEY = "partitionKey";
    private static final String UNIQUE_KEYS = "uniqueKeyPolicy";
    private static final String DEFAULT_TTL = "defaultTtl";
    private static final String CHANGE_FEED = "changeFeedPolicy";
    private static final String CONFLICTS = "conflictResolutionPolicy";
    private static final String GEOSPATIAL = "geospatialConfig";
    private static final String ANALYTICAL_TTL = "analyticalStorageTtl";
    private static final List<String> KEPT_AS_WRITTEN =
            List.of(SearchPolicies.EMBEDDING_POLICY, SearchPolicies.FULL_TEXT_POLICY, CHANGE_FEED);
    private static final List<String> UNSUPPORTED = List.of("clientEncryptionPolicy", "materializedViewDefinition");
    private static final List<String> CHILDREN = List.of("docs", "sprocs", "triggers", "udfs", "conflicts");

    private ContainerJson() {}

    public static BsonDocument of(ContainerDefinition container) {
        ContainerSettings settings = container.settings();
        BsonDocument json = new BsonDocument(SystemFields.ID, new BsonString(CatalogNames.shown(container.name())))
                .append(INDEXING, IndexingPolicy.implied(settings))
                .append(
                        PARTITION_KEY,
                        PartitionKeyDefinition.of(
                                settings.keys(), settings.attributes().containsKey(NAMES_VERSION)))
                .append(UNIQUE_KEYS, UniqueKeyPolicy.of(settings))
                .append(CONFLICTS, conflictPolicy(new BsonDocument()))
                .append(GEOSPATIAL, geospatialConfig(new BsonDocument()));
        json.putAll(policies(settings));
        Integer defaultSeconds = settings.expiry().defaultSeconds();
        if (defaultSeconds != null) {
            json.put(DEFAULT_TTL, new BsonInt32(defaultSeconds));
        }
        SystemFields.addTo(json, ResourceType.CONTAINER, SystemFields.rid(container), container.modifiedTicks());
        CHILDREN.forEach(child -> json.put("_" + child, new BsonString(child + "/")));
        return json;
    }

    /** The policies that are kept as written, such as {@code vectorEmbeddingPolicy}, by their names in the definition. */
    public static BsonDocument policies(ContainerSettings settings) {
        return settings.attributes().getDocument(POLICIES, new BsonDocument());
    }

    public static ContainerSettings newSettings(BsonDocument json) {
        KeyLayout keys = PartitionKeyDefinition.read(part(json, PARTITION_KEY));
        ContainerSettings settings = withPolicies(
                ContainerSettings.of(keys).withIndexes(UniqueKeyPolicy.read(part(json, UNIQUE_KEYS))), json);
        return PartitionKeyDefinition.namesFirstVersion(part(json, PARTITION_KEY))
                ? settings.withAttribute(NAMES_VERSION, BsonBoolean.TRUE)
                : settings;
    }

    /** The settings after a replace. What other APIs have set, such as their own indexes, is left alone. */
    public static ContainerSettings replacedSettings(ContainerSettings current, BsonDocument json) {
        if (!PartitionKeyDefinition.describes(part(json, PARTITION_KEY), current.keys())) {
            throw NoSqlException.badRequest("Document collection partition key cannot be changed.");
        }
        if (Json.object(json, UNIQUE_KEYS) != null && !UniqueKeyPolicy.describes(part(json, UNIQUE_KEYS), current)) {
            throw NoSqlException.badRequest("The unique index cannot be modified. Copy to a new container instead.");
        }
        ContainerSettings replaced = withPolicies(current, json);
        SearchPolicies.checkReplace(policies(current), json);
        return replaced;
    }

    private static ContainerSettings withPolicies(ContainerSettings settings, BsonDocument json) {
        IndexingPolicy indexing = IndexingPolicy.read(part(json, INDEXING));
        Integer defaultSeconds = Json.integer(json, DEFAULT_TTL);
        if (defaultSeconds != null && indexing.isOff()) {
            throw NoSqlException.badRequest("Time to live cannot be used with the indexing mode 'none'.");
        }
        SearchPolicies.check(json);
        return indexing.applyTo(settings)
                .withExpiry(new ExpiryRules(defaultSeconds, settings.expiry().byField()))
                .withHistory(history(part(json, CHANGE_FEED), settings.history()))
                .withAttribute(POLICIES, keptPolicies(json).append(INDEXING, indexing.json()));
    }

    private static BsonDocument keptPolicies(BsonDocument json) {
        for (String name : UNSUPPORTED) {
            if (json.isDocument(name) || !Json.list(json, name).isEmpty()) {
                throw NoSqlException.unsupported(name);
            }
        }
        BsonDocument kept = new BsonDocument(CONFLICTS, conflictPolicy(part(json, CONFLICTS)))
                .append(GEOSPATIAL, geospatialConfig(part(json, GEOSPATIAL)));
        for (String name : KEPT_AS_WRITTEN) {
            if (Json.object(json, name) != null) {
                kept.put(name, part(json, name));
            }
        }
        if (!json.get(ComputedProperties.FIELD, BsonNull.VALUE).isNull()) {
            kept.put(
                    ComputedProperties.FIELD,
                    ComputedProperties.checked(json.get(ComputedProperties.FIELD, BsonNull.VALUE)));
        }
        // Refuses now what would otherwise fail every query.
        ContainerTraits.of(kept);
        Integer analyticalSeconds = Json.integer(json, ANALYTICAL_TTL);
        return analyticalSeconds == null ? kept : kept.append(ANALYTICAL_TTL, new BsonInt32(analyticalSeconds));
    }

    private static Duration history(BsonDocument policy, Duration otherwise) {
        Integer minutes = Json.integer(policy, "retentionDuration");
        if (minutes != null && minutes < 0) {
            throw NoSqlException.badRequest("The change feed's retentionDuration cannot be negative.");
        }
        return minutes == null || minutes == 0 ? otherwise : Duration.ofMinutes(minutes);
    }

    private static BsonDocument conflictPolicy(BsonDocument written) {
        String mode = Json.choice(written, "mode", "LastWriterWins", "Custom");
        String path = Json.string(written, "conflictResolutionPath");
        String procedure = Json.string(written, "conflictResolutionProcedure");
        return new BsonDocument("mode", new BsonString(mode))
                .append(
                        "conflictResolutionPath",
                        new BsonString(path != null ? path : mode.equals("Custom") ? "" : "/_ts"))
                .append("conflictResolutionProcedure", new BsonString(procedure != null ? procedure : ""));
    }

    private static BsonDocument geospatialConfig(BsonDocument written) {
        return new BsonDocument("type", new BsonString(Json.choice(written, "type", "Geography", "Geometry")));
    }

    static BsonDocument part(BsonDocument json, String name) {
        BsonDocument part = Json.object(json, name);
        return part == null ? new BsonDocument() : part;
    }
}
