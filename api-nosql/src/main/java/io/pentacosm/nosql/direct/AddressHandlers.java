package io.pentacosm.nosql.direct;

import com.google.common.base.Splitter;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Routes;
import java.util.List;
import java.util.Set;
import java.util.function.IntSupplier;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;

/**
 * Tells Direct mode clients where each range's replicas are. All are this server. Each range is given a primary and one
 * secondary, since clients look for a secondary first when they read at the two strongest levels.
 */
public record AddressHandlers(IntSupplier directPort) {
    /** The range that holds databases, containers and users. */
    private static final String MASTER_RANGE = "M";

    public void addTo(Routes routes) {
        routes.addRouting(ResourceType.DATABASE, Operation.LOCATE, call -> addresses(call, List.of(MASTER_RANGE)));
        routes.addRouting(ResourceType.ITEM, Operation.LOCATE, call -> addresses(call, ranges(call)));
    }

    /** A range that has been split is left out, which makes the client fetch the ranges again. */
    private static List<String> ranges(Call call) {
        String listed = call.head().header(Header.RANGE_IDS);
        Set<String> wanted =
                listed == null ? Set.of() : Set.copyOf(Splitter.on(',').splitToList(listed));
        return call.container().partitions().all().stream()
                .map(range -> String.valueOf(range.id()))
                .filter(id -> wanted.isEmpty() || wanted.contains(id))
                .toList();
    }

    private Response addresses(Call call, List<String> ranges) {
        BsonArray addresses = new BsonArray();
        for (String range : ranges) {
            addresses.add(address(call, range, true));
            addresses.add(address(call, range, false));
        }
        // The misspellings, here and below, are the protocol's.
        return Response.json(
                Status.OK, new BsonDocument("Addresss", addresses).append("_count", new BsonInt32(addresses.size())));
    }

    private BsonDocument address(Call call, String range, boolean primary) {
        String uri = "rntbd://%s:%d/apps/pentacosm/services/nosql/partitions/%s/replicas/%s/"
                .formatted(call.origin().host(), directPort.getAsInt(), range, primary ? "1p" : "2s");
        return new BsonDocument("isPrimary", BsonBoolean.valueOf(primary))
                .append("protocol", new BsonString("rntbd"))
                .append("physcialUri", new BsonString(uri))
                .append("partitionKeyRangeId", new BsonString(range));
    }
}
