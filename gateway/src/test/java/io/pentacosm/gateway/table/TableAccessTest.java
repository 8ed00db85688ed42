package io.pentacosm.gateway.table;

import static io.pentacosm.gateway.table.TablesSdkTest.assertFails;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.core.credential.AzureNamedKeyCredential;
import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableClientBuilder;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import com.azure.data.tables.sas.TableAccountSasPermission;
import com.azure.data.tables.sas.TableAccountSasResourceType;
import com.azure.data.tables.sas.TableAccountSasService;
import com.azure.data.tables.sas.TableAccountSasSignatureValues;
import com.azure.data.tables.sas.TableSasIpRange;
import com.azure.data.tables.sas.TableSasPermission;
import com.azure.data.tables.sas.TableSasProtocol;
import com.azure.data.tables.sas.TableSasSignatureValues;
import com.google.common.base.Splitter;
import io.pentacosm.gateway.support.TestServer;
import java.time.Duration;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Keys and shared access signatures. The SDK makes the signatures; their rules are from "Create a service SAS". */
class TableAccessTest {
    private static final RestClient OWNER = RestClient.shared();
    private static final RestClient STRANGER = new RestClient(OWNER.endpoint(), null);
    private static final OffsetDateTime FAR_AHEAD = OffsetDateTime.parse("2999-01-01T00:00:00Z");
    private static final String ROW = "{\"PartitionKey\":\"p\",\"RowKey\":\"new\"}";

    private final String table = OWNER.createTable();

    /** Every operation, with the table permissions and the account resource type and permissions that it needs. */
    @ParameterizedTest(name = "{0} {1}")
    @CsvSource(delimiter = '|', textBlock = """
            GET    | /Tables            | false |    | c | l
            GET    | /Tables('<table>') | false |    | c | l
            POST   | /Tables            | false |    | c | c
            DELETE | /Tables('<table>') | false |    | c | d
            GET    | /<table>()         | false | r  | o | r
            GET    | <entity>           | false | r  | o | r
            POST   | /<table>           | false | a  | o | a
            PUT    | <entity>           | true  | u  | o | u
            MERGE  | <entity>           | true  | u  | o | u
            PUT    | <entity>           | false | au | o | au
            MERGE  | <entity>           | false | au | o | au
            DELETE | <entity>           | true  | d  | o | d
            """)
    void anOperationNeedsItsOwnPermission(
            String verb, String path, boolean conditional, String onTable, String type, String onAccount) {
        String entity = "/" + table + "(PartitionKey='p',RowKey='r')";
        var request = new Request(
                verb,
                path.replace("<table>", table).replace("<entity>", entity),
                conditional ? Map.of("If-Match", "*") : Map.of(),
                path.equals("/Tables") ? "{\"TableName\":\"" + table + "x\"}" : ROW);
        OWNER.send("PUT", entity, "{}");

        assertThat(request.by(STRANGER, "")).isEqualTo(403);
        assertThat(request.by(new RestClient(OWNER.endpoint(), TestServer.WRONG_KEY), ""))
                .isEqualTo(403);
        assertThat(request.by(new RestClient(OWNER.endpoint(), TestServer.READ_ONLY_KEY), ""))
                .isEqualTo(verb.equals("GET") ? 200 : 403);
        assertThat(request.by(STRANGER, accountSas("t", "sco".replace(type, ""), "rdlacu")))
                .isEqualTo(403);
        assertThat(request.by(STRANGER, accountSas("bq", "sco", "rdlacu"))).isEqualTo(403);
        for (String needed : Splitter.fixedLength(1).split(onAccount)) {
            assertThat(request.by(STRANGER, accountSas("t", "sco", "rdlacu".replace(needed, ""))))
                    .isEqualTo(403);
            assertThat(request.by(
                            STRANGER, tableSas(table, allowing(onTable == null ? "raud" : "raud".replace(needed, "")))))
                    .isEqualTo(403);
        }

        assertThat(request.by(STRANGER, accountSas("t", type, onAccount))).isBetween(200, 204);
        if (onTable != null) {
            OWNER.send("PUT", entity, "{}");
            OWNER.send("DELETE", entity.replace("'r'", "'new'"), Map.of("If-Match", "*"), "");
            assertThat(request.by(STRANGER, tableSas(table, allowing(onTable)))).isBetween(200, 204);
        }
    }

    private record Request(String verb, String target, Map<String, String> headers, String body) {
        int by(RestClient client, String signature) {
            return client.send(verb, signature.isEmpty() ? target : target + "?" + signature, headers, body)
                    .status();
        }
    }

    @Test
    void theSecondaryKeyOpensTheAccountButAnOldRequestDoesNot() {
        var secondary = new RestClient(OWNER.endpoint(), TestServer.SECONDARY_KEY);
        var old = Map.of("x-ms-date", RestClient.httpDate(Instant.now().minus(Duration.ofMinutes(20))));

        assertThat(secondary.send("POST", "/" + table, ROW).status()).isEqualTo(201);
        assertThat(secondary.send("GET", "/" + table, old, "").code()).isEqualTo("AuthenticationFailed");
    }

    @Test
    void aBodyMustMatchItsSignedDigest() {
        var digestOfNothing = Map.of("Content-MD5", "1B2M2Y8AsgTpgAmY7PhCfg==");

        assertThat(OWNER.send("POST", "/" + table, digestOfNothing, ROW).code()).isEqualTo("Md5Mismatch");
        assertThat(OWNER.send("GET", "/" + table, digestOfNothing, "").json().get("value"))
                .isEmpty();
    }

