package io.pentacosm.core.plan;

import com.google.common.primitives.Longs;
import io.pentacosm.core.catalog.CatalogKeys;
import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.IndexSet;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Envelope;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.layout.Engine;
import io.pentacosm.core.layout.Index;
import io.pentacosm.core.layout.Layout;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.memory.Heap;
import io.pentacosm.core.store.Counter;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.store.WouldBlock;
import io.pentacosm.core.throughput.Meter;
import java.util.Collection;
import org.jspecify.annotations.Nullable;

/**
 * One request's way into one container.
 *
 * @param store what results are read from
 * @param estimates the same state for reads that only guide the planner, which no commit needs to guard
 * @param mode what kind of state that is
 */
public record ReadContext(
        Engine engine, Layout layout, StoreReader store, StoreReader estimates, Meter meter, Mode mode) {
    /** How the reads relate to writes. */
    public enum Mode {
        /** Outside a transaction. */
        PLAIN,
        /** In a transaction that guards only what it writes. */
        SNAPSHOT,
        /** In a transaction that guards all it reads, so even a range known to be empty must be read. */
        GUARDED
    }

    public static ReadContext plain(Engine engine, Layout layout, StoreReader store, Meter meter) {
        return new ReadContext(engine, layout, store, store, meter, Mode.PLAIN);
    }

    public ContainerDefinition definition() {
        return layout.definition();
    }

    public @Nullable Item live(byte @Nullable [] envelope) {
        Heap.requireRoomFor(envelope == null ? 0 : envelope.length);
        return envelope == null ? null : layout.live(Envelope.decode(envelope), engine.nowMillis());
    }

    public void chargeRead(int bucket, double units) {
        engine.limiter().chargeRead(meter, definition(), bucket, units);
    }

    /** The shards' counters of items, expired ones included. */
    public Counter total() {
        return total(estimates);
    }

    private Counter total(StoreReader state) {
        Counter total = Counter.ZERO;
        for (long shard : definition().shards()) {
            total = total.plus(Counter.decode(state.get(shard, Space.TOTAL.key())));
        }
        return total;
    }

    /** Fails unless the state being read has all entries of these indexes: it may predate one, or outlast it. */
    void requireWhole(Collection<Index> indexes) {
        if (indexes.isEmpty()) {
            return;
        }
        byte[] stored = estimates.get(definition().shard(0), CatalogKeys.indexVersion());
        long version = definition().indexes().version();
        if (stored != null && Longs.fromByteArray(stored) == version) {
            return;
        }
        if (!estimates.mayBlock()) {
            throw new WouldBlock();
        }
        engine.catalog().refresh();
        IndexSet current = engine.catalog().requireContainer(definition().id()).indexes();
        // An index that is newer than the state lacks only that state's items, and there may be none.
        boolean predates = stored != null
                && Longs.fromByteArray(stored) < version
                && total(estimates.withoutOwnWrites()).count() > 0;
        if (predates || !indexes.stream().allMatch(index -> current.has(index.id()))) {
            throw new CoreException(
                    CoreException.Kind.CONFLICT, "The container's indexes changed during the query. Run it again.");
        }
    }
}
