package io.pentacosm.gateway.cli;

import com.google.common.primitives.Booleans;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Keys;
import io.pentacosm.gateway.server.StartException;
import io.pentacosm.gateway.server.StoreUrl;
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
            names = "--store",
            paramLabel = "URL",
            description = "Keep the data in PostgreSQL or Citus, where other servers can share it: "
                    + "postgresql://USER:PASSWORD@HOST:PORT/DATABASE")
    private @Nullable String store;

    @Option(
            names = "--shards",
            paramLabel = "N",
            description = "With --store, the shards of each new container. Default: " + StoreUrl.DEFAULT_SHARDS)
    private @Nullable Integer shards;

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
        if (Booleans.countTrue(data != null, inMemory, store != null) > 1) {
            throw new StartException("Give only one of --data, --in-memory and --store.");
        }
        if (shards != null && (store == null || shards < 1 || shards > StoreUrl.MAX_SHARDS)) {
            throw new StartException("--shards needs --store, and a number from 1 to " + StoreUrl.MAX_SHARDS + ".");
        }
        if (emulator && key != null) {
            throw new StartException("Give only one of --key and --emulator.");
        }
        Path folder = inMemory || store != null ? null : Objects.requireNonNullElse(data, Path.of(DEFAULT_FOLDER));
        Pentacosm server = network.applyTo(builder(folder))
                .key(emulator ? Keys.WELL_KNOWN : key)
                .secondaryKey(secondaryKey)
                .readOnlyKey(readOnlyKey)
                .start();
        Runtime.getRuntime().addShutdownHook(new Thread(server::close, "pentacosm-shutdown"));
        new Banner(
                        hideKey ? server.endpoints().withKey("KEY") : server.endpoints(),
                        store != null
                                ? new StoreUrl(store).toString()
                                : folder == null
                                        ? "memory"
                                        : folder.toAbsolutePath().normalize().toString())
                .print(terminal.text());
        new CountDownLatch(1).await();
        return 0;
    }

    private Pentacosm.Builder builder(@Nullable Path folder) {
        if (store != null) {
            return Pentacosm.onStore(store).shards(Objects.requireNonNullElse(shards, StoreUrl.DEFAULT_SHARDS));
        }
        return folder == null ? Pentacosm.inMemory() : Pentacosm.inFolder(folder);
    }
}
