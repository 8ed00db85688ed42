package io.pentacosm.core.plan;

import com.google.common.collect.AbstractIterator;
import com.google.common.collect.Iterables;
import com.google.common.collect.Iterators;
import com.google.common.collect.Lists;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.util.ArrayDeque;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Streams of {@link Hit}s, which read the store only as they are pulled. */
final class Hits {
    private static final int FIRST_PAGE = 16;
    private static final int LARGEST_PAGE = 1024;

    private final ReadContext context;
    private long entriesRead;

    /** Hits in rising item number, that can skip ahead. */
    private interface ByNumber {
        /** The first hit at or above the number, which never falls from call to call. */
        @Nullable
        Hit seek(long number);
    }

    Hits(ReadContext context) {
        this.context = context;
    }

    long entriesRead() {
        return entriesRead;
    }

    static Comparator<Hit> order(boolean reversed) {
        return Comparator.comparing(Hit::position, reversed ? Bytes.ORDER.reversed() : Bytes.ORDER);
    }

    static boolean isPast(Hit hit, byte @Nullable [] after, boolean reversed) {
        return after == null || Integer.signum(Bytes.ORDER.compare(hit.position(), after)) == (reversed ? -1 : 1);
    }

    /** Merges one stream for each shard. */
    static Iterator<Hit> merged(Collection<Long> shards, boolean reversed, Function<Long, Iterator<Hit>> ofShard) {
        if (shards.size() == 1) {
            return ofShard.apply(Iterables.getOnlyElement(shards));
        }
        return Iterators.mergeSorted(shards.stream().map(ofShard).toList(), order(reversed));
    }

    /** Normalized ranges of items, of number keys or of index entries, from just past a position. */
    Iterator<Hit> scan(long shard, List<ByteRange> ranges, boolean reversed, byte @Nullable [] after) {
        Iterator<ByteRange> remaining = (reversed ? Lists.reverse(ranges) : ranges).iterator();
        return new AbstractIterator<>() {
            private Iterator<StoreReader.Entry> page = Collections.emptyIterator();
            private @Nullable ByteRange rest;
            private int limit = FIRST_PAGE;

            @Override
            protected @Nullable Hit computeNext() {
                while (!page.hasNext()) {
                    if (rest == null && !remaining.hasNext()) {
                        return endOfData();
                    }
                    read(
                            rest != null
                                    ? rest
                                    : after == null
                                            ? remaining.next()
                                            : remaining.next().beyond(after, reversed));
                }
                return hit(shard, page.next());
            }

            private void read(ByteRange range) {
                context.meter().checkDeadline();
                StoreReader.Page read = context.store().scan(shard, range, reversed, limit);
                page = read.entries().iterator();
                rest = read.more() ? range.beyond(read.lastKey(), reversed) : null;
                limit = read.more() ? Math.min(LARGEST_PAGE, limit * 4) : limit;
            }
        };
    }

    /** The look-up's items once each, in number order, at number keys. */
    Iterator<Hit> byNumber(long shard, Lookup lookup, byte @Nullable [] after) {
        return new AbstractIterator<>() {
            private @Nullable ByNumber stream;
            private long next = after == null ? 0 : Space.trailingNumber(after) + 1;

            @Override
            protected @Nullable Hit computeNext() {
                if (stream == null) {
                    stream = open(shard, lookup);
                }
                Hit hit = stream.seek(next);
                if (hit == null) {
                    return endOfData();
                }
                next = number(hit) + 1;
                return hit.at(Space.numberKey(next - 1));
            }
        };
    }

    private Hit hit(long shard, StoreReader.Entry entry) {
        if (Space.ITEM.holds(entry.key()) || Space.HIDDEN.holds(entry.key())) {
            return new Hit(shard, entry.key(), entry.key(), entry.value());
        }
        entriesRead++;
        return new Hit(shard, entry.key(), entry.value(), null);
    }

    private ByNumber open(long shard, Lookup lookup) {
        if (lookup instanceof Lookup.Combined combined) {
            List<ByNumber> inputs =
                    combined.inputs().stream().map(input -> open(shard, input)).toList();
            return combined.intersection() ? intersection(inputs) : union(inputs);
        }
        Lookup.Ranges ranges = (Lookup.Ranges) lookup;
        return ranges.streamsByNumber()
                ? union(ranges.ranges().stream()
                        .<ByNumber>map(range -> new Term(shard, range))
                        .toList())
                : sorted(shard, ranges);
    }

    private ByNumber sorted(long shard, Lookup.Ranges ranges) {
        NavigableMap<Long, Hit> hits = new TreeMap<>();
        scan(shard, ranges.ranges(), false, null).forEachRemaining(hit -> {
            long stored = number(hit);
            long number =
                    ranges.index().tiesDescend() ? stored ^ ((1L << (Byte.SIZE * Space.NUMBER_BYTES)) - 1) : stored;
            hits.put(number, hit.at(Space.numberKey(number)));
        });
        return number -> {
            Map.Entry<Long, Hit> found = hits.ceilingEntry(number);
            return found == null ? null : found.getValue();
        };
    }

    private static ByNumber union(List<ByNumber> inputs) {
        return number -> {
            Hit least = null;
            for (ByNumber input : inputs) {
                Hit hit = input.seek(number);
                least = hit != null && (least == null || number(hit) < number(least)) ? hit : least;
            }
            return least;
        };
    }

    /** Each input in turn skips to where the last one stopped, until all stop at the same item. */
    private static ByNumber intersection(List<ByNumber> inputs) {
        return number -> {
            long target = number;
            int agreeing = 0;
            for (int i = 0; ; i = (i + 1) % inputs.size()) {
                Hit hit = inputs.get(i).seek(target);
                if (hit == null) {
                    return null;
                }
                agreeing = number(hit) == target ? agreeing + 1 : 1;
                target = number(hit);
                if (agreeing == inputs.size()) {
                    return hit;
                }
            }
        };
    }

    private static long number(Hit hit) {
        return Space.trailingNumber(hit.position());
    }

    /** The entries of one term. */
    private final class Term implements ByNumber {
        private final long shard;
        private final ByteRange range;
        private final Deque<Hit> page = new ArrayDeque<>();
        private boolean more = true;
        private int limit = FIRST_PAGE;

        Term(long shard, ByteRange range) {
            this.shard = shard;
            this.range = range;
        }

        @Override
        public @Nullable Hit seek(long number) {
            while (!page.isEmpty() && number(page.getFirst()) < number) {
                page.removeFirst();
            }
            if (page.isEmpty() && more) {
                context.meter().checkDeadline();
                byte[] from = new ByteBuilder()
                        .put(range.from())
                        .putUnsigned(number, Space.NUMBER_BYTES)
                        .toArray();
                StoreReader.Page read = context.store().scan(shard, new ByteRange(from, range.to()), false, limit);
                read.entries().forEach(entry -> page.add(hit(shard, entry)));
                more = read.more();
                limit = Math.min(LookupChooser.PROBE, limit * 2);
            }
            return page.peekFirst();
        }
    }
}
