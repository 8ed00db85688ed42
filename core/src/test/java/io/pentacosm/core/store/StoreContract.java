package io.pentacosm.core.store;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Longs;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.store.StoreReader.Page;
import io.pentacosm.core.value.ByteRange;
import io.pentacosm.core.value.Bytes;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

/** What every engine must do. An engine's test extends this. */
public abstract class StoreContract {
    protected static final long SHARD = 7;
    protected static final long OTHER_SHARD = 8;
    private static final byte[] LOG = bytes("L");

    protected Store store;

    /** A new, empty store. */
    protected abstract Store open();

    @BeforeEach
    void openStore() {
        store = open();
    }

    @AfterEach
    void closeStore() {
        store.close();
    }

    @Test
    void readsWhatWasCommittedInItsOwnShardOnly() {
        put("a", "1");

        assertThat(store.get(SHARD, bytes("a"))).isEqualTo(bytes("1"));
        assertThat(store.get(OTHER_SHARD, bytes("a"))).isNull();
        assertThat(store.getAll(SHARD, List.of(bytes("b"), bytes("a")))).containsExactly(null, bytes("1"));
        assertThat(store.scan(OTHER_SHARD, Commit.WHOLE_SHARD, false, 10).entries())
                .isEmpty();
    }

    @Test
    void scansInUnsignedOrderInBothDirections() {
        byte[][] keys = {{1}, {1, 0}, {1, 127}, {1, -128}, {1, -1}, {2}};
        commit(write -> Arrays.stream(keys).forEach(key -> write.put(key, key)));
        ByteRange range = new ByteRange(keys[1], keys[5]);

        assertThat(keysOf(store.scan(SHARD, range, false, 10))).containsExactly(keys[1], keys[2], keys[3], keys[4]);
        assertThat(keysOf(store.scan(SHARD, range, true, 10))).containsExactly(keys[4], keys[3], keys[2], keys[1]);
        Page first = store.scan(SHARD, range, true, 3);
        assertThat(first.more()).isTrue();
        assertThat(keysOf(store.scan(SHARD, range.beyond(first.lastKey(), true), true, 3)))
                .containsExactly(keys[1]);
    }

    @Test
    void holdsLongKeysAndLargeValuesAndPagesThemByBytes() {
        byte[] value = new byte[17 << 20];
        new Random(1).nextBytes(value);
        byte[] key = Arrays.copyOf(value, 2000);
        key[0] = 'a';
        commit(write -> write.put(key, value).put(bytes("b"), bytes("1")));

        Page page = store.scan(SHARD, Commit.WHOLE_SHARD, false, 10);

        assertThat(page.entries()).hasSize(1);
        assertThat(page.more()).isTrue();
        assertThat(Arrays.equals(page.entries().get(0).value(), value)).isTrue();
    }

    @Test
    void aSnapshotDoesNotSeeLaterCommits() {
        put("a", "1");
        try (Snapshot snapshot = store.snapshot()) {
            assertThat(snapshot.get(SHARD, bytes("b"))).isNull();
            commit(write -> write.put(bytes("a"), bytes("2")).put(bytes("b"), bytes("3")));

            assertThat(snapshot.get(SHARD, bytes("a"))).isEqualTo(bytes("1"));
            assertThat(keysOf(snapshot.scan(SHARD, Commit.WHOLE_SHARD, false, 10)))
                    .containsExactly(bytes("a"));
        }
    }

    @Test
    void aFailedGuardInOneShardStopsTheWritesToAll() {
        put("a", "1");
        Commit commit = new Commit();
        commit.shard(OTHER_SHARD).put(bytes("b"), bytes("2")).change(new ShardWrite.Change(LOG, bytes("x"), null));
        commit.shard(SHARD).guard(Guard.value(bytes("a"), null));

        assertThat(store.commit(commit).join()).isInstanceOf(Outcome.Conflicted.class);
        assertThat(store.get(OTHER_SHARD, bytes("b"))).isNull();
        assertThat(store.sequence(OTHER_SHARD)).isZero();
    }

    @Test
    void aRangeGuardSeesInsertsButNotWritesOutsideIt() {
        put("b", "1");
        ByteRange range = new ByteRange(bytes("a"), bytes("m"));
        Guard guard = Guard.range(range, store.scan(SHARD, range, false, 10).entries());

        put("m", "1");
        assertThat(commit(write -> write.guard(guard).put(bytes("z"), bytes("1"))))
                .isInstanceOf(Outcome.Committed.class);
        put("c", "1");
        assertThat(commit(write -> write.guard(guard).put(bytes("z"), bytes("2"))))
                .isInstanceOf(Outcome.Conflicted.class);
    }

    @Test
    void exactlyOneOfManyConcurrentInsertsWins() {
        ByteRange range = ByteRange.prefix(bytes("r"));
        List<CompletableFuture<Outcome>> byKey = new ArrayList<>();
        List<CompletableFuture<Outcome>> byRange = new ArrayList<>();
        for (int i = 0; i < 50; i++) {
            byte[] own = bytes("r" + i);
            byKey.add(submit(write -> write.guard(Guard.value(bytes("a"), null)).put(bytes("a"), own)));
            byRange.add(
                    submit(write -> write.guard(Guard.range(range, List.of())).put(own, own)));
        }

        assertThat(byKey.stream().map(CompletableFuture::join).filter(Outcome.Committed.class::isInstance))
                .hasSize(1);
        assertThat(byRange.stream().map(CompletableFuture::join).filter(Outcome.Committed.class::isInstance))
                .hasSize(1);
    }

