package io.pentacosm.gateway.table;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.support.Node;
import io.pentacosm.gateway.support.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("node")
class TablesJavaScriptTest {
    @Test
    void theJavaScriptSdkRunsUnchanged() {
        assertThat(Node.run(TestServer.shared(), "--test-reporter=tap", "table/sdk.js"))
                .contains("# fail 0");
    }
}
