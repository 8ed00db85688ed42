package io.pentacosm.gateway.table;

import static io.pentacosm.gateway.table.RandomEntities.quote;
import static io.pentacosm.gateway.table.RestClient.keysOf;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.pentacosm.core.Account;
import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.item.Draft;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.table.mapping.EntityMapping;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What a table owes to being a container: its rules, its planner, and items that other APIs wrote. */
class TableContainersTest {
    private static final Account ACCOUNT = TestServer.shared().account();
    private static final RestClient CLIENT = RestClient.shared();
    private static final ContainerSettings TABLE = EntityMapping.TABLE;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
            PartitionKey eq '07'                                          | 20
            PartitionKey gt '06' and PartitionKey le '07'                 | 20
            not (PartitionKey lt '19')                                    | 20
            PartitionKey eq '07' and RowKey ge '05' and RowKey lt '09'    | 4
            PartitionKey eq '07' and (RowKey eq '01' or RowKey eq '19')   | 2
            RowKey eq '05'                                                | 20
            n eq 7                                                        | 1
            n ge 100 and n lt 110 or text eq 't399'                       | 11
            """)
    void aFilterReadsOnlyWhatItNeeds(String filter, int matches) {
        RestClient.Reply narrow = CLIENT.send("GET", "/" + Large.TABLE_NAME + "()?$filter=" + filter, "");
        RestClient.Reply whole = CLIENT.send("GET", "/" + Large.TABLE_NAME + "()", "");

        assertThat(narrow.json().get("value")).hasSize(matches);
        assertThat(chargeOf(narrow)).isPositive().isLessThan(chargeOf(whole) / 3);
    }

    private static final class Large {
        static final String TABLE_NAME = fill();

        private static String fill() {
            Container container = create(TABLE);
            String padding = "x".repeat(2000);
            ACCOUNT.transact(ACCOUNT.meter(), transaction -> {
                for (int n = 0; n < 400; n++) {
                    transaction
                            .on(container)
                            .create(
                                    ItemKey.of(Key.of("%02d".formatted(n / 20)), Key.of("%02d".formatted(n % 20))),
                                    Draft.of(BsonDocument.parse(
                                            "{n: %d, text: 't%<d', padding: '%s'}".formatted(n, padding))));
                }
                return null;
            });
            return container.name();
        }
    }

    @Test
    void filtersSeeKeysAndValuesAsTheyAreShown() {
        Container container = create(TABLE);
        BsonArray values = BsonArray.parse("""
                ["a", "a/b", "a0", "~", "~1", "~~1", "é", 1, 2.5, true, {"$oid": "507f1f77bcf86cd799439011"},
                 {"$numberDecimal": "1.10"}, {"k": 1}]""");
        for (BsonValue value : values) {
            put(
                    container,
                    ItemKey.of(Key.of(value), Key.of(value)),
                    new BsonDocument("v", value).append("list", new BsonArray(List.of(value))));
        }
        List<JsonNode> all = CLIENT.query(container.name(), "", 1000);

        assertThat(all).hasSameSizeAs(values);
        for (String name : List.of("PartitionKey", "RowKey", "v", "list")) {
            List<JsonNode> texts =
                    all.stream().filter(entity -> entity.get(name).isTextual()).toList();
            for (JsonNode pivot : texts) {
                String bound = pivot.get(name).asText();
                for (String operator : List.of("lt", "eq", "gt")) {
                    int sign = List.of("lt", "eq", "gt").indexOf(operator) - 1;
                    String filter = name + " " + operator + " " + quote(bound);
                    assertThat(CLIENT.query(container.name(), filter, 1000))
                            .as(filter)
                            .isEqualTo(texts.stream()
                                    .filter(entity -> Integer.signum(
                                                    entity.get(name).asText().compareTo(bound))
                                            == sign)
                                    .toList());
                }
            }
        }
    }

    @Test
    void aPartitionKeyFillsItsFieldAndMayNotBeContradicted() {
        String table = "/"
                + create(ContainerSettings.of(KeyLayout.hashed(List.of(FieldPath.of("pk")), 2)))
                        .name();

        assertThat(CLIENT.send("POST", table, "{\"PartitionKey\":\"p\",\"RowKey\":\"1\"}")
                        .json()
                        .get("pk")
                        .asText())
                .isEqualTo("p");
        RestClient.Reply refused = CLIENT.send("POST", table, "{\"PartitionKey\":\"p\",\"RowKey\":\"2\",\"pk\":\"q\"}");
        assertThat(refused.code()).isEqualTo("InvalidInput");
        assertThat(refused.body()).contains("pk");
    }

    @Test
    void aUniqueKeyBindsEntities() {
        var email =
                IndexDefinition.ascending("email", FieldPath.of("email")).unique(IndexDefinition.Uniqueness.PARTITION);
        String table = create(TABLE.withIndex(email)).name();

        assertThat(Stream.of("p/1", "p/2", "q/1")
                        .map(key -> put(table, key, "{\"email\":\"ann\"}").status()))
                .containsExactly(204, 409, 204);
    }

    @Test
    void anExpiredEntityIsGone() {
        var sinceSeen = new ExpiryRules.ByField("seen", FieldPath.of("seen"), 60, null);
        String table = create(TABLE.withExpiry(new ExpiryRules(null, List.of(sinceSeen))))
                .name();
        put(table, "p/old", "{\"seen\":\"2001-01-01T00:00:00Z\",\"seen@odata.type\":\"Edm.DateTime\"}");
        put(table, "p/new", "{\"seen\":\"2999-01-01T00:00:00Z\",\"seen@odata.type\":\"Edm.DateTime\"}");

        assertThat(keysOf(CLIENT.query(table, "", 10))).containsExactly("p/new");
        assertThat(CLIENT.send("POST", "/" + table, "{\"PartitionKey\":\"p\",\"RowKey\":\"old\"}")
                        .status())
                .isEqualTo(201);
    }

    @Test
    void aThrottledWriteSaysWhenToRetry() {
        Container container = create(TABLE.withThroughput(Throughput.manual(400)));
        String large = "{\"a\":\"" + "x".repeat(1_000_000) + "\"}";

        RestClient.Reply throttled = IntStream.range(0, 50)
                .mapToObj(row -> put(container.name(), "p/" + row, large))
                .filter(reply -> reply.status() != 204)
                .findFirst()
                .orElseThrow();

        assertThat(throttled.status()).isEqualTo(429);
        assertThat(Integer.parseInt(throttled.header("Retry-After"))).isPositive();
        assertThat(Integer.parseInt(throttled.header("x-ms-retry-after-ms"))).isPositive();
    }

    @Test
    void anEntityMayNotGrowPastTheLimit() {
        String entity = "/" + create(TABLE).name() + "(PartitionKey='p',RowKey='r')";
        String half = "x".repeat(1_100_000);

        assertThat(CLIENT.send("MERGE", entity, "{\"a\":\"" + half + "\"}").status())
                .isEqualTo(204);
        assertThat(CLIENT.send("MERGE", entity, "{\"b\":\"" + half + "\"}").code())
                .isEqualTo("EntityTooLarge");
        assertThat(CLIENT.send("GET", entity, "").json().has("b")).isFalse();
    }

    @ParameterizedTest
    @ValueSource(ints = {5, 40})
    void aBodyPastTheLimitIsRefused(int mebibytes) {
        String table = create(TABLE).name();

        assertThat(put(table, "p/r", "{\"a\":\"" + "x".repeat(mebibytes << 20) + "\"}")
                        .code())
                .isEqualTo("RequestBodyTooLarge");
        assertThat(CLIENT.query(table, "", 10)).isEmpty();
    }

    private static Container create(ContainerSettings settings) {
        return ACCOUNT.ensureDatabase("TablesDB").createContainer(TestServer.uniqueName("rules"), settings);
    }

    private static void put(Container container, ItemKey key, BsonDocument body) {
        container
                .write(key, ACCOUNT.meter(), writer -> writer.create(key, Draft.of(body)))
                .join();
    }

    private static RestClient.Reply put(String table, String keys, String body) {
        return CLIENT.send("PUT", "/" + table + "(PartitionKey='" + keys.replace("/", "',RowKey='") + "')", body);
    }

    private static double chargeOf(RestClient.Reply reply) {
        return Double.parseDouble(reply.header("x-ms-request-charge"));
    }
}
