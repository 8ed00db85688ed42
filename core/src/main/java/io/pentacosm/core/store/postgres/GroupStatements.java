package io.pentacosm.core.store.postgres;

import io.pentacosm.core.store.ShardWrite;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The SQL of a {@link GroupTransaction}. Each method adds its statements to a script, or none if it has nothing to do. */
interface GroupStatements {
    /**
     * A write to one row of {@code pentacosm_kv}.
     *
     * @param isNew whether the row is known not to be there
     * @param address the row's {@code ctid}, if this transaction has found it
     */
    record Row(
            long shard,
            ShardWrite.Put put,
            boolean isNew,
            @Nullable String address) {
        static byte[][] keys(List<Row> rows) {
            return rows.stream().map(row -> row.put.key()).toArray(byte[][]::new);
        }

        static byte[][] values(List<Row> rows) {
            return rows.stream().map(row -> row.put.value()).toArray(byte[][]::new);
        }
    }

    /** Locks the heads in the order given, which must ascend, and makes those that are missing. */
    void lock(Script script, Collection<Long> shards, Consumer<Head> heads);

    void fetch(Script script, Map<Long, KeyBatch> batches);

    void delete(Script script, List<Row> rows);

    void put(Script script, List<Row> rows);

    void advance(Script script, List<Head> heads);
}
