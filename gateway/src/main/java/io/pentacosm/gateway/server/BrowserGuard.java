package io.pentacosm.gateway.server;

import com.google.common.net.InetAddresses;
import io.vertx.core.Handler;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.HostAndPort;
import java.util.Locale;

/**
 * Keeps web pages from driving the server through their visitor's browser. The key alone does not, since the
 * emulator's is public.
 *
 * <p>A page has two ways in. It can send a request or open a WebSocket from its own origin, which the browser then
 * names. Or it can point its own DNS name at this machine, and so become the same origin; then the Host header holds
 * a name that is not ours. Under TLS the certificate stops that.
 */
final class BrowserGuard implements Handler<HttpServerRequest> {
    private final String ownHost;
    private final boolean loopback;
    private final Handler<HttpServerRequest> next;

    BrowserGuard(Network network, Handler<HttpServerRequest> next) {
        this.ownHost = network.host().toLowerCase(Locale.ROOT);
        this.loopback = network.address().isLoopbackAddress();
        this.next = next;
    }

    @Override
    public void handle(HttpServerRequest request) {
        String origin = request.getHeader(HttpHeaders.ORIGIN);
        if (origin != null && !isSameOrigin(origin, request)) {
            refuse(request, "Requests from other web sites are refused.");
        } else if (mayBeBrowser(request, origin != null) && !request.isSSL() && !namesThisMachine(request)) {
            refuse(request, "Browsers must use https, localhost or an IP address to reach this server.");
        } else {
            next.handle(request);
        }
    }

    /** Each port takes both schemes, so the host and port alone say that a page is ours. */
    private static boolean isSameOrigin(String origin, HttpServerRequest request) {
        return origin.replaceFirst("^https?://", "").equalsIgnoreCase(request.getHeader(HttpHeaders.HOST));
    }

    /** A page cannot remove Accept-Language. Gremlin's Java driver sends an Origin, so off loopback that proves nothing. */
    private boolean mayBeBrowser(HttpServerRequest request, boolean hasOrigin) {
        return (hasOrigin && loopback) || request.headers().contains(HttpHeaders.ACCEPT_LANGUAGE);
    }

    /** Nobody can register an address, a name without a dot, or one in the two reserved domains. */
    private boolean namesThisMachine(HttpServerRequest request) {
        HostAndPort authority = request.authority();
        if (authority == null) {
            return false;
        }
        String host = authority.host().toLowerCase(Locale.ROOT);
        return InetAddresses.isUriInetAddress(host)
                || host.indexOf('.') < 0
                || host.endsWith(".localhost")
                || host.endsWith(".internal")
                || host.equals(ownHost);
    }

    private static void refuse(HttpServerRequest request, String message) {
        request.response()
                .setStatusCode(403)
                .putHeader(HttpHeaders.CONTENT_TYPE, "application/json")
                .end("{\"code\":\"Forbidden\",\"message\":\"" + message + "\"}");
    }
}
