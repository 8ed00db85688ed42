package io.pentacosm.gateway.support;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.io.MoreFiles;
import com.google.common.io.RecursiveDeleteOption;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/**
 * Runs the official JavaScript clients, for tests tagged {@code node}. Scripts and packages are in {@link #FOLDER}.
 *
 * <p>A script finds the server in its environment: {@code PENTACOSM_KEY}, {@code PENTACOSM_READ_ONLY_KEY}, and for
 * each of NOSQL, MONGO, CASSANDRA, GREMLIN and TABLE a connection string such as {@code PENTACOSM_MONGO} and a port
 * such as {@code PENTACOSM_MONGO_PORT}. Node trusts the server's certificate.
 */
public final class Node {
    public static final Path FOLDER = Path.of("src/test/node").toAbsolutePath();

    private static final int TIMEOUT_SECONDS = 170;
    private static final String OFFLINE_MONGOSH = """
            {"enableTelemetry": false, "telemetryEndpoint": "", "updateURL": "", "snippetIndexSourceURLs": "",
             "snippetAutoload": false, "disableLogging": true}
            """;

    private Node() {}

    /** Runs node with these arguments, such as {@code "table/paging.js"}. Returns its output, or fails if it does. */
    public static String run(Pentacosm server, String... arguments) {
        try {
            Path home = Files.createTempDirectory("pentacosm-node");
            try {
                ProcessBuilder builder = command(home, arguments);
                describe(server, home, builder.environment());
                return outputOf(builder, home.resolve("output"));
            } finally {
                MoreFiles.deleteRecursively(home, RecursiveDeleteOption.ALLOW_INSECURE);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    /** Runs mongosh against the server with these arguments, such as {@code "--eval", "db.version()"}. */
    public static String mongosh(Pentacosm server, String... arguments) {
        List<String> all = new ArrayList<>(List.of(
                "node_modules/mongosh/bin/mongosh.js", "--quiet", "--norc", server.connectionString(Api.MONGO)));
        all.addAll(List.of(arguments));
        return run(server, all.toArray(String[]::new));
    }

    /**
     * A node process that is yet to start, with an empty home folder, no proxy and no telemetry. For a long-running
     * program, such as Azurite, which also needs {@code --disableTelemetry}.
     */
    public static ProcessBuilder command(Path home, String... arguments) throws IOException {
        Files.writeString(
                Files.createDirectories(home.resolve(".mongodb/mongosh")).resolve("config"), OFFLINE_MONGOSH);
        List<String> command = new ArrayList<>(List.of("node"));
        command.addAll(List.of(arguments));
        var builder = new ProcessBuilder(command).directory(FOLDER.toFile()).redirectErrorStream(true);
        Map<String, String> environment = builder.environment();
        environment.keySet().retainAll(List.of("PATH", "CHROMIUM", "SystemRoot"));
        environment.put("HOME", home.toString());
        environment.put("NODE_NO_WARNINGS", "1");
        environment.put("MONGOSH_FORCE_DISABLE_TELEMETRY_FOR_TESTING", "1");
        environment.put("MONGOSH_TELEMETRY_ENDPOINT", "");
        return builder;
    }

    private static void describe(Pentacosm server, Path home, Map<String, String> environment) throws IOException {
        Path certificate = Files.writeString(home.resolve("certificate.pem"), server.certificatePem());
        environment.put("NODE_EXTRA_CA_CERTS", certificate.toString());
        environment.put("PENTACOSM_KEY", server.key());
        environment.put("PENTACOSM_READ_ONLY_KEY", TestServer.READ_ONLY_KEY);
        for (Api api : Api.values()) {
            environment.put("PENTACOSM_" + api, server.connectionString(api));
            environment.put("PENTACOSM_" + api + "_PORT", String.valueOf(server.port(api)));
        }
    }

    private static String outputOf(ProcessBuilder builder, Path file) throws IOException {
        Process process = builder.redirectOutput(file.toFile()).start();
        try {
            process.getOutputStream().close();
            boolean ended = process.waitFor(TIMEOUT_SECONDS, TimeUnit.SECONDS);
            String output = Files.readString(file).strip();
            assertThat(ended && process.exitValue() == 0)
                    .withFailMessage("node %s:%n%s", ended ? "failed" : "did not end", output)
                    .isTrue();
            return output;
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        } finally {
            process.destroyForcibly();
        }
    }
}
