package io.pentacosm.nosql.route;

import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.Database;
import io.pentacosm.core.catalog.Consistency;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.nosql.mapping.CatalogNames;
import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Origin;
import io.pentacosm.nosql.protocol.Request;
import io.pentacosm.nosql.protocol.RequestHead;
import io.pentacosm.nosql.protocol.ResourcePath;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Rid;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.protocol.Substatus;
import io.vertx.core.Context;
import io.vertx.core.Future;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** One request being served, with what its path and headers name. It is used by one thread at a time. */
public final class Call {
    private final Account account;
    private final Context eventLoop;
    private final Request request;
    private final Meter meter;
    private @Nullable Database database;
    private @Nullable Container container;
    private @Nullable Scope scope;

    public Call(Account account, Context eventLoop, Request request) {
        this.account = account;
        this.eventLoop = eventLoop;
        this.request = request;
        meter = account.meter();
    }

    /**
     * Takes the level that a request for items asks for, which may not be stronger than the account's. A read strategy
     * may be, and takes the place of the level; strong reads meet every one.
     */
    public void settleConsistency() {
        String level = head().header(Header.CONSISTENCY_LEVEL);
        if (level != null && head().header(Header.READ_STRATEGY) == null && path().type() == ResourceType.ITEM) {
            meter.consistency(account.settings().consistency().weakenedTo(Consistency.parse(level)));
        }
    }

    public Account account() {
        return account;
    }

    public RequestHead head() {
        return request.head();
    }

    public ResourcePath path() {
        return request.head().path();
    }

    public Origin origin() {
        return request.origin().get();
    }

    public Meter meter() {
        return meter;
    }

    public byte[] body() {
        return request.body();
    }

    public BsonDocument bodyObject() {
        return Json.asObject(JsonText.parse(request.body()), "The request's body");
    }

    /** Goes on with the result on the request's event loop, since core's threads must not be held up. */
    public <T extends @Nullable Object> Future<T> resume(CompletableFuture<T> result) {
        return Future.fromCompletionStage(result, eventLoop);
    }

    /** Runs work that may block, off the event loop. */
    public <T> Future<T> onWorker(Supplier<T> work) {
        return resume(CompletableFuture.supplyAsync(work, account.workers()));
    }

    /** The database on the path. */
    public Database database() {
        if (database == null) {
            Database found = Lookup.database(account, path());
            if (found == null) {
                throw missing(ResourceType.DATABASE);
            }
            database = found;
        }
        return database;
    }

    /** The container on the path, provided it is the one that the client believes to have that name. */
    public Container container() {
        if (container == null) {
            Container found = Lookup.container(account, path());
            if (found == null) {
                throw missing(
                        Lookup.database(account, path()) == null ? ResourceType.DATABASE : ResourceType.CONTAINER);
            }
            checkMeant(found, Header.INTENDED_CONTAINER_RID, Status.BAD_REQUEST, Substatus.CONTAINER_RID_MISMATCH);
            checkMeant(found, Header.CONTAINER_RID, Status.GONE, Substatus.NAME_CACHE_STALE);
            container = found;
        }
        return container;
    }

    /** The link of the container on the path, by name. */
    public String containerLink() {
        return databaseLink() + "/colls/" + CatalogNames.shown(container().name());
    }

    /** The part of the container that the headers name. */
    public Scope scope() {
        if (scope == null) {
            scope = Scope.of(head(), container());
        }
        return scope;
    }

    /** The scope, if the call got as far as finding it. */
    public @Nullable Scope knownScope() {
        return scope;
    }

    /** Names the parent of the resource, from which clients build its link and file its session token. */
    public void nameOwner(Response response) {
        ResourceType owner = path().type().parent();
        if (owner == ResourceType.CONTAINER && container != null) {
            response.with(Header.OWNER_LINK, containerLink())
                    .with(Header.OWNER_RID, SystemFields.rid(container.definition()));
        } else if (owner == ResourceType.DATABASE && !response.status().isFailure()) {
            response.with(Header.OWNER_LINK, databaseLink())
                    .with(Header.OWNER_RID, Rid.database(database().id()));
        }
    }

    /** The refusal for a resource on the path that does not exist. */
    public NoSqlException missing(ResourceType type) {
        return type == path().type()
                ? NoSqlException.notFound()
                : new NoSqlException(
                        Status.NOT_FOUND,
                        Substatus.OWNER_NOT_FOUND,
                        "Owner resource does not exist: " + type.segment() + "/" + path().name(type));
    }

    private String databaseLink() {
        return "dbs/" + CatalogNames.shown(database().name());
    }

    private void checkMeant(Container found, Header header, Status status, int substatus) {
        String meant = head().header(header);
        if (meant != null && !Lookup.hasRid(found, meant)) {
            throw new NoSqlException(status, substatus, "The container that the client knows has been replaced.");
        }
    }
}
