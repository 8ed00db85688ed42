package io.pentacosm.gremlin.run;

import io.vertx.core.Future;

/** Where one request's replies go. */
@FunctionalInterface
public interface Responder {
    /**
     * Encodes the reply on the caller's thread, and throws if a result has no form in the client's format.
     *
     * @return completes when the network has taken the bytes
     */
    Future<Void> send(Reply reply);
}
