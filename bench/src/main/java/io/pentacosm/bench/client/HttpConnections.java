package io.pentacosm.bench.client;

import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKey;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.vertx.core.MultiMap;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.http.HttpClientAgent;
import io.vertx.core.http.HttpClientConnection;
import io.vertx.core.http.HttpConnectOptions;
import io.vertx.core.http.HttpMethod;
import io.vertx.core.http.RequestOptions;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import org.bson.BsonDocument;

/** A fixed number of HTTP connections, used in turn. The SDKs open only as many as they need, and hide failures by retrying. */
public final class HttpConnections implements AutoCloseable {
    public record Answer(MultiMap headers, String body) {
        public BsonDocument json() {
            return BsonDocument.parse(body);
        }
    }

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final HttpClientAgent client = vertx.createHttpClient();
    private final BlockingQueue<HttpClientConnection> idle = new LinkedBlockingQueue<>();
    private final AccountKey key;

    public HttpConnections(Endpoints endpoints, Api api, int count) {
        key = new AccountKey(endpoints.key(), Access.READ_WRITE);
        var address = new HttpConnectOptions().setHost(endpoints.host()).setPort(endpoints.port(api));
        for (int made = 0; made < count; made++) {
            idle.add(client.connect(address).await());
        }
    }

    public static String now() {
        return DateTimeFormatter.RFC_1123_DATE_TIME.format(ZonedDateTime.now(ZoneOffset.UTC));
    }

    public String sign(String message) {
        return key.sign(message);
    }

    /** Throws unless the request succeeds. */
    public Answer send(String method, String target, Map<String, String> headers, String body) {
        var options = new RequestOptions().setMethod(HttpMethod.valueOf(method)).setURI(target);
        headers.forEach(options::putHeader);
        HttpClientConnection connection = Uninterruptibles.takeUninterruptibly(idle);
        try {
            return connection
                    .request(options)
                    .compose(request -> request.send(body)
                            .compose(response -> response.body().map(bytes -> {
                                if (response.statusCode() >= 300) {
                                    throw new IllegalStateException(response.statusCode() + " " + bytes);
                                }
                                return new Answer(response.headers(), bytes.toString());
                            })))
                    .await();
        } finally {
            idle.add(connection);
        }
    }

    @Override
    public void close() {
        client.close().await();
        vertx.close().await();
    }
}
