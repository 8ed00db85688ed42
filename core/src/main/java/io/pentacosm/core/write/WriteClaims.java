package io.pentacosm.core.write;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Guard;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.ByteKey;
import java.util.Queue;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;

/**
 * The items and unique values that this server's open snapshot transactions have written, so that the second writer
 * hears of a conflict at once. It is only an early warning: the guards of a commit are what protects the data.
 */
public final class WriteClaims {
    private record Claim(long shard, ByteKey key) {}

    private final StoreReader latest;
    private final Set<Claim> taken = ConcurrentHashMap.newKeySet();

    public WriteClaims(StoreReader latest) {
        this.latest = latest;
    }

    public Holder newHolder() {
        return new Holder();
    }

    /** The claims of one transaction. */
    public final class Holder {
        private final Queue<Claim> held = new ConcurrentLinkedQueue<>();
        private boolean lost;

        private Holder() {}

        /** Called before the first write of a key, with the guard on what the snapshot holds there. */
        void take(long shard, ByteKey key, Guard unchanged) {
            // The write may be half buffered by now, so any failure here must keep the transaction from committing.
            boolean lostBefore = lost;
            lost = true;
            Claim claim = new Claim(shard, key);
            if (!lostBefore && taken.add(claim)) {
                held.add(claim);
                lost = !unchanged.holds(latest, shard);
            }
            requireNotLost();
        }

        /** Fails as {@code CONFLICT} once a claim has been refused. */
        public void requireNotLost() {
            if (lost) {
                throw new CoreException(
                        CoreException.Kind.CONFLICT,
                        "Another write changed the same data first. Run the transaction again.");
            }
        }

        public void release() {
            for (Claim claim = held.poll(); claim != null; claim = held.poll()) {
                taken.remove(claim);
            }
        }
    }
}
