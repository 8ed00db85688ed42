package io.pentacosm.core.store.postgres;

import static java.util.Objects.requireNonNull;

import com.google.common.primitives.Longs;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/**
 * For a single PostgreSQL: one statement for each step, however many shards it touches. Each finds its rows one at a time,
 * by the whole primary key or by address, so that a plan made while the table was small stays good. An address holds for as
 * long as the shard's head is locked.
 */
final class AllShardsAtOnce implements GroupStatements {
    private static final String LOCK = """
            INSERT INTO pentacosm_head AS head SELECT unnest(?), 0, ''
            ON CONFLICT (shard) DO UPDATE SET seq = head.seq RETURNING shard, seq, receipts""";
    private static final String FOUND = """
            unnest(?, ?) AS asked (shard, k),
            LATERAL (SELECT ctid, v FROM pentacosm_kv WHERE shard = asked.shard AND k = asked.k LIMIT 1) AS found""";
    private static final String FETCH = "SELECT shard, ctid, k, " + Reads.PAGED_VALUE + " FROM " + FOUND
            + " WINDOW w AS (ROWS UNBOUNDED PRECEDING)";
    private static final String DELETE =
            "DELETE FROM pentacosm_kv WHERE ctid = ANY (ARRAY(SELECT found.ctid FROM " + FOUND + "))";
    private static final String INSERT = "INSERT INTO pentacosm_kv SELECT unnest(?), unnest(?), unnest(?)";
    private static final String UPSERT = INSERT + " ON CONFLICT (shard, k) DO UPDATE SET v = excluded.v";
    private static final String UPDATE =
            "UPDATE pentacosm_kv SET v = put.v FROM unnest(?::tid[], ?) AS put (address, v) WHERE ctid = put.address";
    private static final String ADVANCE = """
            INSERT INTO pentacosm_head SELECT * FROM unnest(?, ?, ?)
            ON CONFLICT (shard) DO UPDATE SET seq = excluded.seq, receipts = excluded.receipts""";

    @Override
    public void lock(Script script, Collection<Long> shards, Consumer<Head> heads) {
        script.query(row -> heads.accept(Head.read(row)), LOCK, (Object) Longs.toArray(shards));
    }

    @Override
    public void fetch(Script script, Map<Long, KeyBatch> batches) {
        List<Long> shards = new ArrayList<>();
        List<byte[]> keys = new ArrayList<>();
        batches.forEach((shard, batch) -> {
            shards.addAll(Collections.nCopies(batch.keys().size(), shard));
            keys.addAll(batch.keys());
        });
        if (!keys.isEmpty()) {
            script.query(
                    row -> requireNonNull(batches.get(row.getLong(1)))
                            .foundAt(row.getString(2), row.getBytes(3), row.getBytes(4)),
                    FETCH,
                    Longs.toArray(shards),
                    keys.toArray(byte[][]::new));
        }
    }

    @Override
    public void delete(Script script, List<Row> rows) {
        if (!rows.isEmpty()) {
            script.execute(DELETE, shards(rows), Row.keys(rows));
        }
    }

    @Override
    public void put(Script script, List<Row> rows) {
        List<Row> added = new ArrayList<>();
        List<Row> found = new ArrayList<>();
        List<Row> others = new ArrayList<>();
        rows.forEach(row -> (row.address() != null ? found : row.isNew() ? added : others).add(row));
        if (!found.isEmpty()) {
            script.execute(UPDATE, found.stream().map(Row::address).toArray(String[]::new), Row.values(found));
        }
        if (!added.isEmpty()) {
            script.execute(INSERT, shards(added), Row.keys(added), Row.values(added));
        }
        if (!others.isEmpty()) {
            script.execute(UPSERT, shards(others), Row.keys(others), Row.values(others));
        }
    }

    @Override
    public void advance(Script script, List<Head> heads) {
        script.execute(
                ADVANCE,
                heads.stream().mapToLong(Head::shard).toArray(),
                heads.stream().mapToLong(Head::sequence).toArray(),
                heads.stream().map(head -> head.receipts().bytes()).toArray(byte[][]::new));
    }

    private static long[] shards(List<Row> rows) {
        return rows.stream().mapToLong(Row::shard).toArray();
    }
}
