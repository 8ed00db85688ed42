package io.pentacosm.gateway.server;

import com.google.common.io.Files;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerRequest;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.util.Map;
import java.util.regex.Pattern;

/** The explorer's page, scripts and styles, from the jar. They hold no data, so they need no key. */
record ExplorerFiles(Vertx vertx) implements Handler<HttpServerRequest> {
    static final String PATH = "/_explorer/";

    private static final Pattern FILE_NAME = Pattern.compile("[a-z-]+\\.[a-z]+");
    private static final Map<String, String> TYPES = Map.of(
            "html", "text/html; charset=utf-8",
            "js", "text/javascript; charset=utf-8",
            "css", "text/css; charset=utf-8",
            "svg", "image/svg+xml");

    /** Nothing from elsewhere, no inline script, no framing, and no way to turn a string into markup. */
    private static final String POLICY = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self';"
            + " connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none';"
            + " require-trusted-types-for 'script'";

    @Override
    public void handle(HttpServerRequest request) {
        String given = String.valueOf(request.path()).substring(PATH.length());
        String name = given.isEmpty() ? "index.html" : given;
        vertx.executeBlocking(() -> read(name), false)
                .onSuccess(content -> request.response()
                        .putHeader(HttpHeaders.CONTENT_TYPE, TYPES.get(Files.getFileExtension(name)))
                        .putHeader(HttpHeaders.CACHE_CONTROL, "no-cache")
                        .putHeader("Content-Security-Policy", POLICY)
                        .putHeader("X-Content-Type-Options", "nosniff")
                        .end(content))
                .onFailure(missing -> request.response().setStatusCode(404).end());
    }

    private static Buffer read(String name) throws IOException {
        try (InputStream file = FILE_NAME.matcher(name).matches()
                ? ExplorerFiles.class.getResourceAsStream("/io/pentacosm/gateway/explorer/" + name)
                : null) {
            if (file == null) {
                throw new FileNotFoundException(name);
            }
            return Buffer.buffer(file.readAllBytes());
        }
    }
}
