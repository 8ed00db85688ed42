package io.pentacosm.gateway.cassandra;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.support.TestServer;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** Holds Pentacosm to the answers that Apache Cassandra gave to the written cases. {@link DifferentialTest} keeps those true. */
class WrittenCasesTest {
    private static Pentacosm server;
    private static Observer observer;

    @BeforeAll
    static void start() {
        server = TestServer.builder().start();
        observer = new Observer(server.endpoints());
    }

    @AfterAll
    static void stop() {
        observer.close();
        server.close();
    }

    @TestFactory
    Stream<DynamicTest> answersAsApacheCassandraDoes() throws IOException {
        return CaseFile.all().stream()
                .map(file -> DynamicTest.dynamicTest(file.topic(), () -> {
                    List<String> differences = file.differences(observer, CaseFile.Case::expected);
                    assertThat(differences)
                            .withFailMessage(() -> String.join("", differences))
                            .isEmpty();
                }));
    }
}
