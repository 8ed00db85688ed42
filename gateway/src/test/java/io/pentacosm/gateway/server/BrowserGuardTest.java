package io.pentacosm.gateway.server;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.gateway.support.Wire;
import java.io.IOException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Requests as a browser sends them for a page, by the Fetch standard and RFC 6455. All go to loopback. */
class BrowserGuardTest {
    private static final String BROWSER = "Accept-Language: en";

    @ParameterizedTest
    @EnumSource(names = {"NOSQL", "GREMLIN", "TABLE"})
    void aPageOfAnotherOriginIsRefused(Api api) throws IOException {
        for (String origin : new String[] {"https://site.example", "http://localhost:1", "null"}) {
            assertThat(get(api, "/", "Host: localhost", "Origin: " + origin))
                    .startsWith("HTTP/1.1 403")
                    .contains("other web sites");
        }
    }

    @ParameterizedTest
    @EnumSource(names = {"NOSQL", "GREMLIN", "TABLE"})
    void aPageThatPointsItsOwnNameHereIsRefused(Api api) throws IOException {
        assertThat(get(api, "/", "Host: site.example", BROWSER)).contains(" 403 ", "Browsers must");
        assertThat(get(api, "/", "Host: site.example", "Origin: http://site.example"))
                .contains(" 403 ", "Browsers must");
    }

    @ParameterizedTest
    @ValueSource(strings = {"localhost:8081", "127.0.0.1:9", "[::1]:8081", "db", "host.docker.internal"})
    void theServersOwnPagesAreLetIn(String host) throws IOException {
        assertThat(get(Api.NOSQL, "/ready", "Host: " + host, "Origin: http://" + host, BROWSER))
                .startsWith("HTTP/1.1 200");
    }

    @Test
    void aProgramMayUseAnyName() throws IOException {
        assertThat(get(Api.NOSQL, "/ready", "Host: db.example:1234")).startsWith("HTTP/1.1 200");
    }

    private static String get(Api api, String path, String... headers) throws IOException {
        return Wire.get(Wire.plain(TestServer.shared().port(api)), path, headers);
    }
}
