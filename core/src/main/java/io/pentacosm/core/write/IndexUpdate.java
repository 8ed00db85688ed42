package io.pentacosm.core.write;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Lists;
import com.google.common.collect.Sets;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.item.Envelope;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.layout.ExpiryIndex;
import io.pentacosm.core.layout.FieldIndex;
import io.pentacosm.core.layout.Index;
import io.pentacosm.core.layout.KeyCodec;
import io.pentacosm.core.layout.Layout;
import io.pentacosm.core.layout.PathIndex;
import io.pentacosm.core.layout.Space;
import io.pentacosm.core.store.Counter;
import io.pentacosm.core.store.ShardWrite;
import io.pentacosm.core.value.ByteKey;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import io.pentacosm.core.value.FieldPath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** What one write changes in the indexes of its shard. It is worked out in full, and so may be refused, before any of it is applied. */
final class IndexUpdate {
    private final Layout layout;
    private final WriteBuffer buffer;
    private final long shard;
    private final KeyCodec.Location location;
    private final long nowMillis;
    private final boolean numberIsNew;
    private final List<ShardWrite.Put> puts = new ArrayList<>();
    private final List<byte[]> countedIn = new ArrayList<>();
    private final List<byte[]> countedOut = new ArrayList<>();
    private int chargedEntries;

    /** @param numberIsNew whether the item written has just drawn its number, which no stored entry can then end in */
    IndexUpdate(Layout layout, WriteBuffer buffer, KeyCodec.Location location, long nowMillis, boolean numberIsNew) {
        this.layout = layout;
        this.buffer = buffer;
        this.location = location;
        this.nowMillis = nowMillis;
        this.numberIsNew = numberIsNew;
        shard = layout.definition().shardOf(location.bucket());
    }

    /** Both items are as stored. */
    void replace(Index index, @Nullable Item before, @Nullable Item after) {
        Index.Terms old = before == null || !isIndexed(index, before) ? Index.Terms.NONE : index.terms(before);
        Index.Terms made = after == null ? Index.Terms.NONE : index.terms(after);
        if (old.terms().isEmpty() && made.terms().isEmpty()) {
            return;
        }
        int putsBefore = puts.size();
        Set<ByteKey> stale = new HashSet<>();
        old.terms()
                .forEach(term -> stale.add(
                        new ByteKey(index.entryKey(term, requireNonNull(before).number()))));
        Set<ByteKey> kept = new HashSet<>();
        for (byte[] term : made.terms()) {
            byte[] entry = index.entryKey(term, requireNonNull(after).number());
            if (!stale.isEmpty() && stale.contains(new ByteKey(entry))) {
                kept.add(new ByteKey(entry));
            } else {
                puts.add(new ShardWrite.Put(entry, location.key(), numberIsNew));
            }
        }
        Sets.difference(stale, kept).forEach(entry -> puts.add(new ShardWrite.Put(entry.bytes(), null)));
        count(old.census(), made.census());
        chargedEntries += chargedEntries(index, puts.size() - putsBefore, before == null || after == null);
        if (index instanceof FieldIndex unique && index.definition().uniqueness() != IndexDefinition.Uniqueness.NONE) {
            moveClaims(unique, before, after);
        }
    }

    /** Such an index keeps no claims, so its entries tell who holds a term. Both items are live. */
    void refuseNewDuplicates(FieldIndex index, @Nullable Item before, @Nullable Item after) {
        Map<ByteKey, List<BsonValue>> added = index.tuplesByTerm(after);
        added.keySet().removeAll(index.tuplesByTerm(before).keySet());
        added.forEach((term, values) -> {
            byte[] entry = index.entryKey(term.bytes(), 0);
            buffer.forEach(shard, ByteRange.prefix(Arrays.copyOf(entry, entry.length - Space.NUMBER_BYTES)), held -> {
                Item holder = liveAt(held.value());
                if (holder != null && index.tuplesByTerm(holder).containsKey(term)) {
                    throw violation(index, values, holder);
                }
            });
        });
    }

