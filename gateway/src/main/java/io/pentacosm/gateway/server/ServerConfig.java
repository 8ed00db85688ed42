package io.pentacosm.gateway.server;

import io.pentacosm.core.catalog.AccountSettings;
import org.jspecify.annotations.Nullable;

/**
 * All that decides how a server runs.
 *
 * @param folder null to keep everything in memory
 */
public record ServerConfig(@Nullable DataFolder folder, Network network, Keys keys, AccountSettings settings) {}
