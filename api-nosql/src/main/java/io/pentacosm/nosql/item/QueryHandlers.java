package io.pentacosm.nosql.item;

import static io.pentacosm.nosql.protocol.ResourceType.ITEM;

import io.pentacosm.core.Container;
import io.pentacosm.core.query.ItemReader;
import io.pentacosm.nosql.definition.ContainerJson;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.query.ItemScope;
import io.pentacosm.nosql.query.Leftovers;
import io.pentacosm.nosql.query.Paging;
import io.pentacosm.nosql.query.Queries;
import io.pentacosm.nosql.query.QueryPage;
import io.pentacosm.nosql.query.QuerySpec;
import io.pentacosm.nosql.query.ReadAhead;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Feeds;
import io.pentacosm.nosql.route.Routes;
import io.pentacosm.nosql.script.Scripts;
import io.pentacosm.nosql.sql.ContainerTraits;
import io.pentacosm.nosql.sql.UserFunctions;
import io.pentacosm.nosql.stored.Script;
import io.pentacosm.nosql.stored.Shelf;
import io.vertx.core.Future;
import java.time.Duration;
import java.util.List;
import java.util.function.BiFunction;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Queries over a container's items, and the plans by which clients merge them across ranges. */
public final class QueryHandlers {
    /** The text and parameters of a larger query could hold up an event loop's other connections. */
    private static final int MAX_INLINE_BYTES = 1024;

    private final ReadAhead readAhead = new ReadAhead();

    public void addTo(Routes routes) {
        routes.addBlocking(ITEM, Operation.LIST, this::list);
        routes.add(ITEM, Operation.QUERY, call -> lightFirst(call, QueryHandlers::tryPage, this::page));
        routes.add(ITEM, Operation.PLAN, call -> lightFirst(call, QueryHandlers::plan, QueryHandlers::plan));
    }

    /** Tries a light query on the event loop. That spares it the queue for a worker, and SDKs wait only half a second for a plan. */
    private static Future<Response> lightFirst(
            Call call,
            BiFunction<Call, QuerySpec, @Nullable Response> inline,
            BiFunction<Call, QuerySpec, Response> blocking) {
        if (call.body().length > MAX_INLINE_BYTES) {
            return call.onWorker(() -> blocking.apply(call, Feeds.query(call)));
        }
        QuerySpec spec = Feeds.query(call);
        Response response = Queries.isLight(spec, traits(call.container())) ? inline.apply(call, spec) : null;
        return response != null ? Future.succeededFuture(response) : call.onWorker(() -> blocking.apply(call, spec));
    }

    private Response list(Call call) {
        String feedMode = call.head().header(Header.CHANGE_FEED_MODE);
        return feedMode == null ? page(call, Feeds.query(call)) : new ChangeFeedReader(call, feedMode).page();
    }

    /** A first page whose items are few and in memory; null for any other. */
    private static @Nullable Response tryPage(Call call, QuerySpec spec) {
        Paging paging = Feeds.paging(call);
        if (paging.continuation() != null) {
            return null;
        }
        double earlierCharge = call.meter().charge();
        Response response =
                call.container().tryRead(call.meter(), reader -> page(call, spec, paging, reader, Leftovers.NONE));
        if (response == null) {
            call.meter().rewindTo(earlierCharge);
        }
        return response;
    }

    private Response page(Call call, QuerySpec spec) {
        Paging paging = Feeds.paging(call);
        Leftovers leftovers =
                readAhead.open(call.account(), call.container(), call.scope().selection(), spec, paging);
        return call.container().read(call.meter(), reader -> page(call, spec, paging, reader, leftovers));
    }

    private static Response page(Call call, QuerySpec spec, Paging paging, ItemReader reader, Leftovers leftovers) {
        QueryPage page = Queries.overItems(spec, scope(call, reader, ItemScope.PAGE_TIME_LIMIT, leftovers), paging);
        Response response = Feeds.reply(
                        ITEM, SystemFields.rid(call.container().definition()).toString(), rows(call, spec, page))
                .with(Header.CONTINUATION, page.continuation());
        if (call.head().flag(Header.POPULATE_QUERY_METRICS)) {
            response.with(Header.QUERY_METRICS, page.metrics().header());
        }
        if (call.head().flag(Header.PLAN)) {
            response.with(Header.PLAN, page.metrics().planHeader());
        }
        boolean secondVersion = call.head().flag(Header.POPULATE_INDEX_METRICS_V2);
        if (secondVersion || call.head().flag(Header.POPULATE_INDEX_METRICS)) {
            response.with(Header.INDEX_METRICS, page.metrics().indexHeader(secondVersion));
        }
        return response;
    }

    /**
     * The service leaves an aggregate across partitions to the SDK, and Python's then gives {@code None} for one that is
     * undefined. Its users take the first result without looking, so there must be one.
     */
    private static List<BsonValue> rows(Call call, QuerySpec spec, QueryPage page) {
        boolean becomesNone = page.rows().isEmpty()
                && page.continuation() == null
                && call.head().isFromPythonSdk()
                && call.scope().keyJson().isEmpty()
                && call.head().header(Header.RANGE_ID) == null
                && call.head().header(Header.CONTINUATION) == null
                && Queries.isLoneAggregate(spec);
        return becomesNone ? List.of(BsonNull.VALUE) : page.rows();
    }

    private static Response plan(Call call, QuerySpec spec) {
        Container container = call.container();
        boolean onePartition = call.scope().keyJson().size()
                == container.settings().keys().partition().size();
        String features = call.head().header(Header.QUERY_FEATURES);
        return Response.json(
                Status.OK,
                Queries.plan(spec, container, traits(container), functions(container), features, onePartition));
    }

    static ItemScope scope(Call call, ItemReader reader, Duration timeLimit, Leftovers leftovers) {
        Container container = call.container();
        return new ItemScope(
                container,
                reader,
                call.scope().selection(),
                traits(container),
                functions(container),
                timeLimit,
                leftovers);
    }

    private static UserFunctions functions(Container container) {
        return Scripts.userFunctions(name -> {
            BsonDocument function =
                    Shelf.scripts(container, ResourceType.FUNCTION).store().get(name);
            return function == null ? null : Script.body(function);
        });
    }

    private static ContainerTraits traits(Container container) {
        return ContainerTraits.of(ContainerJson.policies(container.settings()));
    }
}