    /** While an index is being built, only its entries tell whether the backfill has reached an item. */
    boolean isIndexed(Index index, Item stored) {
        if (index.ready()) {
            return true;
        }
        try {
            List<byte[]> terms = index.terms(stored).terms();
            return !terms.isEmpty() && buffer.getGuarded(shard, index.entryKey(terms.get(0), stored.number())) != null;
        } catch (CoreException refused) {
            return false;
        }
    }

    int chargedEntries() {
        return chargedEntries;
    }

    long cost() {
        return puts.stream()
                .mapToLong(put -> WriteBuffer.cost(put.key(), put.value()))
                .sum();
    }

    void apply() {
        puts.forEach(put -> buffer.put(shard, put));
        countedOut.forEach(key -> buffer.add(shard, key, new Counter(-1, 0), Long.MAX_VALUE));
        countedIn.forEach(key -> buffer.add(shard, key, new Counter(1, 0), Long.MAX_VALUE));
    }

    /** Core's own entries are free. So is the modified time's, which a replace moves or not by the clock alone. */
    private int chargedEntries(Index index, int changed, boolean createsOrDeletes) {
        if (index instanceof PathIndex paths && changed > 0) {
            byte[] modified = paths.prefix(PathIndex.slotOf(FieldPath.MODIFIED));
            return createsOrDeletes
                    ? changed - 1
                    : (int) puts.subList(puts.size() - changed, puts.size()).stream()
                            .filter(put -> !Bytes.startsWith(put.key(), modified))
                            .count();
        }
        return index instanceof ExpiryIndex || index.definition().name().equals(IndexDefinition.ID) ? 0 : changed;
    }

    private void count(List<byte[]> out, List<byte[]> in) {
        // Most replaces keep every type.
        if (out.size() != in.size()
                || !IntStream.range(0, in.size()).allMatch(i -> Arrays.equals(out.get(i), in.get(i)))) {
            countedOut.addAll(out);
            countedIn.addAll(in);
        }
    }

    private void moveClaims(FieldIndex index, @Nullable Item before, @Nullable Item after) {
        byte[] partition = location.partitionPrefix();
        List<FieldIndex.Claim> claims = after == null ? List.of() : index.claims(after, partition);
        Set<ByteKey> wanted =
                claims.stream().map(claim -> new ByteKey(claim.key())).collect(Collectors.toSet());
        for (FieldIndex.Claim old : before == null || !isIndexed(index, before)
                ? List.<FieldIndex.Claim>of()
                : index.claims(before, partition)) {
            // Once an item has expired, another may have taken its claim.
            if (!wanted.contains(new ByteKey(old.key()))
                    && Arrays.equals(buffer.getGuarded(shard, old.key()), location.key())) {
                puts.add(new ShardWrite.Put(old.key(), null));
            }
        }
        for (FieldIndex.Claim claim : claims) {
            byte[] holder = buffer.getGuarded(shard, claim.key());
            if (!Arrays.equals(holder, location.key())) {
                requireFree(index, claim, holder, partition);
                puts.add(new ShardWrite.Put(claim.key(), location.key()));
            }
        }
    }

    private void requireFree(FieldIndex index, FieldIndex.Claim claim, byte @Nullable [] holderKey, byte[] partition) {
        Item holder = holderKey == null ? null : liveAt(holderKey);
        if (holder != null
                && index.claims(holder, partition).stream().anyMatch(held -> Arrays.equals(held.key(), claim.key()))) {
            throw violation(index, claim.values(), holder);
        }
    }

    private @Nullable Item liveAt(byte[] key) {
        byte[] envelope = buffer.getGuarded(shard, key);
        return envelope == null ? null : layout.live(Envelope.decode(envelope), nowMillis);
    }

    private static CoreException violation(FieldIndex index, List<BsonValue> values, Item holder) {
        String name = index.definition().name();
        List<FieldPath> paths = Lists.transform(index.definition().fields(), IndexDefinition.Field::path);
        return new CoreException(
                CoreException.Kind.UNIQUE_VIOLATION,
                "Another item has the same value of " + paths + ", which the unique index '" + name + "' forbids.",
                new BsonDocument("index", new BsonString(name))
                        .append("values", new BsonArray(values))
                        .append("holder", new BsonInt64(holder.number())));
    }
}
