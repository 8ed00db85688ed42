package io.pentacosm.gateway.explorer;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.Node;
import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.gateway.support.Wire;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

class ExplorerTest {
    /** Needs Chromium on the PATH, or named by CHROMIUM. {@code -Dscreenshots=DIR} keeps pictures of each step. */
    @Test
    @Tag("node")
    void aPersonCanUseItInChromium() {
        try (var server = Pentacosm.inMemory()
                .readOnlyKey(TestServer.READ_ONLY_KEY)
                .init(Path.of("../examples/data"))
                .start()) {
            assertThat(Node.run(server, "explorer/explorer.js", System.getProperty("screenshots", "")))
                    .endsWith("onlyReads");
        }
    }

    @Test
    void thePageMayLoadNothingFromElsewhere() throws IOException {
        assertThat(get("/_explorer/")).startsWith("HTTP/1.1 200").contains("default-src 'none'", "<title>Pentacosm");
        assertThat(get("/_explorer")).contains(" 302 ", "/_explorer/");
    }

    @Test
    void noOtherFileOfTheJarIsServed() throws IOException {
        assertThat(get("/_explorer/../Main.class")).startsWith("HTTP/1.1 404");
        assertThat(get("/_explorer/absent.js")).startsWith("HTTP/1.1 404");
    }

    private static String get(String path) throws IOException {
        return Wire.get(Wire.plain(TestServer.shared().port(Api.NOSQL)), path, "Host: localhost");
    }
}
