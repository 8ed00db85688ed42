package io.pentacosm.core;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.assertFails;
import static io.pentacosm.core.TestAccount.draft;
import static io.pentacosm.core.TestAccount.get;
import static io.pentacosm.core.TestAccount.ids;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.Transaction.Isolation;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.error.CoreException.Kind;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Written;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.ItemWriter;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.bson.BsonString;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class TransactionTest {
    private static final ItemKey ADA = key("p", "ada");
    private static final ItemKey BOB = key("q", "bob");
    private static final Selection NAMED_X =
            Selection.all().where(Condition.equalTo(FieldPath.of("name"), new BsonString("x")));

    private final TestAccount test = new TestAccount(settings -> settings.withShards(4), RocksStore::inMemory);
    private final Container container = test.container(BY_PK.withIndex(IndexDefinition.automatic()));

    @AfterEach
    void close() {
        test.close();
    }

    @Test
    void seesItsOwnWritesThroughIndexesAndNoOneElseDoes() {
        upsert(container, BOB, "{name: 'x'}");
        try (Transaction transaction = begin(Isolation.SNAPSHOT)) {
            ItemWriter writer = transaction.on(container);
            writer.create(ADA, draft("{name: 'x'}"));
            writer.delete(BOB, null);

            assertThat(writer.select(NAMED_X).stream().map(Item::key)).containsExactly(ADA);
            assertThat(writer.count()).isEqualTo(1);
            assertThat(ids(container, NAMED_X)).containsExactly("bob");
        }
        assertThat(ids(container, Selection.all())).containsExactly("bob");
    }

    @Test
    void aWriteToAnItemChangedSinceTheSnapshotConflicts() {
        Container other = test.container(BY_PK);
        upsert(container, ADA, "{n: 1}");
        Transaction transaction = begin(Isolation.SNAPSHOT);
        upsert(container, ADA, "{n: 2}");

        assertThat(transaction.on(container).get(ADA).body().getInt32("n").getValue())
                .isEqualTo(1);
        transaction.on(other).upsert(BOB, draft("{}"));
        assertFails(Kind.CONFLICT, () -> transaction.on(container).upsert(ADA, draft("{n: 3}")));

        assertFails(Kind.CONFLICT, () -> CoreException.await(transaction.commit()));
        assertThat(get(other, BOB)).isNull();
    }

    @Test
    void aChangeAfterTheWriteConflictsAtCommit() {
        Transaction transaction = begin(Isolation.SNAPSHOT);
        transaction.on(container).upsert(ADA, draft("{n: 1}"));
        upsert(container, ADA, "{n: 2}");

        assertFails(Kind.CONFLICT, () -> CoreException.await(transaction.commit()));
        assertThat(get(container, ADA).body().getInt32("n").getValue()).isEqualTo(2);
    }

    @Test
    void onlyASerializableTransactionConflictsWithAnItemNewInARangeItRead() {
        Transaction snapshot = begin(Isolation.SNAPSHOT);
        Transaction serializable = begin(Isolation.SERIALIZABLE);
        for (Transaction transaction : List.of(snapshot, serializable)) {
            assertThat(transaction.on(container).select(NAMED_X).next()).isNull();
            transaction.on(container).create(ADA, draft("{name: 'x'}"));
        }
        upsert(container, BOB, "{name: 'x'}");

        assertFails(Kind.CONFLICT, () -> CoreException.await(serializable.commit()));
        assertThat(snapshot.commit().join()).isTrue();
    }

    @Test
    void concurrentTransfersKeepTheirSum() {
        List<ItemKey> accounts =
                IntStream.range(0, 4).mapToObj(i -> key("p" + i, "a")).toList();
        accounts.forEach(account -> upsert(container, account, "{n: 100}"));

        IntStream.range(0, 200)
                .mapToObj(i -> CompletableFuture.runAsync(
                        () -> test.account().transact(new Meter(), transaction -> {
                            add(transaction, accounts.get(i % 4), -i);
                            return add(transaction, accounts.get((i / 4 + 1) % 4), i);
                        }),
                        test.account().workers()))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(accounts.stream()
                        .mapToInt(account ->
                                get(container, account).body().getInt32("n").getValue())
                        .sum())
                .isEqualTo(400);
    }

    @CanIgnoreReturnValue
    private Written add(Transaction transaction, ItemKey account, int amount) {
        return transaction
                .on(container)
                .replace(
                        account,
                        null,
                        old -> draft("{n: " + (old.body().getInt32("n").getValue() + amount) + "}"));
    }

    private Transaction begin(Isolation isolation) {
        return test.account().begin(isolation, new Meter());
    }
}
