package io.pentacosm.gateway.cassandra;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.support.TestServer;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Sends the same statements to Apache Cassandra and to Pentacosm, and compares rows, order, columns and error codes.
 *
 * <p>{@code -Drecord} writes Cassandra's answers into the case files. {@code -Dseed} and {@code -Dsequences} choose other
 * random sequences.
 */
@Tag("reference")
class DifferentialTest {
    private static final int STATEMENTS_PER_SEQUENCE = 400;
    private static final Set<String> INTERNAL_ERRORS = Set.of("ServerError", "ReadFailureException", "ProtocolError");

    private static ReferenceCassandra cassandra;
    private static Pentacosm server;
    private static Observer reference;
    private static Observer ours;

    @BeforeAll
    static void start() throws Exception {
        cassandra = new ReferenceCassandra();
        reference = new Observer(cassandra.endpoints());
        server = TestServer.builder().start();
        ours = new Observer(server.endpoints());
    }

    @AfterAll
    static void stop() throws IOException {
        ours.close();
        server.close();
        reference.close();
        cassandra.close();
    }

    @TestFactory
    Stream<DynamicTest> writtenCases() throws IOException {
        return CaseFile.all().stream()
                .map(file -> DynamicTest.dynamicTest(file.topic(), () -> {
                    boolean recording = System.getProperty("record") != null;
                    CaseFile cases = recording ? record(file) : file;
                    List<String> differences = new ArrayList<>(
                            recording ? List.of() : cases.differences(reference, CaseFile.Case::reference));
                    differences.addAll(cases.differences(ours, CaseFile.Case::expected));
                    assertThat(differences)
                            .withFailMessage(() -> String.join("", differences))
                            .isEmpty();
                }));
    }

    private static CaseFile record(CaseFile file) throws IOException {
        reference.useNewKeyspace(file.keyspace());
        CaseFile recorded = new CaseFile(
                file.path(),
                file.cases().stream()
                        .map(each -> each.withReference(reference.observe(each.statement(), 1)))
                        .toList());
        recorded.write();
        return recorded;
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("sequences", 27)).map(offset -> Long.getLong("seed", 1) + offset);
    }

    @ParameterizedTest(name = "seed {0}")
    @MethodSource("seeds")
    void randomStatements(long seed) {
        RandomTable table = new RandomTable(new Random(seed));
        reference.useNewKeyspace("random");
        ours.useNewKeyspace("random");
        for (String definition : table.definitions()) {
            assertThat(reference.observe(definition, 1)).as(definition).isEmpty();
            assertThat(ours.observe(definition, 1)).as(definition).isEmpty();
        }
        RandomStatements statements = new RandomStatements(table);
        int uncompared = 0;
        List<String> differences = new ArrayList<>();
        for (int i = 0; i < STATEMENTS_PER_SEQUENCE && differences.size() < 3; i++) {
            String statement = statements.next();
            int pageSize = 2 + i % 5;
            List<String> expected = reference.observe(statement, pageSize);
            List<String> actual = ours.observe(statement, pageSize);
            if (isOwnFault(expected) && statement.startsWith("SELECT")) {
                uncompared++;
            } else if (!actual.equals(withoutPagingFault(expected))) {
                differences.add("%n#%d %s%n   Cassandra %s %s%n   Pentacosm %s %s"
                        .formatted(i, statement, expected, reference.lastMessage(), actual, ours.lastMessage()));
            }
        }
        assertThat(differences)
                .withFailMessage(() -> table.definitions() + String.join("", differences))
                .isEmpty();
        assertThat(uncompared).as("queries that Cassandra failed on").isLessThan(STATEMENTS_PER_SEQUENCE / 20);
    }

    private static boolean isOwnFault(List<String> answer) {
        return !answer.isEmpty() && INTERNAL_ERRORS.contains(answer.get(0));
    }

    /** Paging must not change an answer. Where Cassandra fails only in pages, its whole answer is the one to match. */
    private static List<String> withoutPagingFault(List<String> answer) {
        int paged = answer.indexOf(Observer.IN_PAGES);
        return paged >= 0 && isOwnFault(answer.subList(paged + 1, answer.size())) ? answer.subList(0, paged) : answer;
    }
}
