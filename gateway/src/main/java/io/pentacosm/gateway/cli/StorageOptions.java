package io.pentacosm.gateway.cli;

import com.google.common.primitives.Booleans;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.StartException;
import io.pentacosm.gateway.server.StoreUrl;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve} that say where the data is. */
final class StorageOptions {
    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The folder for the data, key and certificate. Default: ./" + ServeCommand.DEFAULT_FOLDER)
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

    Pentacosm.Builder builder() {
        if (Booleans.countTrue(data != null, inMemory, store != null) > 1) {
            throw new StartException("Give only one of --data, --in-memory and --store.");
        }
        if (shards != null && (store == null || shards < 1 || shards > StoreUrl.MAX_SHARDS)) {
            throw new StartException("--shards needs --store, and a number from 1 to " + StoreUrl.MAX_SHARDS + ".");
        }
        if (store != null) {
            return Pentacosm.onStore(store).shards(Objects.requireNonNullElse(shards, StoreUrl.DEFAULT_SHARDS));
        }
        return inMemory ? Pentacosm.inMemory() : Pentacosm.inFolder(folder());
    }

    /** For people to read, so without a password. */
    String location() {
        if (store != null) {
            return new StoreUrl(store).toString();
        }
        return inMemory ? "memory" : folder().toAbsolutePath().normalize().toString();
    }

    private Path folder() {
        return Objects.requireNonNullElse(data, Path.of(ServeCommand.DEFAULT_FOLDER));
    }
}
