package io.pentacosm.gateway.trust;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.util.concurrent.Uninterruptibles;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.ServerProcess;
import io.pentacosm.gateway.trust.link.Link;
import io.pentacosm.gateway.trust.link.NoSqlLink;
import io.pentacosm.gateway.trust.link.Reply;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;

/** Fills the file system at {@code -Dtrust.disk=FOLDER}, which must be a small one of its own, such as a 200 MB tmpfs. */
@EnabledIfSystemProperty(named = "trust.disk", matches = ".+")
class FullDiskTest {
    private static final String CONTAINER = "filled";
    private static final long MAX_DISK_BYTES = 1L << 30;
    private static final String PADDING = "x".repeat(100_000);

    private final Map<String, String> acknowledged = new HashMap<>(Map.of("first", "0"));

    @Test
    @Timeout(600)
    void writesFailCleanlyReadsGoOnAndTheServerRecovers() throws IOException {
        Path folder = Files.createTempDirectory(Path.of(System.getProperty("trust.disk")), "full");
        assertThat(Files.getFileStore(folder).getTotalSpace()).isLessThan(MAX_DISK_BYTES);
        String[] options = {"--data", folder.resolve("data").toString()};
        try {
            try (var server = ServerProcess.start(options)) {
                NoSqlLink.createContainer(server.endpoints(), CONTAINER);
                for (int time = 0; time < 2; time++) {
                    fill(folder.resolve("ballast"));
                    writeUntilRefused(server.endpoints());
                    assertReadsOnly(server.endpoints());
                    Files.delete(folder.resolve("ballast"));
                    awaitWrite(server.endpoints());
                    assertHoldsTheAcknowledged(server.endpoints());
                }
                fill(folder.resolve("ballast"));
                writeUntilRefused(server.endpoints());
            }
            Files.delete(folder.resolve("ballast"));
            try (var server = ServerProcess.start(options)) {
                assertHoldsTheAcknowledged(server.endpoints());
            }
        } finally {
            MoreFiles.deleteRecursively(folder);
        }
    }

    private static void fill(Path ballast) throws IOException {
        try (OutputStream out = Files.newOutputStream(ballast)) {
            while (true) {
                out.write(new byte[1 << 16]);
            }
        } catch (IOException full) {
            assertThat(Files.getFileStore(ballast).getUsableSpace()).isLessThan(1 << 20);
        }
    }

    /** The log may have had room set aside. */
    private void writeUntilRefused(Endpoints endpoints) {
        Reply reply;
        do {
            reply = tryWrite(endpoints);
        } while (reply.isDone());
        assertRefusedAsFull(reply);
    }

    private void awaitWrite(Endpoints endpoints) {
        for (Reply reply = tryWrite(endpoints); !reply.isDone(); reply = tryWrite(endpoints)) {
            assertRefusedAsFull(reply);
            Uninterruptibles.sleepUninterruptibly(Duration.ofMillis(200));
        }
    }

    private Reply tryWrite(Endpoints endpoints) {
        String id = "item" + System.nanoTime();
        try (Link link = Link.open(Api.NOSQL, endpoints, CONTAINER)) {
            Reply reply = link.call(link.writing(id, PADDING));
            if (reply.isDone()) {
                acknowledged.put(id, PADDING);
            }
            return reply;
        }
    }

    private void assertReadsOnly(Endpoints endpoints) {
        for (Api api : Api.values()) {
            try (Link link = Link.open(api, endpoints, CONTAINER)) {
                assertRefusedAsFull(link.call(link.writing("first", "refused")));
                assertThat(link.read("first")).isEqualTo("0");
            }
        }
        assertHoldsTheAcknowledged(endpoints);
    }

    private void assertHoldsTheAcknowledged(Endpoints endpoints) {
        Contents.assertChecksOut(endpoints);
        try (var link = new NoSqlLink(endpoints, CONTAINER)) {
            assertThat(Contents.byQuery(link, "SELECT * FROM c").keySet()).isEqualTo(acknowledged.keySet());
        }
    }

    private static void assertRefusedAsFull(Reply reply) {
        assertThat(reply.kind()).as("%s", reply).isEqualTo(Reply.Kind.RETRY);
        assertThat(reply.text()).contains("disk is full");
    }
}
