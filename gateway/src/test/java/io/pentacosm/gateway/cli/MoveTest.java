package io.pentacosm.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.azure.data.tables.TableClient;
import com.azure.data.tables.TableClientBuilder;
import com.azure.data.tables.models.ListEntitiesOptions;
import com.azure.data.tables.models.TableEntity;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@Tag("postgresql")
class MoveTest {
    @Test
    void anAccountMovesWithItsKeyEtagsIndexesAndFeed(@TempDir Path folder) {
        String store = TestServer.newStoreUrl();
        String key;
        String etag;
        try (var embedded = Pentacosm.inFolder(folder).start()) {
            key = embedded.key();
            orders(embedded).createTable();
            orders(embedded).createEntity(new TableEntity("p", "1").addProperty("total", 5));
            etag = orders(embedded).getEntity("p", "1").getETag();

            Run.of(Map.of(), "move", "--data", folder, "--to", store).failsInOneLine(folder.toString());
        }

        Run.of(Map.of(), "move", "--data", folder, "--to", store).succeeds();

        try (var moved = Pentacosm.onStore(store).start()) {
            orders(moved).createEntity(new TableEntity("p", "2").addProperty("total", 6));
            var found = orders(moved).listEntities(new ListEntitiesOptions().setFilter("total eq 5"), null, null);
            assertThat(moved.key()).isEqualTo(key);
            assertThat(found.stream().map(TableEntity::getETag)).containsExactly(etag);
            assertThat(moved.account().container("TablesDB", "orders").changes().now(0))
                    .isEqualTo(2);
            assertThat(moved.account().check().problems()).isEmpty();
        }
        Run.of(Map.of(), "move", "--data", folder, "--to", store).failsInOneLine("already holds data");
    }

    @Test
    void aBackupGoesFromAFolderToPostgresqlAndBack(@TempDir Path folder) {
        String store = TestServer.newStoreUrl();
        Path backup = folder.resolve("first.backup");
        Path later = folder.resolve("later.backup");
        try (var embedded = Pentacosm.inFolder(folder.resolve("first")).start()) {
            orders(embedded).createTable();
            orders(embedded).createEntity(new TableEntity("p", "1"));
            Run.against(embedded, "backup", backup.toString()).succeeds();
        }

        Run.of(Map.of(), "restore", backup, "--store", store).succeeds();
        try (var shared = Pentacosm.onStore(store).start()) {
            orders(shared).createEntity(new TableEntity("p", "2"));
            Run.against(shared, "backup", later.toString()).succeeds();
        }
        Run.of(Map.of(), "restore", later, "--data", folder.resolve("last")).succeeds();

        try (var back = Pentacosm.inFolder(folder.resolve("last")).start()) {
            orders(back).createEntity(new TableEntity("p", "3"));
            assertThat(orders(back).listEntities().stream().map(TableEntity::getRowKey))
                    .containsExactly("1", "2", "3");
            assertThat(back.account().check().problems()).isEmpty();
        }
    }

    @Test
    void aFolderWithoutAnAccountIsRefused(@TempDir Path folder) {
        Run.of(Map.of(), "move", "--data", folder, "--to", TestServer.newStoreUrl())
                .failsInOneLine("no account");

        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void aStoreThatCannotBeUsedIsNamedWithoutItsPassword() {
        String noSuchUser = TestServer.newStoreUrl().replaceFirst("//([^@/]*@)?", "//nobody:hunter2@");

        Run run = Run.of(Map.of(), "serve", "--store", noSuchUser);

        run.failsInOneLine("cannot be used");
        assertThat(run.err() + run.out()).doesNotContain("hunter2");
    }

    private static TableClient orders(Pentacosm server) {
        return new TableClientBuilder()
                .connectionString(server.connectionString(Api.TABLE))
                .tableName("orders")
                .buildClient();
    }
}