    @Test
    void aSignatureHoldsOnlyAsItWasMade() {
        var expired = new TableSasSignatureValues(FAR_AHEAD.withYear(2020), TableSasPermission.parse("r"));

        assertThat(read(tableSas(table, allowing("r").setSasIpRange(TableSasIpRange.parse("127.0.0.0-127.0.0.9")))))
                .isEmpty();
        assertThat(read(tableSas(table, expired))).isEqualTo("AuthenticationFailed");
        assertThat(read(tableSas(table, allowing("r").setStartTime(FAR_AHEAD.minusHours(1)))))
                .isEqualTo("AuthenticationFailed");
        assertThat(read(tableSas(table, allowing("a")).replace("sp=a", "sp=r"))).isEqualTo("AuthenticationFailed");
        assertThat(read(tableSas(table, allowing("r").setIdentifier("policy")))).isEqualTo("AuthenticationFailed");
        assertThat(read(tableSas(table, allowing("r").setProtocol(TableSasProtocol.HTTPS_ONLY))))
                .isEqualTo("AuthorizationProtocolMismatch");
        assertThat(read(tableSas(table, allowing("r").setSasIpRange(TableSasIpRange.parse("127.0.0.2")))))
                .isEqualTo("AuthorizationSourceIPMismatch");
    }

    @Test
    void aSignatureReachesOneTable() {
        String signature = tableSas(table, allowing("r"));
        String database = TestServer.uniqueName("shop");
        OWNER.in(database).send("POST", "/Tables", "{\"TableName\":\"" + table + "\"}");
        String target = "/" + table + "()?";

        assertThat(read(tableSas(OWNER.createTable(), allowing("r")))).isEqualTo("AuthorizationFailure");
        assertThat(STRANGER.in(database).send("GET", target + signature, "").status())
                .isEqualTo(403);
        assertThat(STRANGER.in(database)
                        .send("GET", target + tableSas(database + "/" + table, allowing("r")), "")
                        .status())
                .isEqualTo(200);

        String sameButForCase = table.replace("table", "TABLE");
        OWNER.send("POST", "/Tables", "{\"TableName\":\"" + sameButForCase + "\"}");
        assertThat(STRANGER.send("GET", "/" + sameButForCase + "()?" + signature, "")
                        .status())
                .isEqualTo(403);
    }

    @Test
    void aSignatureByAReadOnlyKeyCannotWrite() {
        String signature = signer(table, TestServer.READ_ONLY_KEY).generateSas(allowing("raud"));

        assertThat(read(signature)).isEmpty();
        assertThat(STRANGER.send("POST", "/" + table + "?" + signature, ROW).status())
                .isEqualTo(403);
    }

    @Test
    void aKeyRangeBoundsQueriesWritesAndTransactions() {
        for (String key : List.of("a5", "b1", "b5", "c0", "c9", "d5", "d6", "e0")) {
            signer(table, OWNER.key()).createEntity(new TableEntity(key.substring(0, 1), key.substring(1)));
        }
        var range = allowing("ra")
                .setStartPartitionKey("b")
                .setStartRowKey("5")
                .setEndPartitionKey("d")
                .setEndRowKey("5");
        TableClient limited = new TableClientBuilder()
                .endpoint(OWNER.endpoint())
                .sasToken(tableSas(table, range))
                .tableName(table)
                .buildClient();

        assertFails("AuthorizationFailure", () -> limited.getEntity("b", "1"));
        assertFails("AuthorizationFailure", () -> limited.createEntity(new TableEntity("d", "7")));
        assertFails(
                "rowKey='5'", () -> limited.submitTransaction(List.of(action(TableTransactionActionType.DELETE, "5"))));
        assertFails(
                "rowKey='8'",
                () -> limited.submitTransaction(List.of(
                        action(TableTransactionActionType.CREATE, "0"),
                        action(TableTransactionActionType.CREATE, "8"))));
        limited.submitTransaction(List.of(action(TableTransactionActionType.CREATE, "1")));
        assertThat(limited.listEntities().stream().map(entity -> entity.getPartitionKey() + entity.getRowKey()))
                .containsExactly("b5", "c0", "c9", "d1", "d5");
    }

    private static TableTransactionAction action(TableTransactionActionType type, String rowKey) {
        return new TableTransactionAction(type, new TableEntity("d", rowKey));
    }

    /** The error's code, or nothing if the query is answered. */
    private String read(String signature) {
        return STRANGER.send("GET", "/" + table + "()?" + signature, "").code();
    }

    private static TableSasSignatureValues allowing(String permissions) {
        return new TableSasSignatureValues(FAR_AHEAD, TableSasPermission.parse(permissions));
    }

    private static String tableSas(String table, TableSasSignatureValues values) {
        return signer(table, OWNER.key()).generateSas(values);
    }

    private static TableClient signer(String table, String key) {
        return new TableClientBuilder()
                .endpoint(OWNER.endpoint())
                .credential(new AzureNamedKeyCredential("localhost", key))
                .tableName(table)
                .buildClient();
    }

    private static String accountSas(String services, String resourceTypes, String permissions) {
        return new TableServiceClientBuilder()
                .endpoint(OWNER.endpoint())
                .credential(new AzureNamedKeyCredential("localhost", OWNER.key()))
                .buildClient()
                .generateAccountSas(new TableAccountSasSignatureValues(
                        FAR_AHEAD,
                        TableAccountSasPermission.parse(permissions),
                        TableAccountSasService.parse(services),
                        TableAccountSasResourceType.parse(resourceTypes)));
    }
}
