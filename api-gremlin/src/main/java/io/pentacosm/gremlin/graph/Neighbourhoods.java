package io.pentacosm.gremlin.graph;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterators;
import com.google.common.collect.Sets;
import com.google.common.primitives.Ints;
import io.pentacosm.core.Container;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.memory.Heap;
import io.pentacosm.core.throughput.Meter;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The vertices and edges that short reads have met, decoded and shared by all requests. Each entry belongs to one
 * version of its graph, so any write to the graph, through any API, leaves all its entries unused.
 */
public final class Neighbourhoods {

    private static final int ENTRY_BYTES = 400;

    /** The two ends that an edge decodes and keeps. */
    private static final int ENDPOINT_BYTES = 700;

    private record Place(Object version, Lookup lookup) {}

    /** @param units what the read was charged, and so what each use of it is */
    private record Found(List<Node> nodes, double units) {
        int weight() {
            long bytes = ENTRY_BYTES;
            for (Node node : nodes) {
                bytes += node.sizeInMemory() + (node.data.isEdge() ? ENDPOINT_BYTES : 0);
            }
            return Ints.saturatedCast(bytes);
        }
    }

    private final Cache<Place, Found> entries = Caffeine.newBuilder()
            .maximumWeight(Heap.CACHE_BYTES)
            .<Place, Found>weigher((place, found) -> found.weight())
            .executor(Runnable::run)
            .build();

    /** What a request that only reads can recall of the version that its reader sees. */
    public View at(Object version, Container container, Meter meter) {
        return new View(version, container, meter);
    }

    /** One request's way in. Closing it charges for what was recalled. */
    public final class View extends Recall implements AutoCloseable {
        private final Object version;
        private final Container container;
        private final Meter meter;

        /** As with {@link Revisits}, a request pays once for what it meets twice. */
        private final Set<Found> met = Sets.newIdentityHashSet();

        private double owed;

        /** Expiry is the one change that comes without a write, so nothing is kept that may rest on such an item. */
        private boolean metExpiry;

        private View(Object version, Container container, Meter meter) {
            this.version = version;
            this.container = container;
            this.meter = meter;
        }

        @Override
        Iterator<Node> nodes(Lookup lookup, Supplier<Iterator<Node>> read) {
            Place place = new Place(version, lookup);
            Found found = entries.getIfPresent(place);
            if (found == null) {
                return new Reading(place, read);
            }
            owed += met.add(found) ? found.units() : 0;
            return found.nodes().iterator();
        }

        @Override
        void noteRead(Item item) {
            metExpiry |= !item.stamps().isEmpty() || container.expiresMillis(item) != Item.NEVER;
        }

        @Override
        public void close() {
            if (owed > 0) {
                container.charge(meter, owed);
            }
        }

        /** Makes an entry of the nodes once they have been pulled to their end. */
        private final class Reading extends AbstractIterator<Node> {
            private final Place place;
            private final Supplier<Iterator<Node>> read;
            private final List<Node> pulled = new ArrayList<>();
            private @Nullable Iterator<Node> nodes;
            private double units;

            Reading(Place place, Supplier<Iterator<Node>> read) {
                this.place = place;
                this.read = read;
            }

            @Override
            protected @Nullable Node computeNext() {
                double before = meter.charge();
                nodes = nodes == null ? read.get() : nodes;
                Node node = Iterators.getNext(nodes, null);
                units += meter.charge() - before;
                if (node != null) {
                    pulled.add(node);
                    return node;
                }
                if (!metExpiry) {
                    Found found = new Found(List.copyOf(pulled), units);
                    met.add(found);
                    entries.put(place, found);
                }
                return endOfData();
            }
        }
    }
}
