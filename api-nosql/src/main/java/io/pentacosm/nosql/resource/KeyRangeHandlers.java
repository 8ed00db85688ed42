package io.pentacosm.nosql.resource;

import static io.pentacosm.nosql.protocol.ResourceType.KEY_RANGE;

import io.pentacosm.core.Container;
import io.pentacosm.core.Partitions;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.PhysicalPartition;
import io.pentacosm.core.placement.HashRange;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Feeds;
import io.pentacosm.nosql.route.Preconditions;
import io.pentacosm.nosql.route.Routes;
import java.util.List;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonString;

/** Shows a container's physical partitions as partition key ranges, by which clients route their requests. */
public final class KeyRangeHandlers {
    private KeyRangeHandlers() {}

    public static void addTo(Routes routes) {
        Feeds.addTo(
                routes,
                KEY_RANGE,
                call -> listing(call.container(), call.container().partitions()));
        // This takes the place of the paged list.
        routes.addRouting(KEY_RANGE, Operation.LIST, KeyRangeHandlers::list);
        routes.addMetadata(KEY_RANGE, Operation.READ, KeyRangeHandlers::read);
    }

    /** Always one page, since a client can use only a map without gaps. It asks again until it is told 304. */
    private static Response list(Call call) {
        Partitions partitions = call.container().partitions();
        // Every split makes higher ids, so the highest tells the map's version.
        int version =
                partitions.all().stream().mapToInt(PhysicalPartition::id).max().orElseThrow();
        String etag = "\"" + (version + 1) + "\"";
        if (Preconditions.of(call.head()).clientHas(etag)) {
            return Response.empty(Status.NOT_MODIFIED).with(Header.ETAG, etag);
        }
        Feeds.Listing listing = listing(call.container(), partitions);
        return Feeds.reply(KEY_RANGE, listing.ownerRid(), listing.resources()).with(Header.ETAG, etag);
    }

    private static Response read(Call call) {
        String field = call.path().byRid() ? SystemFields.RID : SystemFields.ID;
        BsonString wanted = new BsonString(call.path().name(KEY_RANGE));
        return listing(call.container(), call.container().partitions()).resources().stream()
                .filter(range -> wanted.equals(range.get(field)))
                .map(range -> Replies.toRead(call, range))
                .findFirst()
                .orElseThrow(NoSqlException::notFound);
    }

    private static Feeds.Listing listing(Container container, Partitions partitions) {
        ContainerDefinition definition = container.definition();
        List<BsonDocument> ranges = partitions.all().stream()
                .map(partition -> toJson(definition, partition, partitions.range(partition)))
                .toList();
        return new Feeds.Listing(SystemFields.rid(definition).toString(), ranges);
    }

    private static BsonDocument toJson(ContainerDefinition container, PhysicalPartition partition, HashRange range) {
        BsonDocument json = new BsonDocument(SystemFields.ID, new BsonString(String.valueOf(partition.id())))
                .append("minInclusive", new BsonString(range.min()))
                .append("maxExclusive", new BsonString(range.max()))
                .append("ridPrefix", new BsonInt32(partition.id()))
                .append(
                        "throughputFraction",
                        new BsonDouble(1.0 / container.partitions().size()))
                .append("status", new BsonString("online"))
                .append(
                        "parents",
                        Json.array(partition.parents().stream()
                                .map(String::valueOf)
                                .toList()));
        Rid rid = SystemFields.rid(container).child(KEY_RANGE, partition.id() + 1L);
        return SystemFields.addTo(json, KEY_RANGE, rid, container.modifiedTicks());
    }
}
