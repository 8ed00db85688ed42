package io.pentacosm.gremlin.graph;

import com.google.common.collect.AbstractIterator;
import io.pentacosm.core.item.ItemKey;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.apache.tinkerpop.gremlin.structure.Direction;
import org.jspecify.annotations.Nullable;

/**
 * Remembers the neighbourhoods that a request has read, since a walk meets the same vertices again and again. It keeps
 * what comes first, for as long as memory is to spare.
 */
final class Revisits {
    private static final int HOP_BYTES = 200;

    private final Map<ItemKey, Node> vertices = new HashMap<>();
    private final Map<Hop, List<Node>> hops = new HashMap<>();
    private final MemoryBudget memory;
    private boolean keeping;

    /** Null labels are any. */
    record Hop(ItemKey vertex, Direction end, @Nullable List<String> labels) {}

    /** A request that writes keeps nothing, as its own changes would make it stale. */
    Revisits(MemoryBudget memory, boolean readOnly) {
        this.memory = memory;
        keeping = readOnly;
    }

    @Nullable
    Node vertex(ItemKey key, Supplier<@Nullable Node> read) {
        Node node = vertices.get(key);
        if (node == null) {
            node = read.get();
            if (node != null && keeps(node)) {
                vertices.put(key, node);
            }
        }
        return node;
    }

    /** The edges are remembered once they have been pulled to their end. */
    Iterator<Node> edges(Hop hop, Supplier<Iterator<Node>> read) {
        List<Node> known = hops.get(hop);
        if (known != null) {
            return known.iterator();
        }
        Iterator<Node> edges = read.get();
        List<Node> pulled = new ArrayList<>();
        return new AbstractIterator<>() {
            @Override
            protected @Nullable Node computeNext() {
                if (!edges.hasNext()) {
                    if (keeps(HOP_BYTES)) {
                        hops.put(hop, pulled);
                    }
                    return endOfData();
                }
                Node edge = edges.next();
                if (keeps(edge)) {
                    pulled.add(edge);
                }
                return edge;
            }
        };
    }

    private boolean keeps(Node node) {
        return keeping && keeps(node.sizeInMemory());
    }

    private boolean keeps(long bytes) {
        keeping = keeping && memory.holdIfSpare(bytes);
        return keeping;
    }
}
