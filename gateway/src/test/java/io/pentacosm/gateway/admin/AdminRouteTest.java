package io.pentacosm.gateway.admin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class AdminRouteTest {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    private final Pentacosm server = TestServer.shared();

    @ParameterizedTest
    @EnumSource
    void everyOperationNeedsAFreshSignatureOfItsOwn(Operation operation) throws Exception {
        String uri = operation.path() + "?database=absent&container=absent";
        Instant now = Instant.now();
        for (String header : new String[] {
            "",
            "Bearer " + server.key(),
            signed(TestServer.WRONG_KEY, uri, now),
            signed(server.key(), uri + "2", now),
            signed(server.key(), uri, now.minus(Duration.ofMinutes(16))),
            signed(server.key(), uri, now.plus(Duration.ofMinutes(30)))
        }) {
            assertThat(post(uri, header, "application/json", "{}").statusCode()).isEqualTo(401);
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"CREATE", "BEGIN_IMPORT", "IMPORT", "COPY", "BACKUP"})
    void theReadOnlyKeyChangesNothing(Operation operation) throws Exception {
        assertThat(call(TestServer.READ_ONLY_KEY, operation.path() + "?database=readonly", "{}")
                        .statusCode())
                .isEqualTo(403);
        assertThat(server.account().findDatabase("readonly")).isNull();
    }

    @Test
    void connectionStringsHoldOnlyTheCallersKey() throws Exception {
        assertThat(call(TestServer.READ_ONLY_KEY, Operation.CONNECTIONS.path(), "{}")
                        .body())
                .contains(TestServer.READ_ONLY_KEY)
                .doesNotContain(server.key());
    }

    @Test
    void aMalformedRequestIsTheClientsFault() throws Exception {
        String uri = Operation.CREATE.path() + "?database=malformed&container=c";
        for (String body : new String[] {"", "[]", "{", "{\"throughput\":\"many\"}", "{\"partitionKey\":[1]}"}) {
            assertThat(call(server.key(), uri, body).statusCode()).as(body).isEqualTo(400);
        }
        for (String body : new String[] {"", "abc", "\u0010\0\0\0\u0002a\0\u007f\u007f\u007f\u007fabcd\0"}) {
            assertThat(post(uri, signed(server.key(), uri, Instant.now()), AdminRoute.BSON, body)
                            .statusCode())
                    .isEqualTo(400);
        }
        assertThat(server.account().findDatabase("malformed")).isNull();
    }

    private HttpResponse<String> call(String key, String uri, String json) throws Exception {
        return post(uri, signed(key, uri, Instant.now()), "application/json", json);
    }

    private static String signed(String key, String uri, Instant time) {
        return Signature.header(AccountKeys.of(key).primary(), uri, time);
    }

    private HttpResponse<String> post(String uri, String authorization, String type, String body) throws Exception {
        return HTTP.send(
                HttpRequest.newBuilder(URI.create(server.endpoints().url(Api.NOSQL) + uri))
                        .header("Authorization", authorization)
                        .header("Content-Type", type)
                        .POST(HttpRequest.BodyPublishers.ofString(body, UTF_8))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
