package io.pentacosm.bench;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.server.Keys;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Starts the single-API server that each API is compared with. */
final class Peers {
    /** Otherwise a JVM ends idle compiler threads, and their time can no longer be told from the rest. */
    static final String KEEP_COMPILER_THREADS = "-XX:-UseDynamicNumberOfCompilerThreads";

    private static final Path SETTINGS = Path.of("bench/peers").toAbsolutePath();
    private static final List<String> CASSANDRA_OPENS = List.of(
            "java.io",
            "java.lang",
            "java.lang.reflect",
            "java.nio",
            "java.util",
            "java.util.concurrent",
            "java.util.concurrent.atomic",
            "jdk.internal.misc",
            "jdk.internal.ref",
            "sun.nio.ch");

    private final Scratch folder = Scratch.create();
    private final int port = RunningServer.freePort();
    private final String key = Keys.random();
    private final Api api;

    private Peers(Api api) throws IOException {
        this.api = api;
    }

    static Target start(Api api) throws IOException {
        Peers peers = new Peers(api);
        return switch (api) {
            case NOSQL -> peers.cosmosDbServer();
            case MONGO -> peers.mongoJavaServer();
            case CASSANDRA -> peers.cassandra();
            case GREMLIN -> peers.gremlinServer();
            case TABLE -> peers.azurite();
        };
    }

    /** A real mongod, whose program the user names. */
    static Target mongod(Path program) throws IOException {
        Peers peers = new Peers(Api.MONGO);
        return peers.run(
                "mongod",
                new ProcessBuilder(
                        program.toAbsolutePath().toString(),
                        "--dbpath",
                        ".",
                        "--bind_ip",
                        "127.0.0.1",
                        "--nounixsocket",
                        "--port",
                        Integer.toString(peers.port)));
    }

    private Target cosmosDbServer() throws IOException {
        return run(
                "cosmosdb-server",
                node(
                        "@vercel/cosmosdb-server/lib/cli.js",
                        "--no-ssl",
                        "--host",
                        "127.0.0.1",
                        "--port",
                        Integer.toString(port)));
    }

    private Target azurite() throws IOException {
        ProcessBuilder command = node(
                "azurite/dist/src/table/main.js",
                "--tablePort=" + port,
                "--inMemoryPersistence",
                "--disableTelemetry",
                "--silent",
                "--skipApiVersionCheck");
        command.environment().put("AZURITE_ACCOUNTS", "localhost:" + key);
        return run("Azurite", command);
    }

    private Target mongoJavaServer() throws IOException {
        return run(
                "mongo-java-server",
                java("mongo", List.of(SETTINGS.resolve("MongoPeer.java").toString(), Integer.toString(port))));
    }

    private Target gremlinServer() throws IOException {
        for (String file : List.of("gremlin.yaml", "gremlin-init.groovy", "tinkergraph.properties")) {
            configure(file);
        }
        return run(
                "Gremlin Server",
                java("gremlin", List.of("org.apache.tinkerpop.gremlin.server.GremlinServer", "gremlin.yaml")));
    }

    private Target cassandra() throws IOException {
        List<String> arguments = new ArrayList<>(CASSANDRA_OPENS.stream()
                .map(name -> "--add-opens=java.base/" + name + "=ALL-UNNAMED")
                .toList());
        try (Stream<Path> jars = Files.list(Bench.WORK.resolve("cassandra"))) {
            arguments.add("-javaagent:"
                    + jars.filter(jar -> jar.toString().contains("/jamm-"))
                            .findFirst()
                            .orElseThrow());
        }
        arguments.addAll(List.of(
                "-Xms2g",
                "-Xmx2g",
                "-Dcassandra-foreground=yes",
                "-Dcassandra.config=" + configure("cassandra.yaml").toUri(),
                "-Dcassandra.storagedir=" + folder.path(),
                "-Dcassandra.skip_wait_for_gossip_to_settle=0",
                "-Dcassandra.ring_delay_ms=0",
                "-Dchronicle.analytics.disable=true",
                "org.apache.cassandra.service.CassandraDaemon"));
        return run("Apache Cassandra", java("cassandra", arguments));
    }

    @CanIgnoreReturnValue
    private Path configure(String file) throws IOException {
        String text = Files.readString(SETTINGS.resolve(file))
                .replace("@PORT@", Integer.toString(port))
                .replace("@SECOND_PORT@", Integer.toString(RunningServer.freePort()));
        return Files.writeString(folder.path().resolve(file), text);
    }

    private static ProcessBuilder java(String libraries, List<String> arguments) {
        List<String> command = new ArrayList<>(List.of(
                "java",
                KEEP_COMPILER_THREADS,
                "-Dlogback.configurationFile=" + SETTINGS.resolve("logback.xml"),
                "-cp",
                Bench.WORK.resolve(libraries) + "/*"));
        command.addAll(arguments);
        return new ProcessBuilder(command);
    }

    private static ProcessBuilder node(String script, String... arguments) {
        List<String> command = new ArrayList<>(List.of(
                "node", Bench.WORK.resolve("node_modules").resolve(script).toString()));
        command.addAll(List.of(arguments));
        return new ProcessBuilder(command);
    }

    private Target run(String name, ProcessBuilder command) throws IOException {
        return new Target(
                name,
                new RunningServer(folder, command, port),
                new Endpoints("127.0.0.1", Map.of(api, port), key, false),
                true);
    }
}
