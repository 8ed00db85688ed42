package io.pentacosm.gateway.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.gateway.Main;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** {@code pentacosm serve} in a JVM of its own, on free ports, for tests that signal or kill it. */
public final class ServerProcess implements AutoCloseable {
    private final Process process;
    private final String banner;

    private ServerProcess(Process process) throws IOException {
        this.process = process;
        BufferedReader output = process.inputReader(UTF_8);
        var text = new StringBuilder();
        String line;
        do {
            line = output.readLine();
            if (line == null) {
                throw new IOException("The server ended before it was ready:\n" + text);
            }
            text.append(line).append('\n');
        } while (!line.startsWith("Every port"));
        this.banner = text.toString();
    }

    /** Returns once the server has printed how to connect. Its log goes to this JVM's standard error. */
    public static ServerProcess start(String... options) throws IOException {
        return under(List.of(), options);
    }

    /** As {@link #start}, as the child of another program, such as a tracer. */
    public static ServerProcess under(List<String> parent, String... options) throws IOException {
        List<String> command = new ArrayList<>(parent);
        command.addAll(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-Xmx512m",
                "-XX:+ExitOnOutOfMemoryError",
                "-XX:+UseSerialGC",
                "-XX:TieredStopAtLevel=1",
                Main.class.getName(),
                "serve"));
        command.addAll(List.of(options));
        var builder = new ProcessBuilder(command).redirectError(ProcessBuilder.Redirect.INHERIT);
        builder.environment().keySet().removeIf(name -> name.startsWith("PENTACOSM_"));
        builder.environment().put("CLASSPATH", System.getProperty("java.class.path"));
        builder.environment().put("PENTACOSM_DIRECT_PORT", "0");
        for (Api api : Api.values()) {
            builder.environment().put("PENTACOSM_" + api + "_PORT", "0");
        }
        return new ServerProcess(builder.start());
    }

    public String banner() {
        return banner;
    }

    /** The ports and the key, read from the banner as a user would. */
    public Endpoints endpoints() {
        Map<Api, Integer> ports = new EnumMap<>(Api.class);
        for (Api api : Api.values()) {
            ports.put(api, Integer.parseInt(find(api.title() + " .*(?:localhost:|Port=)(\\d+)(?:/|$)")));
        }
        return new Endpoints("localhost", ports, find("Key +(\\S+)"), false);
    }

    /** Sends SIGTERM, and waits for the end. */
    public void stop() {
        process.destroy();
        process.onExit().join();
    }

    /** Sends SIGKILL, and waits for the end. */
    public void kill() {
        List<ProcessHandle> children = process.children().toList();
        children.forEach(ProcessHandle::destroyForcibly);
        // A parent ends with its child, once it has written out what it holds.
        (children.isEmpty() ? process.destroyForcibly() : process).onExit().join();
    }

    @Override
    public void close() {
        kill();
    }

    private String find(String row) {
        Matcher matcher = Pattern.compile("^  " + row, Pattern.MULTILINE).matcher(banner);
        if (!matcher.find()) {
            throw new IllegalStateException("No row like " + row + " in:\n" + banner);
        }
        return matcher.group(1);
    }
}
