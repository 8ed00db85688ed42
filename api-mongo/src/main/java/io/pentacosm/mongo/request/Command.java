package io.pentacosm.mongo.request;

import java.util.Set;
import java.util.concurrent.CompletableFuture;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** One row of the {@link CommandTable}. */
public record Command(String name, Handler handler, Set<Trait> traits) {
    /** Returns the reply, less its {@code ok}, as a new document. */
    @FunctionalInterface
    public interface Handler {
        BsonDocument run(Request request);
    }

    /** Answers the commonest forms of a command from the event loop. Returns null to leave a request to the handler. */
    @FunctionalInterface
    public interface Shortcut {
        @Nullable
        CompletableFuture<BsonDocument> tryRun(Request request);
    }

    public boolean is(Trait trait) {
        return traits.contains(trait);
    }
}
