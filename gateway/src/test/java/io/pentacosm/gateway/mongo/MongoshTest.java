package io.pentacosm.gateway.mongo;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.support.Node;
import io.pentacosm.gateway.support.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

@Tag("node")
class MongoshTest {
    @Test
    void runsASession() {
        assertThat(Node.mongosh(TestServer.shared(), "--file", "mongo/shell.mongosh.js"))
                .endsWith("passed");
    }
}
