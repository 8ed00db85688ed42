package io.pentacosm.gateway.cassandra;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** Apache Cassandra in a JVM of its own, on loopback, with its data in a temporary folder. */
final class ReferenceCassandra implements AutoCloseable {
    /** Filled by {@code mvn -f gateway/src/test/reference/cassandra/pom.xml}. */
    private static final Path JARS =
            Path.of("src/test/reference/cassandra/target/dependency").toAbsolutePath();

    private static final Duration START_TIME = Duration.ofMinutes(3);
    private static final List<String> OPENED = List.of(
            "java.base/java.io",
            "java.base/java.lang",
            "java.base/java.lang.reflect",
            "java.base/java.math",
            "java.base/java.net",
            "java.base/java.nio",
            "java.base/java.util",
            "java.base/java.util.concurrent",
            "java.base/java.util.concurrent.atomic",
            "java.base/jdk.internal.misc",
            "java.base/jdk.internal.ref",
            "java.base/sun.nio.ch",
            "java.management/com.sun.jmx.remote.security",
            "java.rmi/sun.rmi.registry",
            "java.rmi/sun.rmi.server",
            "jdk.management/com.sun.management.internal");
    private static final List<String> PROPERTIES = List.of(
            "cassandra-foreground=yes",
            "cassandra.skip_wait_for_gossip_to_settle=0",
            "cassandra.ring_delay_ms=0",
            "cassandra.unsafesystem=true",
            "cassandra.test.flush_local_schema_changes=false",
            "chronicle.analytics.disable=true",
            "user.timezone=UTC",
            "file.encoding=UTF-8");
    private static final String SETTINGS = """
            partitioner: org.apache.cassandra.dht.Murmur3Partitioner
            endpoint_snitch: SimpleSnitch
            commitlog_sync: periodic
            commitlog_sync_period: 10000ms
            listen_address: 127.0.0.1
            rpc_address: 127.0.0.1
            storage_port: %1$d
            native_transport_port: %2$d
            seed_provider:
              - class_name: org.apache.cassandra.locator.SimpleSeedProvider
                parameters: [{seeds: "127.0.0.1:%1$d"}]
            auto_snapshot: false
            read_request_timeout: 60s
            range_request_timeout: 60s
            write_request_timeout: 60s
            counter_write_request_timeout: 60s
            cas_contention_timeout: 60s
            native_transport_timeout: 60s
            """;
    private static final String LOGGING = """
            <configuration>
              <appender name="out" class="ch.qos.logback.core.ConsoleAppender">
                <encoder><pattern>%level %msg%n</pattern></encoder>
              </appender>
              <root level="WARN"><appender-ref ref="out"/></root>
            </configuration>
            """;

    private final Path folder;
    private final int port;
    private final Process process;

    ReferenceCassandra() throws IOException, InterruptedException {
        assertThat(JARS)
                .as("Run mvn -f gateway/src/test/reference/cassandra/pom.xml first")
                .isDirectory();
        folder = Files.createTempDirectory("reference-cassandra");
        port = freePort();
        process = new ProcessBuilder(command())
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .redirectOutput(folder.resolve("log").toFile())
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(process::destroyForcibly));
        awaitPort();
    }

    private List<String> command() throws IOException {
        Path settings = Files.writeString(folder.resolve("cassandra.yaml"), SETTINGS.formatted(freePort(), port));
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx1g",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1"));
        try (Stream<Path> jars = Files.list(JARS)) {
            jars.filter(jar -> jar.getFileName().toString().startsWith("jamm"))
                    .forEach(jar -> command.add("-javaagent:" + jar));
        }
        OPENED.forEach(opened -> command.add("--add-opens=" + opened + "=ALL-UNNAMED"));
        PROPERTIES.forEach(property -> command.add("-D" + property));
        command.addAll(List.of(
                "-Dcassandra.config=" + settings.toUri(),
                "-Dcassandra.storagedir=" + folder,
                "-Dlogback.configurationFile=" + Files.writeString(folder.resolve("logback.xml"), LOGGING),
                "-cp",
                JARS + File.separator + "*",
                "org.apache.cassandra.service.CassandraDaemon"));
        return command;
    }

    private static int freePort() throws IOException {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        }
    }

    private void awaitPort() throws IOException, InterruptedException {
        Instant deadline = Instant.now().plus(START_TIME);
        while (true) {
            try {
                new Socket(InetAddress.getLoopbackAddress(), port).close();
                return;
            } catch (IOException notYet) {
                if (process.waitFor(250, TimeUnit.MILLISECONDS) || Instant.now().isAfter(deadline)) {
                    String log = Files.readString(folder.resolve("log"));
                    close();
                    throw new IOException("Apache Cassandra did not start:\n" + log, notYet);
                }
            }
        }
    }

    /** It asks for no password. */
    Endpoints endpoints() {
        return new Endpoints("127.0.0.1", Map.of(Api.CASSANDRA, port), "none", false);
    }

    @Override
    public void close() throws IOException {
        process.destroyForcibly().onExit().join();
        MoreFiles.deleteRecursively(folder, RecursiveDeleteOption.ALLOW_INSECURE);
    }
}
