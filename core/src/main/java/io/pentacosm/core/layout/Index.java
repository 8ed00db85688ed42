package io.pentacosm.core.layout;

import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.IndexState;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/**
 * One index, compiled. An entry's key is the index's prefix, a term cut to {@link #MAX_TERM_BYTES}, and the item's
 * number; its value is the item's storage key.
 *
 * <p>Beside its entries an index keeps a census: for each slot (a path, or a field of the tuple), how many items have a
 * value of each type there. The planner learns from it whether the index's order is a language's order.
 */
public abstract sealed class Index permits PathIndex, FieldIndex, ExpiryIndex {
    public static final int MAX_TERM_BYTES = 600;

    /** In the census, in place of a type: the item has several values in the slot, or reaches it through an array. */
    public static final int MULTIPLE = 1;

    /** Likewise: one of the item's terms was cut short. */
    public static final int CUT = 2;

    /** Likewise: JSON shows one of the item's values as another value, as it does a date or a decimal. */
    public static final int RESPELLED = 3;

    /** What one item adds: its terms, each after the index's prefix and perhaps repeated, and its census keys. */
    public record Terms(List<byte[]> terms, List<byte[]> census) {
        public static final Terms NONE = new Terms(List.of(), List.of());
    }

    private final IndexState state;
    private final byte[] prefix;

    Index(IndexState state) {
        this.state = state;
        prefix = Space.INDEX.key(state.id(), Space.INDEX_ID_BYTES);
    }

    /** Takes the item as stored, so that removing its entries finds what adding them made. */
    public abstract Terms terms(Item stored);

    public int id() {
        return state.id();
    }

    public boolean ready() {
        return state.ready();
    }

    public IndexDefinition definition() {
        return state.definition();
    }

    public byte[] prefix() {
        return prefix;
    }

    /** Whether item numbers are stored inverted, so that a scan gives ties in descending order. */
    public boolean tiesDescend() {
        return false;
    }

    public byte[] entryKey(byte[] term, long number) {
        return new ByteBuilder()
                .put(term, 0, Math.min(term.length, MAX_TERM_BYTES))
                .putUnsigned(tiesDescend() ? ~number : number, Space.NUMBER_BYTES)
                .toArray();
    }

    /** The entries that may hold a range of terms. */
    public static ByteRange entriesOf(ByteRange terms) {
        return new ByteRange(
                cut(terms.from()),
                terms.to().length > MAX_TERM_BYTES ? Bytes.afterPrefix(cut(terms.to())) : terms.to());
    }

    public byte[] censusPrefix(long slot) {
        return Space.CENSUS
                .start()
                .putUnsigned(id(), Space.INDEX_ID_BYTES)
                .putUnsigned(slot, Long.BYTES)
                .toArray();
    }

    byte[] censusKey(long slot, int type) {
        return Space.CENSUS
                .start()
                .putUnsigned(id(), Space.INDEX_ID_BYTES)
                .putUnsigned(slot, Long.BYTES)
                .put(type)
                .toArray();
    }

    /** Deletes all that a container's dropped indexes stored, in the commit that drops them. */
    public static void deleteDropped(ContainerDefinition before, ContainerDefinition after, Commit commit) {
        for (ByteRange range : droppedRanges(before, after)) {
            after.shards().forEach(shard -> commit.shard(shard).discardRange(range));
        }
    }

    /** Where, in each shard, the indexes lay that a change of definition has dropped. */
    public static List<ByteRange> droppedRanges(ContainerDefinition before, ContainerDefinition after) {
        return before.indexes().all().stream()
                .filter(index -> !after.indexes().has(index.id()))
                .flatMap(index -> Stream.of(Space.INDEX, Space.CENSUS, Space.UNIQUE, Space.BACKFILL)
                        .map(space -> ByteRange.prefix(space.key(index.id(), Space.INDEX_ID_BYTES))))
                .toList();
    }

    static List<byte[]> distinct(List<byte[]> keys) {
        Set<byte[]> sorted = new TreeSet<>(Bytes.ORDER);
        sorted.addAll(keys);
        return List.copyOf(sorted);
    }

    private static byte[] cut(byte[] term) {
        return term.length > MAX_TERM_BYTES ? Arrays.copyOf(term, MAX_TERM_BYTES) : term;
    }
}
