package io.pentacosm.gateway.nosql;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.support.Node;
import io.pentacosm.gateway.support.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("node")
class JavaScriptSdkTest {
    @ParameterizedTest
    @ValueSource(strings = {"items", "batches", "resources", "change-feed", "queries", "scripts"})
    void theSdkRunsUnchanged(String topic) {
        assertThat(Node.run(TestServer.shared(), "--test-reporter=tap", "nosql/" + topic + ".js"))
                .contains("# fail 0");
    }
}
