package io.pentacosm.core.store.postgres;

import static java.util.Objects.requireNonNull;

import com.google.common.collect.Maps;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.CommitGroup;
import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * The transaction that carries a group of commits. It takes two round trips: one locks the heads and reads what the guards
 * and counters need, and one writes and commits. Each range guard takes another.
 */
final class GroupTransaction {
    static final String DELETE_RANGE = "DELETE FROM pentacosm_kv WHERE shard = ? AND k >= ? AND k < ?";
    private static final String BEGIN = "BEGIN ISOLATION LEVEL READ COMMITTED";

    private final Connection connection;
    private final GroupStatements statements;
    private final Map<Long, Head> heads = new HashMap<>();
    private final SortedMap<Long, KeyBatch> fetched = new TreeMap<>();

    /** Begins, and locks the commits' shards. */
    GroupTransaction(Connection connection, GroupStatements statements, List<Commit> commits) throws SQLException {
        this.connection = connection;
        this.statements = statements;
        Map<Long, List<byte[]>> keys = new HashMap<>();
        for (Commit commit : commits) {
            commit.shards()
                    .forEach((shard, write) -> keys.computeIfAbsent(shard, unused -> new ArrayList<>())
                            .addAll(write.keysToRead()));
        }
        keys.forEach((shard, wanted) -> fetched.put(shard, new KeyBatch(wanted)));
        Script script = new Script().execute(BEGIN);
        statements.lock(script, fetched.keySet(), head -> heads.put(head.shard(), head));
        statements.fetch(script, fetched);
        script.run(connection);
    }

    /**
     * The shards' receipts, once no commit to them is under way. Locking rewrites the rows, so this waits for the standbys too:
     * what it reports is as safe as an acknowledged commit.
     */
    static SortedMap<Long, Receipts> settledReceipts(
            Connection connection, GroupStatements statements, Collection<Long> shards) throws SQLException {
        SortedMap<Long, Receipts> found = new TreeMap<>();
        Script script = new Script().execute(BEGIN);
        statements.lock(script, shards, head -> found.put(head.shard(), head.receipts()));
        script.execute("COMMIT").run(connection);
        return found;
    }

    /** Of each locked shard. */
    SortedMap<Long, Receipts> receipts() {
        return new TreeMap<>(Maps.transformValues(heads, Head::receipts));
    }

    /** An empty group over the locked state. */
    CommitGroup newGroup() {
        Reads locked = new Reads() {
            @Override
            void run(Script script) {
                try {
                    script.run(connection);
                } catch (SQLException failure) {
                    throw Pool.unavailable(failure);
                }
            }

            @Override
            public byte @Nullable [] get(long shard, byte[] key) {
                KeyBatch batch = requireNonNull(fetched.get(shard));
                return batch.knows(key) ? batch.get(key) : super.get(shard, key);
            }
        };
        return new CommitGroup(locked, shard -> head(shard).sequence());
    }

    void rollBack() throws SQLException {
        new Script().execute("ROLLBACK").run(connection);
    }

    /** Leaves the token in every head, since that of a dropped container may be gone when it is looked for. If this throws, the commit may or may not have happened. */
    void commit(CommitGroup group, Receipts.Token token) throws SQLException {
        Script script = new Script();
        List<GroupStatements.Row> deleted = new ArrayList<>();
        List<GroupStatements.Row> stored = new ArrayList<>();
        List<Head> advanced = new ArrayList<>();
        for (Head head : heads.values()) {
            long shard = head.shard();
            CommitGroup.Shard written = group.shards().getOrDefault(shard, new CommitGroup.Shard());
            written.deletedRanges().forEach(range -> script.execute(DELETE_RANGE, shard, range.from(), range.to()));
            written.discardedRanges().forEach(range -> Discards.note(script, shard, range));
            KeyBatch batch = requireNonNull(fetched.get(shard));
            written.puts().forEach((key, put) -> {
                // A row that was found may be in a range that is deleted first.
                String address = written.deletesRanges() ? null : batch.addressOf(key);
                (put.value() == null ? deleted : stored)
                        .add(new GroupStatements.Row(shard, put, put.isNew() || batch.lacks(key), address));
            });
            advanced.add(new Head(
                    shard,
                    Math.max(head.sequence(), written.sequence()),
                    head.receipts().with(token)));
        }
        statements.delete(script, deleted);
        statements.put(script, stored);
        statements.advance(script, advanced);
        script.execute("COMMIT").run(connection);
    }

    private Head head(long shard) {
        return requireNonNull(heads.get(shard));
    }
}
