package io.pentacosm.gateway;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.junit.PentacosmExtension;
import io.pentacosm.gateway.support.Node;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** The scripts in examples/ whose clients come from npm. {@code .ci/package} runs the Gremlin Console's. */
@Tag("node")
class ExamplesTest {
    private static final Path EXAMPLES = Path.of("../examples").toAbsolutePath();

    @RegisterExtension
    static final PentacosmExtension SERVER =
            new PentacosmExtension(Pentacosm.inMemory().init(EXAMPLES.resolve("data")));

    @Test
    void mongosh(Pentacosm server) {
        assertThat(Node.mongosh(server, EXAMPLES.resolve("mongosh.js").toString()))
                .contains("ISODate('1852-11-27", "London: 4, the first born in 1780");
    }

    @Test
    void noSql(Pentacosm server) throws IOException {
        assertThat(run(server, "nosql.mjs")).startsWith("Astronomers: Caroline Herschel, Mary Somerville");
    }

    @Test
    void table(Pentacosm server) throws IOException {
        assertThat(run(server, "table.mjs").lines())
                .containsExactlyInAnyOrder("charles: Charles Babbage", "michael: Michael Faraday, of the farad");
    }

    /** Given as text, a script finds its packages among the tests' own. */
    private static String run(Pentacosm server, String script) throws IOException {
        return Node.run(server, "--input-type=module", "--eval", Files.readString(EXAMPLES.resolve(script)));
    }
}
