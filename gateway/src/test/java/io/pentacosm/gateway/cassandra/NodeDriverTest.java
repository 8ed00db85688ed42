package io.pentacosm.gateway.cassandra;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.support.Node;
import io.pentacosm.gateway.support.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** The official Node.js driver. The script asserts as it goes. */
@Tag("node")
class NodeDriverTest {
    @Test
    void runsToItsEnd() {
        assertThat(Node.run(TestServer.shared(), "cassandra/application.js", TestServer.uniqueName("node")))
                .endsWith("done");
    }
}
