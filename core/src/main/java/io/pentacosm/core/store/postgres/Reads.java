package io.pentacosm.core.store.postgres;

import io.pentacosm.core.store.StoreReader;
import io.pentacosm.core.value.ByteKey;
import io.pentacosm.core.value.ByteRange;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads as SQL, each in one round trip, on whatever connection the runner has. */
class Reads implements StoreReader {
    private static final String GET = "SELECT v FROM pentacosm_kv WHERE shard = ? AND k = ?";

    /** Values past a page's worth of bytes come as null, so that no reply is ever much larger than that. */
    private static final String PAGE = "SELECT k, CASE WHEN sum(octet_length(v)) OVER w <= " + PAGE_BYTES
            + " OR row_number() OVER w = 1 THEN v END FROM pentacosm_kv WHERE shard = ? AND ";

    /**
     * Goes before any statement with a list of keys. A plan kept from when the table was small would read the whole shard
     * to find them. It lasts until the transaction ends.
     */
    static final String PLAN_AFRESH = "SELECT set_config('plan_cache_mode', 'force_custom_plan', true)";

    private static final String GET_ALL = PAGE + "k = ANY (?) WINDOW w AS (ROWS UNBOUNDED PRECEDING)";
    private static final String SCAN =
            PAGE + "k >= ? AND k < ? WINDOW w AS (ORDER BY k %s ROWS UNBOUNDED PRECEDING) ORDER BY k %<s LIMIT ?";
    private static final String SCAN_UP = SCAN.formatted("ASC");
    private static final String SCAN_DOWN = SCAN.formatted("DESC");

    /** Some keys of one shard, read as a part of a script. Values that did not fit in the page stay unknown. */
    static final class Batch {
        private final Map<ByteKey, byte[]> values = new HashMap<>();
        private final Set<ByteKey> known = new HashSet<>();

        Batch(Script script, long shard, List<byte[]> keys) {
            byte[][] distinct =
                    keys.stream().filter(key -> known.add(new ByteKey(key))).toArray(byte[][]::new);
            if (distinct.length > 0) {
                script.execute(PLAN_AFRESH);
                script.query(row -> note(new ByteKey(row.getBytes(1)), row.getBytes(2)), GET_ALL, shard, distinct);
            }
        }

        private void note(ByteKey key, byte @Nullable [] value) {
            if (value == null) {
                known.remove(key);
            } else {
                values.put(key, value);
            }
        }

        boolean knows(byte[] key) {
            return known.contains(new ByteKey(key));
        }

        byte @Nullable [] get(byte[] key) {
            return values.get(new ByteKey(key));
        }
    }

    private final Consumer<Script> runner;

    Reads(Consumer<Script> runner) {
        this.runner = runner;
    }

    @Override
    public byte @Nullable [] get(long shard, byte[] key) {
        List<byte[]> found = new ArrayList<>(1);
        runner.accept(new Script().query(row -> found.add(row.getBytes(1)), GET, shard, key));
        return found.isEmpty() ? null : found.get(0);
    }

    @Override
    public List<byte @Nullable []> getAll(long shard, List<byte[]> keys) {
        List<byte @Nullable []> values = new ArrayList<>(keys.size());
        if (keys.isEmpty()) {
            return values;
        }
        Script script = new Script();
        Batch batch = new Batch(script, shard, keys);
        runner.accept(script);
        keys.stream().takeWhile(batch::knows).forEach(key -> values.add(batch.get(key)));
        if (values.isEmpty()) {
            values.add(get(shard, keys.get(0)));
        }
        return values;
    }

    @Override
    public Page scan(long shard, ByteRange range, boolean reverse, int limit) {
        List<Entry> entries = new ArrayList<>();
        int[] rows = {0};
        Script.RowReader reader = row -> {
            byte[] value = row.getBytes(2);
            rows[0]++;
            if (value != null) {
                entries.add(new Entry(row.getBytes(1), value));
            }
        };
        if (!range.isEmpty()) {
            runner.accept(
                    new Script().query(reader, reverse ? SCAN_DOWN : SCAN_UP, shard, range.from(), range.to(), limit));
        }
        return new Page(entries, rows[0] == limit || rows[0] > entries.size());
    }
}
