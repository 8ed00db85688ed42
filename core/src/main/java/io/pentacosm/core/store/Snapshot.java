package io.pentacosm.core.store;

import java.time.Duration;

/** One unchanging state of the store. It must be closed; past its lifetime, reads fail as {@code CONFLICT}. */
public interface Snapshot extends StoreReader, AutoCloseable {
    Duration LIFETIME = Duration.ofSeconds(60);

    @Override
    void close();
}
