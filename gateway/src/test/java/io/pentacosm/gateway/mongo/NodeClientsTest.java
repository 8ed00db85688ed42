package io.pentacosm.gateway.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.support.Node;
import io.pentacosm.gateway.support.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The scripts hold the assertions. */
@Tag("node")
class NodeClientsTest {
    @Test
    void mongosh() {
        assertThat(Node.mongosh(TestServer.shared(), "--file", "mongo/shell.mongosh.js"))
                .endsWith("passed");
    }

    @ParameterizedTest
    @ValueSource(strings = {"mongo/driver.js", "mongo/mongoose.js"})
    void script(String file) {
        assertThat(Node.run(TestServer.shared(), file)).endsWith("passed");
    }
}
