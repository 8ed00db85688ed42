package io.pentacosm.core;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.store.Snapshot;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.write.UnitOfWork;
import java.util.concurrent.CompletableFuture;

/**
 * Reads of one snapshot, and writes that are buffered until {@link #commit}, over any containers. Reads block. It is for
 * one thread at a time; closing it without a commit leaves nothing.
 */
public final class Transaction implements AutoCloseable {
    /** What makes a commit conflict. */
    public enum Isolation {
        /** A change, since the snapshot, to an item that the transaction writes. */
        SNAPSHOT,
        /** A change to anything that it read, or a new item in a range that it read. */
        SERIALIZABLE
    }

    private final Account account;
    private final Snapshot snapshot;
    private final UnitOfWork unit;
    private int firstContainerId;
    private boolean ended;

    Transaction(Account account, Isolation isolation, Meter meter) {
        this.account = account;
        snapshot = account.engine().store().snapshot();
        // Where the shards of a snapshot may not agree, only checking every read at commit shows that they did.
        boolean guardsReads =
                isolation == Isolation.SERIALIZABLE || !account.engine().store().snapshotsSpanShards();
        unit = new UnitOfWork(account.engine(), snapshot, guardsReads, meter);
    }

    public ItemWriter on(Container container) {
        requireOpen();
        firstContainerId = firstContainerId == 0 ? container.id() : firstContainerId;
        return unit.on(container.id());
    }

    public boolean hasWrites() {
        return unit.hasWrites();
    }

    /** Ends the transaction. The future tells whether anything was written, or fails, as {@code CONFLICT} among others. */
    public CompletableFuture<Boolean> commit() {
        requireOpen();
        close();
        return account.attempts().commit(unit);
    }

    @Override
    public void close() {
        ended = true;
        snapshot.close();
    }

    int firstContainerId() {
        return firstContainerId;
    }

    private void requireOpen() {
        if (ended) {
            throw new CoreException(CoreException.Kind.CONFLICT, "The transaction has ended.");
        }
    }
}
