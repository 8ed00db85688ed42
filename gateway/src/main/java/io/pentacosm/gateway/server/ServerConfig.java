package io.pentacosm.gateway.server;

import io.pentacosm.core.catalog.AccountSettings;
import org.jspecify.annotations.Nullable;

/**
 * All that decides how a server runs.
 *
 * @param folder where the embedded store and the key are; null to keep them in memory or in the shared store
 * @param store the URL of a store that other servers may share
 */
public record ServerConfig(
        @Nullable DataFolder folder, @Nullable StoreUrl store, Network network, Keys keys, AccountSettings settings) {}
