package io.pentacosm.nosql.resource;

import io.pentacosm.nosql.mapping.SystemFields;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Preconditions;
import org.bson.BsonDocument;

/** Replies that carry one resource, and the conditions on its etag. */
final class Replies {
    private Replies() {}

    static Response of(Status status, BsonDocument resource) {
        return Response.json(status, resource).with(Header.ETAG, etag(resource));
    }

    /** The resource, or 304 if the client has it already. */
    static Response toRead(Call call, BsonDocument resource) {
        return Preconditions.of(call.head()).clientHas(etag(resource))
                ? Response.empty(Status.NOT_MODIFIED).with(Header.ETAG, etag(resource))
                : of(Status.OK, resource);
    }

    /** Refuses to change a resource that is not at the version that the request names. */
    static void checkVersion(Call call, BsonDocument current) {
        Preconditions.of(call.head()).checkWrite(etag(current));
    }

    private static String etag(BsonDocument resource) {
        return resource.getString(SystemFields.ETAG).getValue();
    }
}
