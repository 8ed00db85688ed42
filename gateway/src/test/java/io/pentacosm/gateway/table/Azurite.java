package io.pentacosm.gateway.table;

import io.pentacosm.gateway.server.Keys;
import io.pentacosm.gateway.support.Node;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Microsoft's emulator of Table Storage, in memory on a free loopback port. */
record Azurite(Process process, RestClient client) implements AutoCloseable {
    private static final Pattern LISTENING =
            Pattern.compile("Table service is successfully listening at (http://127\\.0\\.0\\.1:\\d+)");

    static Azurite start(Path home) throws IOException {
        String key = Keys.random();
        ProcessBuilder command = Node.command(
                home,
                Node.FOLDER.resolve("node_modules/azurite/dist/src/azurite.js").toString(),
                "--blobPort=0",
                "--queuePort=0",
                "--tablePort=0",
                "--inMemoryPersistence",
                "--disableTelemetry",
                "--silent");
        command.environment().put("AZURITE_ACCOUNTS", "localhost:" + key);
        Process process = command.directory(home.toFile()).start();
        BufferedReader output = process.inputReader(StandardCharsets.UTF_8);
        StringBuilder said = new StringBuilder();
        for (String line = output.readLine(); line != null; line = output.readLine()) {
            Matcher listening = LISTENING.matcher(line);
            if (listening.find()) {
                return new Azurite(process, new RestClient(listening.group(1) + "/localhost", key));
            }
            said.append(line).append('\n');
        }
        throw new IOException("Azurite did not start:\n" + said);
    }

    @Override
    public void close() {
        process.destroyForcibly();
    }
}
