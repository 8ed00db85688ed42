package io.pentacosm.nosql.resource;

import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Rid;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.jspecify.annotations.Nullable;

/** The throughput of a database or a container, seen as a resource of its own. */
record Offer(
        ResourceType ownerType,
        Rid owner,
        Throughput throughput,
        BsonDocument attributes,
        int highestUnits,
        long modifiedTicks) {
    static final String CONTENT = "content";
    static final String MANUAL_UNITS = "offerThroughput";
    static final String AUTOSCALE = "offerAutopilotSettings";

    /** Autoscale idles at this fraction of its maximum. */
    static final int AUTOSCALE_RANGE = 10;

    static @Nullable Offer of(DatabaseDefinition database) {
        Throughput shared = database.settings().throughput();
        Rid rid = Rid.database(database.id());
        return shared == null
                ? null
                : new Offer(
                        ResourceType.DATABASE,
                        rid,
                        shared,
                        database.settings().attributes(),
                        database.highestUnits(),
                        database.modifiedTicks());
    }

    /** Null if the container shares its database's. One that was given none shows the service's default. */
    static @Nullable Offer of(DatabaseDefinition database, ContainerDefinition container) {
        Throughput own = container.settings().throughput();
        if (own == null && database.settings().throughput() != null) {
            return null;
        }
        Throughput shown = requireNonNullElse(own, Throughput.manual(Throughput.MIN_MANUAL));
        int highest = Math.max(container.highestUnits(), shown.units());
        return new Offer(
                ResourceType.CONTAINER,
                SystemFields.rid(container),
                shown,
                container.settings().attributes(),
                highest,
                container.modifiedTicks());
    }

    Rid rid() {
        return Rid.offer((int) owner.number());
    }

    /** The least that the throughput may be set to. */
    int minimumUnits() {
        return throughput.autoscale()
                ? roundUp(highestUnits / AUTOSCALE_RANGE, Throughput.MIN_AUTOSCALE)
                : Math.max(Throughput.MIN_MANUAL, roundUp(highestUnits / 100, 100));
    }

    static int roundUp(int units, int step) {
        return (units + step - 1) / step * step;
    }

    BsonDocument toJson() {
        int current = throughput.autoscale() ? throughput.units() / AUTOSCALE_RANGE : throughput.units();
        BsonDocument content = new BsonDocument(MANUAL_UNITS, new BsonInt32(current))
                .append("offerIsRUPerMinuteThroughputEnabled", BsonBoolean.FALSE)
                .append(
                        "offerMinimumThroughputParameters",
                        new BsonDocument("maxThroughputEverProvisioned", new BsonInt32(highestUnits)));
        if (throughput.autoscale()) {
            content.put(AUTOSCALE, Provision.autoscaleSettings(throughput, attributes));
        }
        BsonDocument json = new BsonDocument("resource", new BsonString(SystemFields.self(ownerType, owner)))
                .append("offerType", new BsonString("Invalid"))
                .append("offerResourceId", new BsonString(owner.toString()))
                .append("offerVersion", new BsonString("V2"))
                .append(CONTENT, content)
                .append(SystemFields.ID, new BsonString(rid().toString()));
        return SystemFields.addTo(json, ResourceType.OFFER, rid(), modifiedTicks);
    }
}
