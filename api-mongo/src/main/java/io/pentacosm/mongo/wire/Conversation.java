package io.pentacosm.mongo.wire;

import java.util.concurrent.CompletableFuture;
import org.bson.BsonDocument;

/** What a connection needs of the commands. It is called on the connection's event loop, one request at a time. */
public interface Conversation {
    boolean isLoggedIn();

    /** The reply, which for a failed command is its error: the future does not fail. */
    CompletableFuture<BsonDocument> run(BsonDocument command);

    /** The client has gone, perhaps in the middle of a request. */
    void closed();
}
