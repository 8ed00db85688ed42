package io.pentacosm.core.store;

import com.google.common.collect.Lists;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.value.ByteRange;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** One shard's part of a commit. It is applied in this order: range deletes, puts and deletes, additions, changes. */
public final class ShardWrite {
    /**
     * Sets a key, or deletes it if the value is null.
     *
     * @param isNew promises that the key has never been stored, so that an engine need not look for it. If it has, the commit
     *     may fail.
     */
    public record Put(byte[] key, byte @Nullable [] value, boolean isNew) {
        public Put(byte[] key, byte @Nullable [] value) {
            this(key, value, false);
        }
    }

    /** Adds to a {@link Counter}. The commit is refused if that makes the bytes grow past the limit. */
    public record Addition(byte[] key, Counter delta, long maxBytes) {}

    /**
     * Takes the shard's next sequence number, and stores the log entry under the prefix and that number's eight bytes.
     *
     * @param stamped if given, is stored with the number over the first eight bytes of its value
     */
    public record Change(
            byte[] logPrefix, byte[] logEntry, @Nullable Put stamped) {}

    final List<Guard> guards = new ArrayList<>(4);
    final List<ByteRange> deletedRanges = new ArrayList<>(0);
    final List<ByteRange> discardedRanges = new ArrayList<>(0);
    final List<Put> puts = new ArrayList<>();
    final List<Addition> additions = new ArrayList<>();
    final List<Change> changes = new ArrayList<>(1);
    long restoredSequence;

    /** Sets the sequence number of a shard that is being restored. */
    public void restoreSequence(long sequence) {
        restoredSequence = sequence;
    }

    @CanIgnoreReturnValue
    public ShardWrite guard(Guard guard) {
        guards.add(guard);
        return this;
    }

    @CanIgnoreReturnValue
    public ShardWrite put(byte[] key, byte @Nullable [] value) {
        return put(new Put(key, value));
    }

    @CanIgnoreReturnValue
    public ShardWrite put(Put put) {
        puts.add(put);
        return this;
    }

    @CanIgnoreReturnValue
    public ShardWrite delete(byte[] key) {
        return put(key, null);
    }

    @CanIgnoreReturnValue
    public ShardWrite deleteRange(ByteRange range) {
        deletedRanges.add(range);
        return this;
    }

    /** Gives up a range, of any size, that will never be used again. The engine may take its time to delete it. */
    @CanIgnoreReturnValue
    public ShardWrite discardRange(ByteRange range) {
        discardedRanges.add(range);
        return this;
    }

    @CanIgnoreReturnValue
    public ShardWrite add(Addition addition) {
        additions.add(addition);
        return this;
    }

    @CanIgnoreReturnValue
    public ShardWrite change(Change change) {
        changes.add(change);
        return this;
    }

    /** The changes so far. Those of one commit get consecutive numbers. */
    public int changeCount() {
        return changes.size();
    }

    /** The single keys that applying this will read, for an engine that fetches them together. */
    public List<byte[]> keysToRead() {
        List<byte[]> keys = new ArrayList<>(Lists.transform(additions, Addition::key));
        for (Guard guard : guards) {
            if (guard instanceof Guard.OfKey single) {
                keys.add(single.key());
            }
        }
        return keys;
    }

    long rows() {
        return puts.size() + additions.size() + 2L * changes.size();
    }

    long sizeInBytes() {
        long size = 0;
        for (Put put : puts) {
            size += size(put);
        }
        for (Change change : changes) {
            size += change.logEntry().length + size(change.stamped());
        }
        return size;
    }

    private static int size(@Nullable Put put) {
        return put == null ? 0 : put.key().length + (put.value() == null ? 0 : put.value().length);
    }
}
