package io.pentacosm.nosql.resource;

import static io.pentacosm.nosql.protocol.ResourceType.OFFER;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.DatabaseDefinition;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Feeds;
import io.pentacosm.nosql.route.Routes;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** Reads and changes the throughput of databases and containers. An offer has the number of its owner. */
public final class OfferHandlers {
    private OfferHandlers() {}

    public static void addTo(Routes routes) {
        routes.addMetadata(OFFER, Operation.READ, OfferHandlers::read);
        routes.addMetadata(OFFER, Operation.REPLACE, OfferHandlers::replace);
        Feeds.addTo(routes, OFFER, call -> new Feeds.Listing("", all(call.account())));
    }

    private static Response read(Call call) {
        Offer offer = existing(call);
        return Replies.toRead(call, offer.toJson()).with(Header.MIN_THROUGHPUT, offer.minimumUnits());
    }

    private static Response replace(Call call) {
        int owner = (int) existing(call).owner().number();
        Container container = call.account().findContainer(owner);
        Database database = call.account().findDatabase(owner);
        if (container != null) {
            container.alter(
                    settings -> wanted(call, settings.throughput() != null).applyTo(settings));
        } else if (database != null) {
            database.alter(settings -> wanted(call, true).applyTo(settings));
        }
        Offer offer = existing(call);
        return Replies.of(Status.OK, offer.toJson()).with(Header.MIN_THROUGHPUT, offer.minimumUnits());
    }

    /** Once a user has chosen between manual and autoscale, only a migration changes that, and it picks the units. */
    private static Provision wanted(Call call, boolean chosen) {
        Offer offer = existing(call);
        Replies.checkVersion(call, offer.toJson());
        Throughput current = offer.throughput();
        if (call.head().flag(Header.MIGRATE_TO_MANUAL)) {
            return new Provision(Throughput.manual(current.units()));
        }
        if (call.head().flag(Header.MIGRATE_TO_AUTOSCALE)) {
            int units = Math.max(current.units(), offer.highestUnits() / Offer.AUTOSCALE_RANGE);
            return new Provision(Throughput.autoscale(Offer.roundUp(units, Throughput.MIN_AUTOSCALE)));
        }
        BsonDocument content = Json.asObject(call.bodyObject().get(Offer.CONTENT), "An offer's content");
        BsonDocument autoscale = Json.object(content, Offer.AUTOSCALE);
        if (chosen && current.autoscale() != (autoscale != null)) {
            throw NoSqlException.badRequest("To switch between manual and autoscale throughput, migrate the offer with "
                    + Header.MIGRATE_TO_AUTOSCALE.httpName() + " or " + Header.MIGRATE_TO_MANUAL.httpName() + ".");
        }
        return autoscale != null
                ? Provision.autoscale(autoscale)
                : new Provision(Throughput.manual(requireNonNullElse(Json.integer(content, Offer.MANUAL_UNITS), 0)));
    }

    private static Offer existing(Call call) {
        String rid = call.path().name(OFFER);
        Offer offer = find(call.account(), (int) Rid.numberOf(rid));
        if (offer == null || !offer.rid().toString().equals(rid)) {
            throw NoSqlException.notFound();
        }
        return offer;
    }

    private static @Nullable Offer find(Account account, int owner) {
        Container container = account.findContainer(owner);
        if (container != null) {
            return Offer.of(container.database().definition(), container.definition());
        }
        Database database = account.findDatabase(owner);
        return database == null ? null : Offer.of(database.definition());
    }

    private static List<BsonDocument> all(Account account) {
        List<@Nullable Offer> offers = new ArrayList<>();
        for (DatabaseDefinition definition : account.databaseDefinitions()) {
            Database database = account.findDatabase(definition.id());
            if (database != null) {
                offers.add(Offer.of(definition));
                database.containerDefinitions().forEach(container -> offers.add(Offer.of(definition, container)));
            }
        }
        return offers.stream().filter(Objects::nonNull).map(Offer::toJson).toList();
    }
}
