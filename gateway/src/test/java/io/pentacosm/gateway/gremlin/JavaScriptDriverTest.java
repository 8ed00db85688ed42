package io.pentacosm.gateway.gremlin;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.support.Node;
import io.pentacosm.gateway.support.TestServer;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** TinkerPop's JavaScript driver. Each script asserts as it goes. */
@Tag("node")
class JavaScriptDriverTest {
    @ParameterizedTest
    @ValueSource(strings = {"gremlin/cosmos-application.js", "gremlin/tinkerpop-application.js"})
    void runsToItsEnd(String script) {
        try (TestGraph graph = TestGraph.create()) {
            assertThat(Node.run(TestServer.shared(), script, graph.user())).endsWith("done");
        }
    }
}
