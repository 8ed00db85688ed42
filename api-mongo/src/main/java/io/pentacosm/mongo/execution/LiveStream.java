package io.pentacosm.mongo.execution;

import java.util.concurrent.CompletableFuture;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** A stream that follows a collection as it changes. A null row means only that there is none yet. */
public interface LiveStream extends DocumentStream {
    /** Completes when there may be another row. The caller completes it to stop waiting. */
    CompletableFuture<Boolean> whenMore();

    boolean hasEnded();

    /** For a change stream, where to resume so as to get what follows the last row. */
    default @Nullable BsonDocument resumeToken() {
        return null;
    }
}
