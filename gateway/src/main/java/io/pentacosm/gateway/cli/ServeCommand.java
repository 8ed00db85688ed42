package io.pentacosm.gateway.cli;

import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.DataFolder;
import io.pentacosm.gateway.server.Keys;
import io.pentacosm.gateway.server.StartException;
import java.nio.file.Path;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.CountDownLatch;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "serve",
        description = "Serve the five APIs until stopped.",
        footer = {
            "",
            "Every option is also an environment variable: --key is PENTACOSM_KEY, --mongo-port is",
            "PENTACOSM_MONGO_PORT, and so on. The command line wins."
        })
final class ServeCommand implements Callable<Integer> {
    static final String DEFAULT_FOLDER = "pentacosm-data";

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The folder for the data, key and certificate. Default: ./" + DEFAULT_FOLDER)
    private @Nullable Path data;

    @Option(names = "--in-memory", description = "Keep nothing on disk.")
    private boolean inMemory;

    @Option(
            names = "--key",
            paramLabel = "KEY",
            description = "The account key, in base64. Default: made at first start and kept in the data folder.")
    private @Nullable String key;

    @Option(names = "--emulator", description = "Use the official emulator's well-known key.")
    private boolean emulator;

    @Option(names = "--secondary-key", paramLabel = "KEY", description = "A second key with full access, for rotation.")
    private @Nullable String secondaryKey;

    @Option(names = "--read-only-key", paramLabel = "KEY", description = "A key that can only read.")
    private @Nullable String readOnlyKey;

    @Option(names = "--hide-key", description = "Leave the key out of what is printed at start.")
    private boolean hideKey;

    @Mixin
    private final NetworkOptions network = new NetworkOptions();

    private final Terminal terminal;

    ServeCommand(Terminal terminal) {
        this.terminal = terminal;
    }

    @Override
    public Integer call() throws InterruptedException {
        if (inMemory && data != null) {
            throw new StartException("Give only one of --data and --in-memory.");
        }
        if (emulator && key != null) {
            throw new StartException("Give only one of --key and --emulator.");
        }
        Path folder = inMemory ? null : Objects.requireNonNullElse(data, Path.of(DEFAULT_FOLDER));
        Pentacosm server = network.applyTo(folder == null ? Pentacosm.inMemory() : Pentacosm.inFolder(folder))
                .key(emulator ? Keys.WELL_KNOWN : key)
                .secondaryKey(secondaryKey)
                .readOnlyKey(readOnlyKey)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "pentacosm-shutdown"));
        new Banner(
                        hideKey ? server.endpoints().withKey("KEY") : server.endpoints(),
                        folder == null
                                ? null
                                : new DataFolder(folder.toAbsolutePath().normalize()))
                .print(terminal.text());
        new CountDownLatch(1).await();
        return 0;
    }
}
