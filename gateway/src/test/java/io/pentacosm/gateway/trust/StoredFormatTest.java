package io.pentacosm.gateway.trust;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.hash.HashCode;
import com.google.common.hash.Hashing;
import com.google.common.primitives.Ints;
import io.pentacosm.core.backup.Backups;
import io.pentacosm.core.catalog.CatalogKeys;
import io.pentacosm.core.catalog.StoreFormat;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.trust.link.Link;
import io.pentacosm.gateway.trust.link.NoSqlLink;
import io.pentacosm.gateway.trust.link.Reply;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every release opens what every earlier one stored, and leaves alone what a later one did. */
class StoredFormatTest {
    private static final Path FIXTURES = Path.of("src/test/resources/trust");
    private static final String CONTAINER = "kept";
    private static final String ARROW = " => ";
    private static final int NEWER = StoreFormat.VERSION + 1;

    @TempDir
    private Path folder;

    static IntStream formats() {
        return IntStream.rangeClosed(1, StoreFormat.VERSION);
    }

    @ParameterizedTest
    @MethodSource("formats")
    void theFixtureOfEachFormatHoldsWhatWasWritten(int format) throws IOException {
        try (Store store = RocksStore.open(folder);
                InputStream backup = Files.newInputStream(backupOf(format))) {
            Backups.restore(backup, store);
        }
        try (var server = Pentacosm.inFolder(folder).start();
                var link = new NoSqlLink(server.endpoints(), CONTAINER)) {
            Contents.assertChecksOut(server.endpoints());
            assertThat(Contents.byChangeFeed(link)).isEqualTo(Contents.byQuery(link, "SELECT * FROM c"));
            for (Cases.Line line : lines(format, true)) {
                String[] parts = line.text().split(ARROW, 2);
                assertThat(run(server, line.key(), parts[0]).text())
                        .as(parts[0])
                        .contains(parts[1]);
            }
            Contents.assertChecksOut(server.endpoints());
        }
    }

    @Test
    void aFolderOfANewerFormatIsRefusedWithEveryFileAsItWas() throws IOException {
        Pentacosm.inFolder(folder).start().close();
        Files.writeString(folder.resolve("format"), NEWER + "\n");
        Map<Path, HashCode> before = digests();
        assertRefusedAsNewer();
        assertThat(digests()).isEqualTo(before);
    }

    /** The version in the store is all that PostgreSQL has. */
    @Test
    void aStoreOfANewerFormatIsRefusedWithEveryKeyAsItWas() throws IOException {
        Pentacosm.inFolder(folder).start().close();
        try (Store store = RocksStore.open(folder)) {
            Commit commit = new Commit();
            commit.shard(CatalogKeys.SHARD).put(CatalogKeys.format(), Ints.toByteArray(NEWER));
            CoreException.await(store.commit(commit));
        }
        byte[] before = everyKey();
        assertRefusedAsNewer();
        assertThat(everyKey()).isEqualTo(before);
    }

    /** Run once, when the format's version rises. It will not replace a fixture. */
    @Test
    @EnabledIfSystemProperty(named = "trust.makeFixture", matches = "true")
    void makeTheFixtureOfThisFormat() throws IOException {
        try (var server = Pentacosm.inMemory().start()) {
            NoSqlLink.createContainer(server.endpoints(), CONTAINER);
            lines(StoreFormat.VERSION, false)
                    .forEach(line -> run(server, line.key(), line.text()).done());
            Contents.assertChecksOut(server.endpoints());
            try (OutputStream out =
                    Files.newOutputStream(backupOf(StoreFormat.VERSION), StandardOpenOption.CREATE_NEW)) {
                server.account().backUp(out);
            }
        }
    }

    private static Path backupOf(int format) {
        return FIXTURES.resolve("format-" + format + ".backup");
    }

    private static List<Cases.Line> lines(int format, boolean checks) {
        return Cases.of("format-" + format + ".txt").stream()
                .filter(line -> line.text().contains(ARROW) == checks)
                .toList();
    }

    private static Reply run(Pentacosm server, String language, String text) {
        if (language.equals("POST")) {
            String[] parts = text.split(" ", 2);
            try (var link = new NoSqlLink(server.endpoints(), CONTAINER)) {
                return link.call(link.signed("POST", parts[0], parts[1], NoSqlLink.partitionHeader("first")));
            }
        }
        try (Link link = Link.open(Api.valueOf(language), server.endpoints(), CONTAINER)) {
            return link.call(link.query(text));
        }
    }

    private void assertRefusedAsNewer() {
        assertThatThrownBy(() -> Pentacosm.inFolder(folder).start().close())
                .hasMessageContaining("has format " + NEWER)
                .hasMessageContaining("newer release");
    }

    private byte[] everyKey() throws IOException {
        var bytes = new ByteArrayOutputStream();
        try (Store store = RocksStore.open(folder)) {
            Backups.write(store, bytes);
        }
        return bytes.toByteArray();
    }

    private Map<Path, HashCode> digests() throws IOException {
        Map<Path, HashCode> digests = new HashMap<>();
        try (Stream<Path> files = Files.walk(folder)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                digests.put(file, Hashing.sha256().hashBytes(Files.readAllBytes(file)));
            }
        }
        return digests;
    }
}
