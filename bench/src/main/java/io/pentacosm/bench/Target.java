package io.pentacosm.bench;

import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.server.Keys;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/**
 * A started server and the way to reach it.
 *
 * @param isPeer peers run without a login, which only makes them cheaper
 */
public record Target(String name, RunningServer server, Endpoints endpoints, boolean isPeer) implements AutoCloseable {
    /** {@code pentacosm serve} with its defaults, but for the ports and these options. */
    public static Target pentacosm(String... options) throws IOException {
        return pentacosmWith(Peers.KEEP_COMPILER_THREADS, options);
    }

    /** As {@link #pentacosm}, with other options for its JVM. */
    public static Target pentacosmWith(String javaOptions, String... options) throws IOException {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("bench.launcher", "pentacosm"))
                        .toAbsolutePath()
                        .toString(),
                "serve",
                "--direct-port",
                "0"));
        command.addAll(List.of(options));
        Map<Api, Integer> ports = new EnumMap<>(Api.class);
        int lastPort = 0;
        for (Api api : Api.values()) {
            lastPort = RunningServer.freePort();
            ports.put(api, lastPort);
            command.addAll(List.of("--" + api.id() + "-port", Integer.toString(lastPort)));
        }
        ProcessBuilder process = new ProcessBuilder(command);
        String key = Keys.random();
        process.environment().put("PENTACOSM_KEY", key);
        process.environment().merge("JAVA_OPTS", javaOptions, (given, added) -> given + " " + added);
        String name = ("Pentacosm " + String.join(" ", options)).trim();
        return new Target(
                name,
                new RunningServer(Scratch.create(), process, lastPort),
                new Endpoints("127.0.0.1", ports, key, false),
                false);
    }

    @Override
    public void close() throws IOException {
        server.close();
    }
}
