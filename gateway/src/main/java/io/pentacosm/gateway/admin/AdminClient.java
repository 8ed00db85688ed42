package io.pentacosm.gateway.admin;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.host.AccountKey;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.value.Documents;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.SSLContext;
import javax.net.ssl.SSLException;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.bson.codecs.BsonDocumentCodec;

/** The client of {@link AdminRoute}. */
public final class AdminClient implements Admin {
    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(10);
    private static final int MAX_ATTEMPTS = 240;
    private static final int RETRY_MILLIS = 250;

    private final URI server;
    private final AccountKey key;
    private final HttpClient http;

    public AdminClient(URI server, AccountKey key, SSLContext trust) {
        this.server = server;
        this.key = key;
        this.http = HttpClient.newBuilder()
                .version(HttpClient.Version.HTTP_1_1)
                .connectTimeout(CONNECT_TIMEOUT)
                .sslContext(trust)
                .build();
    }

    @Override
    public BsonDocument call(Operation operation, Target target, BsonDocument arguments) {
        try (InputStream answer = stream(operation, target, arguments)) {
            return new RawBsonDocument(answer.readAllBytes()).decode(new BsonDocumentCodec());
        } catch (IOException e) {
            throw unreachable(e);
        }
    }

    /** The answer's bytes, as they arrive. */
    public InputStream stream(Operation operation, Target target, BsonDocument arguments) {
        String uri = operation.path() + target.query();
        HttpRequest request = HttpRequest.newBuilder(server.resolve(uri))
                .header("Authorization", Signature.header(key, uri, Instant.now()))
                .header("Content-Type", AdminRoute.BSON)
                .POST(HttpRequest.BodyPublishers.ofByteArray(Documents.bytes(arguments)))
                .build();
        try {
            HttpResponse<InputStream> response = sendWhenThereIsRoom(request);
            String type = response.headers().firstValue("Content-Type").orElse("");
            if (response.statusCode() == 200 && (type.equals(AdminRoute.BSON) || type.equals(AdminRoute.GZIP))) {
                return response.body();
            }
            try (InputStream body = response.body()) {
                throw refusal(response.statusCode(), type, body.readAllBytes());
            }
        } catch (IOException e) {
            throw unreachable(e);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new CoreException(CoreException.Kind.TIMED_OUT, "Interrupted.");
        }
    }

    /** A 429 says that nothing was done, so commands that run side by side can simply take turns. */
    private HttpResponse<InputStream> sendWhenThereIsRoom(HttpRequest request)
            throws IOException, InterruptedException {
        for (int attempt = 1; ; attempt++) {
            HttpResponse<InputStream> response = http.send(request, HttpResponse.BodyHandlers.ofInputStream());
            if (response.statusCode() != 429 || attempt == MAX_ATTEMPTS) {
                return response;
            }
            response.body().close();
            Thread.sleep(RETRY_MILLIS);
        }
    }

    private CoreException refusal(int status, String type, byte[] body) {
        if (type.equals("application/json")
                && JsonText.parse(body) instanceof BsonDocument error
                && error.isString("message")) {
            String advice = status == 401 ? " Give the server's key with --key, or its folder with --data." : "";
            return CoreException.invalid(error.getString("message").getValue() + advice);
        }
        String text = status == 403 ? new String(body, UTF_8).strip() : "Is it Pentacosm's NoSQL port?";
        return CoreException.invalid("%s answered with status %d. %s".formatted(server, status, text));
    }

    private CoreException unreachable(IOException cause) {
        String message;
        if (cause instanceof ConnectException) {
            message = "No server answers at %s. Start one with 'pentacosm serve', or name it with --url.";
        } else if (cause instanceof SSLException) {
            message = "The certificate of %s is not trusted, or is for another name. Give it with --trust.";
        } else {
            message = "The connection to %s broke. Is it Pentacosm's NoSQL port, and is the server still running?";
        }
        return new CoreException(CoreException.Kind.UNAVAILABLE, message.formatted(server));
    }
}
