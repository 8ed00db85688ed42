package io.pentacosm.nosql.resource;

import static io.pentacosm.nosql.protocol.ResourceType.CONTAINER;

import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.Partitions;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexState;
import io.pentacosm.core.catalog.PhysicalPartition;
import io.pentacosm.nosql.definition.ContainerJson;
import io.pentacosm.nosql.mapping.CatalogNames;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Feeds;
import io.pentacosm.nosql.route.Routes;
import io.vertx.core.Future;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;

/** Creates, reads, replaces, lists and deletes containers. */
public final class ContainerHandlers {
    private static final int KILOBYTE = 1024;

    private ContainerHandlers() {}

    public static void addTo(Routes routes) {
        routes.addMetadata(CONTAINER, Operation.CREATE, ContainerHandlers::create);
        routes.addMetadata(CONTAINER, Operation.READ, ContainerHandlers::read);
        routes.addMetadata(CONTAINER, Operation.REPLACE, ContainerHandlers::replace);
        routes.addMetadata(CONTAINER, Operation.DELETE, ContainerHandlers::delete);
        Feeds.addTo(routes, CONTAINER, ContainerHandlers::list);
        // With one write region there is never a conflict to list.
        Feeds.addTo(routes, ResourceType.CONFLICT, call -> new Feeds.Listing(rid(call.container()), List.of()));
        for (Operation operation : List.of(Operation.READ, Operation.DELETE)) {
            routes.add(ResourceType.CONFLICT, operation, call -> Future.failedFuture(NoSqlException.notFound()));
        }
    }

    private static Response create(Call call) {
        Database database = call.database();
        BsonDocument json = call.bodyObject();
        ContainerSettings settings = Provision.requested(call.head()).applyTo(ContainerJson.newSettings(json));
        Container created = database.createContainer(CatalogNames.stored(Names.of(json)), settings);
        return Replies.of(Status.CREATED, ContainerJson.of(created.definition()));
    }

    private static Response read(Call call) {
        Container container = call.container();
        ContainerDefinition definition = container.definition();
        BsonDocument json = ContainerJson.of(definition);
        if (call.head().flag(Header.POPULATE_STATISTICS)) {
            json.put("statistics", statistics(container.partitions()));
        }
        Response response = Replies.toRead(call, json);
        return call.head().flag(Header.POPULATE_QUOTA) ? withUsage(response, container) : response;
    }

    private static Response replace(Call call) {
        Container container = call.container();
        BsonDocument json = call.bodyObject();
        if (!CatalogNames.shown(container.name()).equals(Names.of(json))) {
            throw NoSqlException.badRequest("A container's id cannot be changed.");
        }
        ContainerDefinition replaced = container.alter(settings -> {
            Replies.checkVersion(call, ContainerJson.of(container.definition()));
            return ContainerJson.replacedSettings(settings, json);
        });
        return Replies.of(Status.OK, ContainerJson.of(replaced));
    }

    private static Response delete(Call call) {
        Container container = call.container();
        Replies.checkVersion(call, ContainerJson.of(container.definition()));
        container.drop();
        return Response.empty(Status.NO_CONTENT);
    }

    private static Feeds.Listing list(Call call) {
        Database database = call.database();
        List<BsonDocument> containers =
                database.containerDefinitions().stream().map(ContainerJson::of).toList();
        return new Feeds.Listing(Rid.database(database.id()).toString(), containers);
    }

    private static String rid(Container container) {
        return SystemFields.rid(container.definition()).toString();
    }

    private static Response withUsage(Response response, Container container) {
        Partitions.Size size = container.partitions().size();
        long kilobytes = size.bytes() / KILOBYTE;
        List<IndexState> indexes = container.definition().indexes().all();
        long ready = indexes.stream().filter(IndexState::ready).count();
        return response.with(Header.INDEX_PROGRESS, 100 * ready / indexes.size())
                .with(Header.RESOURCE_QUOTA, "documentsSize=-1;documentsCount=-1;collectionSize=-1;")
                .with(
                        Header.RESOURCE_USAGE,
                        "documentsSize=" + kilobytes + ";documentsCount=" + size.items() + ";collectionSize="
                                + kilobytes + ";");
    }

    private static BsonArray statistics(Partitions partitions) {
        BsonArray statistics = new BsonArray();
        for (PhysicalPartition partition : partitions.all()) {
            Partitions.Size size = partitions.size(partition);
            statistics.add(new BsonDocument(SystemFields.ID, new BsonString(String.valueOf(partition.id())))
                    .append("sizeInKB", new BsonInt64(size.bytes() / KILOBYTE))
                    .append("documentCount", new BsonInt64(size.items()))
                    .append("partitionKeys", new BsonArray()));
        }
        return statistics;
    }
}
