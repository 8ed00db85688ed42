package io.pentacosm.core.plan;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.ByteRange;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** Picks the cheapest {@link Lookup} for a condition, by counting a bounded number of entries where it has a choice. */
final class LookupChooser {
    /** How many entries are counted before a range is taken to be large. */
    static final int PROBE = 256;

    /** The most entries of a range that are sorted in memory to merge it with others. */
    private static final int MAX_SORTED = 20_000;

    private final ReadContext context;
    private final IndexMatcher matcher;
    private final Set<Long> shards;

    LookupChooser(ReadContext context, IndexMatcher matcher, Set<Long> shards) {
        this.context = context;
        this.matcher = matcher;
        this.shards = shards;
    }

    /** Null if no index helps. */
    @Nullable
    Lookup choose(Condition condition) {
        List<Lookup> options = new ArrayList<>(withoutRedundant(matcher.candidates(condition.conjuncts())));
        for (Condition conjunct : condition.conjuncts()) {
            Lookup union = conjunct instanceof Condition.Or or ? union(or) : null;
            if (union != null) {
                options.add(union);
            }
        }
        List<Lookup> equalities =
                options.stream().filter(Lookup::streamsByNumber).toList();
        options.removeIf(Lookup::streamsByNumber);
        if (!equalities.isEmpty()) {
            options.add(0, equalities.size() == 1 ? equalities.get(0) : new Lookup.Combined(true, equalities));
        }
        if (options.size() <= 1) {
            return Iterables.getFirst(options, null);
        }
        List<Long> sizes = options.stream().map(option -> size(option, PROBE)).toList();
        return options.get(sizes.indexOf(Collections.min(sizes)));
    }

    /** How many entries the look-up finds at most, or the limit if that is less. */
    long size(Lookup lookup, int limit) {
        if (lookup instanceof Lookup.Combined combined) {
            LongStream sizes = combined.inputs().stream().mapToLong(input -> size(input, limit));
            return Math.min(limit, combined.intersection() ? sizes.min().orElse(0) : sizes.sum());
        }
        return size(Maps.asMap(shards, shard -> ((Lookup.Ranges) lookup).ranges()), limit);
    }

    long size(Map<Long, List<ByteRange>> ranges, int limit) {
        int count = 0;
        for (Map.Entry<Long, List<ByteRange>> shard : ranges.entrySet()) {
            for (ByteRange range : shard.getValue()) {
                StoreReader.Page page = context.estimates().scan(shard.getKey(), range, false, limit - count);
                count += page.entries().size();
                if (page.more() || count >= limit) {
                    return limit;
                }
            }
        }
        return count;
    }

    /** Whether the look-up's items can be had in number order at a bounded cost. */
    boolean fitsNumberOrder(Lookup lookup) {
        return lookup.leaves().stream().allMatch(leaf -> leaf.streamsByNumber() || size(leaf, MAX_SORTED) < MAX_SORTED);
    }

    private @Nullable Lookup union(Condition.Or or) {
        List<Lookup> inputs = new ArrayList<>();
        for (Condition alternative : or.any()) {
            Lookup input = choose(alternative);
            if (input == null || !fitsNumberOrder(input)) {
                return null;
            }
            inputs.add(input);
        }
        return new Lookup.Combined(false, inputs);
    }

    /** Drops each candidate whose paths another one narrows too. */
    private static List<Lookup.Ranges> withoutRedundant(List<Lookup.Ranges> candidates) {
        List<Lookup.Ranges> kept = new ArrayList<>();
        candidates.stream()
                .sorted(Comparator.comparingInt(
                                (Lookup.Ranges ranges) -> -ranges.paths().size())
                        .thenComparing(ranges -> !ranges.points()))
                .forEach(candidate -> {
                    if (kept.stream().noneMatch(better -> better.paths().containsAll(candidate.paths()))) {
                        kept.add(candidate);
                    }
                });
        return kept;
    }
}
