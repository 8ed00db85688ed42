package io.pentacosm.gateway.table;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableClientBuilder;
import com.azure.data.tables.TableServiceClient;
import com.azure.data.tables.TableServiceClientBuilder;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.ListTablesOptions;
import com.azure.data.tables.models.TableEntity;
import com.azure.data.tables.models.TableEntityUpdateMode;
import com.azure.data.tables.models.TableItem;
import com.azure.data.tables.models.TableServiceException;
import com.azure.data.tables.models.TableTransactionAction;
import com.azure.data.tables.models.TableTransactionActionType;
import com.azure.data.tables.models.TableTransactionFailedException;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.function.Executable;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** The Azure Tables SDK for Java, unchanged. */
class TablesSdkTest {
    private static final String CONNECTION = TestServer.shared().connectionString(Api.TABLE);
    private static final TableServiceClient SERVICE =
            new TableServiceClientBuilder().connectionString(CONNECTION).buildClient();

    private final TableClient table = SERVICE.createTable(TestServer.uniqueName("sdk"));

    @Test
    void createsListsAndDeletesTables() {
        String name = table.getTableName() + "x";
        SERVICE.createTable(name + "b");
        SERVICE.createTable(name + "a");
        SERVICE.createTableIfNotExists(name + "a");
        assertFails("TableAlreadyExists", () -> SERVICE.createTable(name + "a"));
        var options = new ListTablesOptions()
                .setTop(1)
                .setFilter("TableName gt '%s' and TableName lt '%<sz'".formatted(name));

        assertThat(SERVICE.listTables(options, null, null).stream().map(TableItem::getName))
                .containsExactly(name + "a", name + "b");
        SERVICE.deleteTable(name + "a");
        assertThat(SERVICE.listTables(options, null, null).stream().map(TableItem::getName))
                .containsExactly(name + "b");
    }

    @Test
    void keepsEveryType() {
        Map<String, Object> properties = Map.of(
                "text",
                "é😀",
                "flag",
                true,
                "small",
                7,
                "big",
                Long.MAX_VALUE,
                "whole",
                3.0,
                "nan",
                Double.NaN,
                "nan@odata.type",
                "Edm.Double",
                "time",
                OffsetDateTime.parse("2020-01-02T03:04:05.1234567Z"),
                "guid",
                UUID.fromString("c9da6455-213d-42c9-9a79-3e9149a57833"));
        table.createEntity(
                new TableEntity("p", "r").setProperties(properties).addProperty("bytes", new byte[] {0, -1}));

        TableEntity read = table.getEntity("p", "r");
        assertThat(read.getProperties()).containsAllEntriesOf(properties);
        assertThat((byte[]) read.getProperty("bytes")).containsExactly(0, -1);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "it's", "a,b)=", "100%", "a%20b", "a+b c", "~2F", "日本語😀"})
    void addressesAwkwardKeys(String key) {
        table.createEntity(new TableEntity(key, key).addProperty("n", 1));
        table.updateEntity(new TableEntity(key, key).addProperty("n", 2));

        TableEntity read = table.getEntity(key, key);
        assertThat(List.of(read.getPartitionKey(), read.getRowKey(), read.getProperty("n")))
                .containsExactly(key, key, 2);
        table.deleteEntity(key, key);
        assertThat(table.listEntities()).isEmpty();
    }

    @Test
    void guardsWritesByEtag() {
        table.upsertEntity(new TableEntity("p", "r").addProperty("a", 1));
        TableEntity read = table.getEntity("p", "r");
        table.updateEntityWithResponse(read.addProperty("b", 2), TableEntityUpdateMode.REPLACE, true, null, null);

        assertFails(
                "UpdateConditionNotSatisfied",
                () -> table.updateEntityWithResponse(read, TableEntityUpdateMode.MERGE, true, null, null));
        assertFails("UpdateConditionNotSatisfied", () -> table.deleteEntityWithResponse(read, true, null, null));
        assertFails("EntityAlreadyExists", () -> table.createEntity(read));
        assertThat(table.getEntity("p", "r").getTimestamp()).isAfter(read.getTimestamp());
    }

    @Test
    void concurrentMergesLoseNothing() {
        IntStream.range(0, 40)
                .parallel()
                .forEach(i -> table.upsertEntity(new TableEntity("p", "r").addProperty("n" + i, i)));

        assertThat(table.getEntity("p", "r").getProperties().keySet())
                .filteredOn(name -> name.matches("n\\d+"))
                .hasSize(40);
    }

    @Test
    void pagesThroughAFilterInKeyOrder() {
        table.submitTransaction(inserts(100));
        var options = new ListEntitiesOptions()
                .setFilter("n ge 90")
                .setSelect(List.of("n"))
                .setTop(4);

        var pages = table.listEntities(options, null, null)
                .streamByPage()
                .map(page -> page.getValue().stream()
                        .map(entity -> entity.getProperty("n"))
                        .toList());

        assertThat(pages).containsExactly(List.of(99, 98, 97, 96), List.of(95, 94, 93, 92), List.of(91, 90));
    }

    @Test
    void aFailedTransactionNamesItsStepAndChangesNothing() {
        table.createEntity(inserts(3).get(2).getEntity());

        assertThatExceptionOfType(TableTransactionFailedException.class)
                .isThrownBy(() -> table.submitTransaction(inserts(5)))
                .satisfies(failure ->
                        assertThat(failure.getFailedTransactionActionIndex()).isEqualTo(2));
        assertThatExceptionOfType(TableTransactionFailedException.class)
                .isThrownBy(() -> table.submitTransaction(inserts(101)))
                .satisfies(failure ->
                        assertThat(failure.getFailedTransactionActionIndex()).isEqualTo(99));
        assertThat(table.listEntities()).hasSize(1);
    }

    @Test
    void anEndpointWithAPathIsAnotherDatabase() {
        String endpoint =
                "TableEndpoint=" + TestServer.shared().endpoints().url(Api.TABLE) + "/" + TestServer.uniqueName("shop");
        TableClient other = new TableClientBuilder()
                .connectionString(CONNECTION.replaceFirst("TableEndpoint=[^;]*", endpoint))
                .tableName(table.getTableName())
                .buildClient();
        other.createTable();
        other.submitTransaction(inserts(2));

        assertThat(other.listEntities()).hasSize(2);
        assertThat(table.listEntities()).isEmpty();
    }

    /** Row keys fall as n rises, so that key order is not the order of an index on n. */
    private static List<TableTransactionAction> inserts(int count) {
        return IntStream.range(0, count)
                .mapToObj(n -> new TableEntity("p", String.valueOf(999 - n)).addProperty("n", n))
                .map(entity -> new TableTransactionAction(TableTransactionActionType.CREATE, entity))
                .toList();
    }

    static void assertFails(String code, Executable request) {
        assertThatExceptionOfType(TableServiceException.class)
                .isThrownBy(request::execute)
                .withMessageContaining(code);
    }
}
