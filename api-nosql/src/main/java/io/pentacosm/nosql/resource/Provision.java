package io.pentacosm.nosql.resource;

import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.RequestHead;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/**
 * The throughput that a request asks for.
 *
 * @param throughput null if it asks for none
 * @param upgradePolicy how autoscale's maximum should grow, which is only kept and shown; JSON null if it does not say
 */
record Provision(@Nullable Throughput throughput, BsonValue upgradePolicy) {
    private static final String MAX_UNITS = "maxThroughput";

    /** The name in autoscale settings, and of the attribute that keeps it. */
    private static final String UPGRADE_POLICY = "autoUpgradePolicy";

    Provision(@Nullable Throughput throughput) {
        this(throughput, BsonNull.VALUE);
    }

    /** From the headers of a request to create a database or a container. */
    static Provision requested(RequestHead head) {
        Integer manual = head.integer(Header.OFFER_THROUGHPUT);
        String autoscale = head.header(Header.AUTOSCALE_SETTINGS);
        if (autoscale == null) {
            return new Provision(manual == null ? null : Throughput.manual(manual));
        }
        if (manual != null) {
            throw NoSqlException.badRequest("Throughput is either manual or autoscale, not both.");
        }
        return autoscale(Json.asObject(JsonText.parse(autoscale), "The autoscale settings"));
    }

    static Provision autoscale(BsonDocument settings) {
        int units = requireNonNullElse(Json.integer(settings, MAX_UNITS), 0);
        if (units < Throughput.MIN_AUTOSCALE) {
            throw NoSqlException.badRequest("Requested throughput " + units
                    + " is less than required minimum throughput " + Throughput.MIN_AUTOSCALE + ".");
        }
        return new Provision(
                Throughput.autoscale(units), requireNonNullElse(Json.object(settings, UPGRADE_POLICY), BsonNull.VALUE));
    }

    /** The inverse of {@link #autoscale}, given the attributes of the database or container. */
    static BsonDocument autoscaleSettings(Throughput throughput, BsonDocument attributes) {
        BsonDocument settings = new BsonDocument(MAX_UNITS, new BsonInt32(throughput.units()));
        BsonValue policy = kept(attributes);
        return policy.isNull() ? settings : settings.append(UPGRADE_POLICY, policy);
    }

    DatabaseSettings applyTo(DatabaseSettings settings) {
        DatabaseSettings changed = settings.withThroughput(throughput);
        return isKeptIn(settings.attributes()) ? changed : changed.withAttribute(UPGRADE_POLICY, upgradePolicy);
    }

    ContainerSettings applyTo(ContainerSettings settings) {
        ContainerSettings changed = settings.withThroughput(throughput);
        return isKeptIn(settings.attributes()) ? changed : changed.withAttribute(UPGRADE_POLICY, upgradePolicy);
    }

    private boolean isKeptIn(BsonDocument attributes) {
        return upgradePolicy.equals(kept(attributes));
    }

    private static BsonValue kept(BsonDocument attributes) {
        return attributes.get(UPGRADE_POLICY, BsonNull.VALUE);
    }
}
