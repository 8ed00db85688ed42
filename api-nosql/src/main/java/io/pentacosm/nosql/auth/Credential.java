package io.pentacosm.nosql.auth;

import io.pentacosm.nosql.route.Call;
import io.vertx.core.Future;

/** What a request has proved about its sender. */
public interface Credential {
    /** Fails unless the sender may make this call. */
    Future<?> authorize(Call call);
}
