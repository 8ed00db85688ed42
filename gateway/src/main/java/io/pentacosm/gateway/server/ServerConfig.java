package io.pentacosm.gateway.server;

import io.pentacosm.core.catalog.AccountSettings;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * All that decides how a server runs.
 *
 * @param folder where the embedded store and the key are; null to keep them in memory or in the shared store
 * @param store the URL of a store that other servers may share
 * @param init a folder of files to load before serving
 * @param slowRequest how long a request must take to be logged; zero for never
 */
public record ServerConfig(
        @Nullable DataFolder folder,
        @Nullable StoreUrl store,
        Network network,
        Keys keys,
        AccountSettings settings,
        @Nullable Path init,
        Duration slowRequest) {
    public static final Duration DEFAULT_SLOW_REQUEST = Duration.ofSeconds(2);
}
