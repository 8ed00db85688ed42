package io.pentacosm.core.peers;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Guard;
import io.pentacosm.core.store.Outcome;
import io.pentacosm.core.store.ShardWrite;
import io.pentacosm.core.store.Store;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The servers' records. They are in a shard that belongs to no container, so no backup holds them. */
public record Roster(Store store) {
    private static final long SHARD = 1;
    private static final byte[] MEMBERS = {'M'};
    private static final byte[] LEADER = {'L'};
    private static final byte[] AGREED = {'A'};

    /** One server. Its record changes with every beat. */
    record Member(String name, long beats, long catalogVersion) {
        private byte[] encode() {
            return ByteBuffer.allocate(2 * Long.BYTES)
                    .putLong(beats)
                    .putLong(catalogVersion)
                    .array();
        }
    }

    /** The value that the first server to ask has proposed under this name. */
    public String agreeOn(String name, Supplier<String> proposal) {
        byte[] key = Bytes.concat(AGREED, name.getBytes(UTF_8));
        while (true) {
            byte[] agreed = store.get(SHARD, key);
            if (agreed != null) {
                return new String(agreed, UTF_8);
            }
            commit(write ->
                    write.guard(Guard.value(key, null)).put(key, proposal.get().getBytes(UTF_8)));
        }
    }

    List<Member> members() {
        List<Member> members = new ArrayList<>();
        store.forEach(SHARD, ByteRange.prefix(MEMBERS), entry -> {
            ByteBuffer value = ByteBuffer.wrap(entry.value());
            members.add(new Member(
                    new String(entry.key(), 1, entry.key().length - 1, UTF_8), value.getLong(), value.getLong()));
        });
        return members;
    }

    void put(Member member) {
        commit(write -> write.put(keyOf(member.name()), member.encode()));
    }

    /** Removes the member, unless it has beaten since it was read. */
    void remove(Member member) {
        byte[] key = keyOf(member.name());
        commit(write -> write.guard(Guard.value(key, member.encode())).delete(key));
    }

    @Nullable
    String leader() {
        byte[] name = store.get(SHARD, LEADER);
        return name == null ? null : new String(name, UTF_8);
    }

    /** Takes the lead from a leader that is no longer a member. False if it is one, or another server came first. */
    boolean succeed(@Nullable String leader, String successor) {
        return commit(write -> {
            write.guard(Guard.value(LEADER, leader == null ? null : leader.getBytes(UTF_8)))
                    .put(LEADER, successor.getBytes(UTF_8));
            if (leader != null) {
                write.guard(Guard.value(keyOf(leader), null));
            }
        });
    }

    private static byte[] keyOf(String member) {
        return Bytes.concat(MEMBERS, member.getBytes(UTF_8));
    }

    private boolean commit(Consumer<ShardWrite> writes) {
        Commit commit = new Commit();
        writes.accept(commit.shard(SHARD));
        return CoreException.await(store.commit(commit)) instanceof Outcome.Committed;
    }
}