    @Test
    void numbersChangesWithoutGapsAndStampsTheirValues() throws InterruptedException {
        CountDownLatch heard = new CountDownLatch(1);
        store.listen(shard -> heard.countDown());
        List<CompletableFuture<Outcome>> outcomes = new ArrayList<>();
        for (int i = 0; i < 100; i++) {
            Guard guard = Guard.value(bytes("absent"), i % 4 == 0 ? bytes("wrong") : null);
            ShardWrite.Put stamped = new ShardWrite.Put(bytes("item"), bytes("........body"));
            outcomes.add(submit(write -> write.guard(guard).change(new ShardWrite.Change(LOG, bytes("x"), stamped))));
        }
        List<Long> sequences = outcomes.stream()
                .map(CompletableFuture::join)
                .filter(Outcome.Committed.class::isInstance)
                .map(outcome -> ((Outcome.Committed) outcome).sequences().get(SHARD))
                .toList();

        assertThat(sequences)
                .containsExactlyInAnyOrderElementsOf(
                        LongStream.rangeClosed(1, 75).boxed().toList());
        assertThat(store.sequence(SHARD)).isEqualTo(75);
        assertThat(store.scan(SHARD, ByteRange.prefix(LOG), false, 100).entries())
                .hasSize(75);
        assertThat(store.get(SHARD, bytes("item"))).isEqualTo(Bytes.concat(Longs.toByteArray(75), bytes("body")));
        assertThat(heard.await(30, TimeUnit.SECONDS)).isTrue();
    }

    @Test
    void countersAddUpStopAtTheirLimitAndVanishAtZero() {
        List<CompletableFuture<Outcome>> outcomes = IntStream.range(0, 20)
                .mapToObj(i -> submit(write -> write.add(new ShardWrite.Addition(bytes("n"), new Counter(1, 10), 150))))
                .toList();

        assertThat(outcomes.stream().map(CompletableFuture::join).filter(Outcome.OverLimit.class::isInstance))
                .hasSize(5);
        assertThat(Counter.decode(store.get(SHARD, bytes("n")))).isEqualTo(new Counter(15, 150));
        commit(write -> write.add(new ShardWrite.Addition(bytes("n"), new Counter(-15, -150), 0)));
        assertThat(store.get(SHARD, bytes("n"))).isNull();
    }

    @Test
    void deletesRangesBeforeItsPuts() {
        commit(write -> Stream.of("a", "b", "c", "d").forEach(key -> write.put(bytes(key), bytes("1"))));

        commit(write -> write.put(bytes("c"), bytes("2"))
                .deleteRange(new ByteRange(bytes("b"), bytes("d")))
                .delete(bytes("a")));

        assertThat(keysOf(store.scan(SHARD, Commit.WHOLE_SHARD, false, 10))).containsExactly(bytes("c"), bytes("d"));
    }

    @Test
    void keepsAPutWhoseKeyWasGuardedAndThenDeletedWithItsRange() {
        put("a", "1");

        commit(write -> write.guard(Guard.value(bytes("a"), bytes("1")))
                .deleteRange(Commit.WHOLE_SHARD)
                .put(bytes("a"), bytes("2")));

        assertThat(store.get(SHARD, bytes("a"))).isEqualTo(bytes("2"));
    }

    @Test
    void storesTheLastPutOfEachKeyWhateverWasKnownOfIt() {
        Stream.of("guarded", "blind").forEach(key -> put(key, "0"));
        List<String> keys = List.of("guarded", "absent", "blind", "new");

        List<CompletableFuture<Outcome>> outcomes = new ArrayList<>();
        outcomes.add(submit(write -> write.guard(Guard.value(bytes("guarded"), bytes("0")))
                .guard(Guard.value(bytes("absent"), null))
                .put(new ShardWrite.Put(bytes("new"), bytes("1"), true))));
        for (String key : keys) {
            outcomes.add(submit(write -> write.delete(bytes(key))));
            outcomes.add(submit(write -> write.put(bytes(key), bytes(key))));
        }

        assertThat(outcomes).map(CompletableFuture::join).hasOnlyElementsOfType(Outcome.Committed.class);
        assertThat(keys)
                .allSatisfy(key -> assertThat(store.get(SHARD, bytes(key))).isEqualTo(bytes(key)));
    }

    protected void put(String key, String value) {
        commit(write -> write.put(bytes(key), bytes(value)));
    }

    protected static byte[] bytes(String text) {
        return text.getBytes(UTF_8);
    }

    @CanIgnoreReturnValue
    private Outcome commit(Consumer<ShardWrite> writes) {
        return submit(writes).join();
    }

    private CompletableFuture<Outcome> submit(Consumer<ShardWrite> writes) {
        Commit commit = new Commit();
        writes.accept(commit.shard(SHARD));
        return store.commit(commit);
    }

    private static List<byte[]> keysOf(Page page) {
        return page.entries().stream().map(StoreReader.Entry::key).toList();
    }
}
