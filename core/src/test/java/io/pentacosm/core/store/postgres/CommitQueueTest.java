package io.pentacosm.core.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.primitives.Ints;
import io.pentacosm.core.store.Commit;
import io.pentacosm.core.store.Guard;
import io.pentacosm.core.store.PendingCommit;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

/** A lane that waits cannot be interrupted, so the time limit needs a thread of its own. */
@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class CommitQueueTest {
    private final CommitQueue mixing = new CommitQueue(true);

    @Test
    void aFewCommitsToSeveralShardsShareOneGroup() {
        submit(mixing, 3, 1);
        submit(mixing, 2, 2);
        assertThat(shardsOf(mixing.take())).containsExactly(1L, 1L, 1L, 2L, 2L);
    }

    @Test
    void busyShardsGetGroupsOfTheirOwn() {
        submit(mixing, 300, 1);
        submit(mixing, 300, 2);
        assertThat(shardsOf(mixing.take())).hasSize(300).containsOnly(1L);
        assertThat(shardsOf(mixing.take())).hasSize(300).containsOnly(2L);
    }

    @Test
    void aFewCommitsOfManyRowsGetGroupsOfTheirOwn() {
        for (long shard = 1; shard <= 2; shard++) {
            Commit commit = new Commit();
            for (int row = 0; row < 300; row++) {
                commit.shard(shard).delete(Ints.toByteArray(row));
            }
            assertThat(mixing.submit(commit)).isNotDone();
        }
        assertThat(shardsOf(mixing.take())).containsExactly(1L);
        assertThat(shardsOf(mixing.take())).containsExactly(2L);
    }

    @Test
    void idleLanesEachGetAGroupAndAllEndOnClosing() throws InterruptedException {
        CommitQueue separate = new CommitQueue(false);
        BlockingQueue<List<Long>> taken = new LinkedBlockingQueue<>();
        for (int lane = 0; lane < 5; lane++) {
            new Thread(() -> taken.add(shardsOf(separate.take()))).start();
        }
        LongStream.of(1, 2, 3).forEach(shard -> submit(separate, 1, shard));
        assertThat(List.of(taken.take(), taken.take(), taken.take()))
                .containsExactlyInAnyOrder(List.of(1L), List.of(2L), List.of(3L));
        separate.close();
        assertThat(List.of(taken.take(), taken.take())).containsOnly(List.of());
    }

    @Test
    void withoutMixingEachGroupHasOneShard() {
        CommitQueue separate = new CommitQueue(false);
        submit(separate, 1, 1);
        submit(separate, 1, 2);
        submit(separate, 1, 1);
        assertThat(shardsOf(separate.take())).containsExactly(1L, 1L);
        assertThat(shardsOf(separate.take())).containsExactly(2L);
    }

    @Test
    void aCommitToABusyShardWaitsAndIsNotOvertakenOnItsOtherShards() {
        submit(mixing, 1, 1);
        List<PendingCommit> first = mixing.take();
        submit(mixing, 1, 1, 2);
        submit(mixing, 1, 2);
        submit(mixing, 1, 3);
        assertThat(shardsOf(mixing.take())).containsExactly(3L);
        mixing.release(first, 1);
        assertThat(shardsOf(mixing.take())).containsExactly(1L, 2L, 2L);
    }

    @Test
    void membersThatDidNotFitComeBackInOrderEvenAfterClosing() {
        submit(mixing, 3, 1);
        List<PendingCommit> group = mixing.take();
        mixing.close();
        assertThat(mixing.submit(group.get(0).commit())).isCompletedExceptionally();
        mixing.release(group, 1);
        assertThat(mixing.take()).isEqualTo(group.subList(1, 3));
        assertThat(mixing.take()).isEmpty();
    }

    @Test
    void aShardThatGotNoRoomInOneGroupLeadsTheNext() {
        submit(mixing, 1, 1);
        submit(mixing, 1, 2);
        List<PendingCommit> group = mixing.take();
        submit(mixing, 1, 1);
        mixing.release(group, 1);
        assertThat(shardsOf(mixing.take())).containsExactly(2L, 1L);
    }

    @Test
    void aShardThatFindsTheGroupFullIsFreeForTheNext() {
        Commit rowless = new Commit();
        rowless.shard(1).guard(Guard.value(new byte[] {1}, null));
        for (int i = 0; i < 512; i++) {
            assertThat(mixing.submit(rowless)).isNotDone();
        }
        submit(mixing, 1, 2);
        assertThat(shardsOf(mixing.take())).containsOnly(1L);
        assertThat(shardsOf(mixing.take())).containsExactly(2L);
    }

    private static void submit(CommitQueue queue, int commits, long... shards) {
        for (int i = 0; i < commits; i++) {
            Commit commit = new Commit();
            Arrays.stream(shards).forEach(shard -> commit.shard(shard).delete(new byte[] {1}));
            assertThat(queue.submit(commit)).isNotDone();
        }
    }

    private static List<Long> shardsOf(List<PendingCommit> group) {
        return group.stream()
                .flatMap(member -> member.commit().shards().keySet().stream())
                .toList();
    }
}
