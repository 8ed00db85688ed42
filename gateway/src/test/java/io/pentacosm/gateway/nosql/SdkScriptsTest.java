package io.pentacosm.gateway.nosql;

import static io.pentacosm.gateway.nosql.Sdk.assertFails;
import static io.pentacosm.gateway.nosql.Sdk.json;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosContainer;
import com.azure.cosmos.models.CosmosItemRequestOptions;
import com.azure.cosmos.models.CosmosStoredProcedureProperties;
import com.azure.cosmos.models.CosmosStoredProcedureRequestOptions;
import com.azure.cosmos.models.CosmosStoredProcedureResponse;
import com.azure.cosmos.models.CosmosTriggerProperties;
import com.azure.cosmos.models.CosmosUserDefinedFunctionProperties;
import com.azure.cosmos.models.PartitionKey;
import com.azure.cosmos.models.TriggerOperation;
import com.azure.cosmos.models.TriggerType;
import com.fasterxml.jackson.databind.JsonNode;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

@InEachMode
class SdkScriptsTest {
    private static final String TRANSFER = """
            function transfer(fromId, toId, amount) {
              for (const [id, change] of [[toId, amount], [fromId, -amount]]) {
                __.readDocument(`${__.getAltLink()}/docs/${id}`, (error, account) => {
                  if (error) throw error;
                  if ((account.balance += change) < 0) throw new Error("Not enough money");
                  if (!__.replaceDocument(account._self, account)) throw new Error("Out of time");
                });
              }
            }""";

    private final CosmosContainer container;

    SdkScriptsTest(Sdk sdk) {
        container = sdk.newContainer();
        container.createItem(json("{id: 'a', pk: 'bank', balance: 50}"));
        container.createItem(json("{id: 'b', pk: 'bank', balance: 0}"));
        container.createItem(json("{id: 'c', pk: 'other', balance: 7}"));
    }

    private void store(String body) {
        container.getScripts().createStoredProcedure(new CosmosStoredProcedureProperties("procedure", body));
    }

    private CosmosStoredProcedureResponse execute(Object... arguments) {
        CosmosStoredProcedureRequestOptions options = new CosmosStoredProcedureRequestOptions()
                .setPartitionKey(new PartitionKey("bank"))
                .setScriptLoggingEnabled(true);
        return container.getScripts().getStoredProcedure("procedure").execute(List.of(arguments), options);
    }

    private List<Integer> balances() {
        return Sdk.query(container, "SELECT VALUE c.balance FROM c ORDER BY c.id", Integer.class);
    }

    @Test
    void rollsBackOnAThrow() {
        store(TRANSFER);

        assertFails(400, () -> execute("a", "b", 51));

        assertThat(balances()).containsExactly(50, 0, 7);
    }

    @Test
    void losesNoConcurrentUpdate() {
        store(TRANSFER);

        IntStream.range(0, 20).parallel().forEach(turn -> execute("a", "b", 1));

        assertThat(balances()).containsExactly(30, 20, 7);
    }

    @Test
    void seesItsOwnWritesAndOnlyItsPartition() {
        store("""
                function () {
                  __.createDocument(__.getSelfLink(), {id: 'd', pk: 'other'}, function (refusal) {
                    __.createDocument(__.getSelfLink(), {id: 'e', pk: 'bank', balance: 1}, function () {
                      __.queryDocuments(__.getSelfLink(), 'SELECT VALUE c.id FROM c WHERE c.balance > 0', function (error, ids) {
                        console.log('found', ids.length);
                        getContext().getResponse().setBody([refusal.number, ids]);
                      });
                    });
                  });
                }""");

        CosmosStoredProcedureResponse response = execute();

        assertThat(response.getResponseAsString()).isEqualTo("[400,[\"a\",\"e\"]]");
        assertThat(response.getScriptLog()).isEqualTo("found 2");
    }

    @Test
    void runsTriggersInTheWritesTransaction() {
        addTrigger(
                "stamp",
                TriggerType.PRE,
                "function () { var item = __.request.getBody(); item.balance = 5; __.request.setBody(item); }");
        addTrigger("audit", TriggerType.POST, """
                function () {
                  var item = __.response.getBody();
                  __.createDocument(__.getSelfLink(), {id: 'log-' + item.id, pk: item.pk});
                  if (item.id === 'bad') throw new Error('Refused');
                }""");
        CosmosItemRequestOptions options = new CosmosItemRequestOptions()
                .setPreTriggerInclude(List.of("stamp"))
                .setPostTriggerInclude(List.of("audit"));

        JsonNode created =
                container.createItem(json("{id: 'good', pk: 'bank'}"), options).getItem();
        assertFails(400, () -> container.createItem(json("{id: 'bad', pk: 'bank'}"), options));

        assertThat(created.get("balance").asInt()).isEqualTo(5);
        assertThat(Sdk.ids(container)).containsExactlyInAnyOrder("a", "b", "c", "good", "log-good");
    }

    private void addTrigger(String id, TriggerType type, String body) {
        container
                .getScripts()
                .createTrigger(new CosmosTriggerProperties(id, body)
                        .setTriggerType(type)
                        .setTriggerOperation(TriggerOperation.CREATE));
    }

    @Test
    void callsUserDefinedFunctions() {
        container
                .getScripts()
                .createUserDefinedFunction(new CosmosUserDefinedFunctionProperties(
                        "tax", "function (amount) { return amount ? amount / 10 : undefined; }"));

        assertThat(Sdk.query(container, "SELECT VALUE udf.tax(c.balance) FROM c ORDER BY c.id", Double.class))
                .containsExactly(5.0, 0.7);
        assertFails(400, () -> Sdk.query(container, "SELECT VALUE udf.absent(1) FROM c", Double.class));
    }
}
