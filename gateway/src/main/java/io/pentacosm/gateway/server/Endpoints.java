package io.pentacosm.gateway.server;

import static io.pentacosm.core.host.AccountKeys.ACCOUNT_NAME;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.net.HostAndPort;
import java.net.URLEncoder;
import java.util.Map;
import java.util.Objects;

/**
 * How a client reaches a server.
 *
 * @param tls whether the addresses ask for TLS
 */
public record Endpoints(String host, Map<Api, Integer> ports, String key, boolean tls) {
    public Endpoints {
        ports = Map.copyOf(ports);
    }

    public int port(Api api) {
        return Objects.requireNonNull(ports.get(api));
    }

    /** The HTTP address of an API's port, without a final slash. */
    public String url(Api api) {
        return httpScheme() + "://" + authority(api);
    }

    /** The connection string in the form that the API's clients take. Gremlin's is the WebSocket address. */
    public String connectionString(Api api) {
        return switch (api) {
            case NOSQL -> "AccountEndpoint=%s/;AccountKey=%s;".formatted(url(api), key);
            case MONGO ->
                "mongodb://%s:%s@%s/?directConnection=true%s"
                        .formatted(ACCOUNT_NAME, URLEncoder.encode(key, UTF_8), authority(api), tls ? "&tls=true" : "");
            case CASSANDRA ->
                "HostName=%s;Username=%s;Password=%s;Port=%s".formatted(host, ACCOUNT_NAME, key, port(api));
            case GREMLIN -> "%s://%s/gremlin".formatted(tls ? "wss" : "ws", authority(api));
            case TABLE ->
                "DefaultEndpointsProtocol=%s;AccountName=%s;AccountKey=%s;TableEndpoint=%s/;"
                        .formatted(httpScheme(), ACCOUNT_NAME, key, url(api));
        };
    }

    /** A link that opens the explorer, signed in. Browsers never send the fragment, which holds the key. */
    public String explorerLink() {
        return url(Api.NOSQL) + "/_explorer/#key=" + URLEncoder.encode(key, UTF_8);
    }

    public Endpoints withKey(String otherKey) {
        return new Endpoints(host, ports, otherKey, tls);
    }

    public Endpoints withTls() {
        return new Endpoints(host, ports, key, true);
    }

    private String httpScheme() {
        return tls ? "https" : "http";
    }

    private String authority(Api api) {
        return HostAndPort.fromParts(host, port(api)).toString();
    }

    /** Leaves the key out, so that it reaches no log by accident. */
    @Override
    public String toString() {
        return "Endpoints[" + host + ", " + ports + "]";
    }
}
