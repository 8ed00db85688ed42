package io.pentacosm.gateway.table;

import static io.pentacosm.gateway.table.RandomEntities.quote;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Sends the same requests to Azurite. Any difference must have a row in docs/table.md. */
@Tag("node")
class AzuriteDifferentialTest {
    private static final int WRITES = 150;
    private static final int FILTERS = 200;

    private static Azurite azurite;

    @BeforeAll
    static void start(@TempDir Path home) throws IOException {
        azurite = Azurite.start(home);
    }

    @AfterAll
    static void stop() {
        azurite.close();
    }

    /** {@link TableCasesTest} holds our own answers to the same expectations. */
    @ParameterizedTest(name = "{0}")
    @MethodSource("io.pentacosm.gateway.table.TableCase#all")
    void writtenCasesHoldOrTheirDifferenceIsListed(TableCase test) throws IOException {
        CaseRun run = new CaseRun(azurite.client());
        if (test.azurite() == null) {
            run.run(test);
        } else {
            assertThatThrownBy(() -> run.run(test), "a listed difference")
                    .isInstanceOfAny(AssertionError.class, UncheckedIOException.class);
            assertThat(Files.readString(Path.of("../docs/table.md"))).contains("| " + test.azurite() + " |");
        }
    }

    @ParameterizedTest(name = "seed {0}")
    @ValueSource(longs = {1, 2, 3, 4, 5})
    void randomWritesAndFiltersGiveTheSameAnswers(long seed) {
        var random = new RandomEntities(new Random(seed));
        Side ours = new Side(RestClient.shared());
        Side theirs = new Side(azurite.client());
        for (int i = 0; i < WRITES; i++) {
            ObjectNode entity = random.entity();
            String verb = random.pick(List.of("POST", "POST", "PUT", "PUT", "MERGE", "PATCH", "DELETE"));
            boolean mustExist = verb.equals("DELETE") || random.random().nextInt(4) == 0;
            assertThat(ours.write(verb, mustExist, entity))
                    .as("%s %s", verb, entity)
                    .isEqualTo(theirs.write(verb, mustExist, entity));
        }
        assertThat(ours.query("", 7)).hasSizeGreaterThan(20).isEqualTo(theirs.query("", 1000));
        for (int i = 0; i < FILTERS; i++) {
            String filter = random.filter(3);
            assertThat(ours.query(filter, random.pick(List.of(3, 1000))))
                    .as(filter)
                    .isEqualTo(theirs.query(filter, 1000));
        }
    }

    private record Side(RestClient client, String table) {
        Side(RestClient client) {
            this(client, client.createTable());
        }

        String write(String verb, boolean mustExist, ObjectNode entity) {
            String keys = "(PartitionKey=%s,RowKey=%s)"
                    .formatted(
                            quote(entity.get("PartitionKey").asText()),
                            quote(entity.get("RowKey").asText()));
            RestClient.Reply reply = verb.equals("POST")
                    ? client.send(verb, "/" + table, entity.toString())
                    : client.send(
                            verb,
                            "/" + table + keys,
                            mustExist ? Map.of("If-Match", "*") : Map.of(),
                            verb.equals("DELETE") ? "" : entity.toString());
            return reply.status() + " "
                    + (reply.status() == 201
                            ? CaseRun.propertiesOf(reply.json()).size()
                            : reply.code());
        }

        List<JsonNode> query(String filter, int pageSize) {
            return client.query(table, filter, pageSize).stream()
                    .<JsonNode>map(entity -> ((ObjectNode) entity).remove(List.of("odata.etag", "Timestamp")))
                    .toList();
        }
    }
}
