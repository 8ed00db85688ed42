package io.pentacosm.core.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Guard;
import io.pentacosm.core.store.Outcome;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.value.ByteBuilder;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import io.pentacosm.core.value.Documents;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Function;
import org.bson.BsonDocument;
import org.bson.RawBsonDocument;
import org.jspecify.annotations.Nullable;

/**
 * Named documents that an adapter keeps beside the account, a database or a container, and that go when their owner
 * does: users, procedures, prepared statements. They are not cached, so every call may block.
 */
public final class Resources {
    private static final int MAX_NAME_BYTES = 1500;

    private final Store store;
    private final byte[] prefix;

    /** The owner is a database's or container's id, or 0 for the account. */
    public Resources(Store store, int ownerId, String kind) {
        this.store = store;
        prefix = new ByteBuilder()
                .put(CatalogKeys.resources(ownerId))
                .putTerminated(kind.getBytes(UTF_8))
                .toArray();
    }

    public @Nullable BsonDocument get(String name) {
        return decode(store.get(CatalogKeys.SHARD, key(name)));
    }

    /** All of them, in order of name. */
    public Map<String, BsonDocument> all() {
        Map<String, BsonDocument> all = new LinkedHashMap<>();
        store.forEach(
                CatalogKeys.SHARD,
                ByteRange.prefix(prefix),
                entry -> all.put(
                        new String(entry.key(), prefix.length, entry.key().length - prefix.length, UTF_8),
                        requireNonNull(decode(entry.value()))));
        return all;
    }

    /** Atomically replaces the document with what the edit, which may run again, makes of it. Null is absent. */
    @CanIgnoreReturnValue
    public @Nullable BsonDocument update(String name, Function<@Nullable BsonDocument, @Nullable BsonDocument> edit) {
        byte[] key = key(name);
        while (true) {
            byte[] stored = store.get(CatalogKeys.SHARD, key);
            BsonDocument edited = edit.apply(decode(stored));
            Commit commit = new Commit();
            commit.shard(CatalogKeys.SHARD)
                    .guard(Guard.value(key, stored))
                    .put(key, edited == null ? null : Documents.bytes(edited));
            if (CoreException.await(store.commit(commit)) instanceof Outcome.Committed) {
                return edited;
            }
        }
    }

    /** Where the document lies in {@link CatalogKeys#SHARD}, for a commit that changes it together with other data. */
    public byte[] key(String name) {
        byte[] utf8 = name.getBytes(UTF_8);
        if (utf8.length > MAX_NAME_BYTES) {
            throw CoreException.invalid("A name may be at most " + MAX_NAME_BYTES + " bytes long.");
        }
        return Bytes.concat(prefix, utf8);
    }

    private static @Nullable BsonDocument decode(byte @Nullable [] stored) {
        return stored == null ? null : Documents.tree(new RawBsonDocument(stored));
    }
}
