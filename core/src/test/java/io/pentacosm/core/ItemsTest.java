package io.pentacosm.core;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.assertFails;
import static io.pentacosm.core.TestAccount.delete;
import static io.pentacosm.core.TestAccount.draft;
import static io.pentacosm.core.TestAccount.get;
import static io.pentacosm.core.TestAccount.ids;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static io.pentacosm.core.TestAccount.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.catalog.FieldKind;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.error.CoreException.Kind;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Key;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonInt64;
import org.bson.BsonString;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ItemsTest {
    private static final ItemKey ADA = key("p", "ada");

    private final TestAccount test = new TestAccount();
    private final Container container = test.container(BY_PK.withIndex(IndexDefinition.automatic()));

    @AfterEach
    void close() {
        test.close();
    }

    @Test
    void createRefusesAnIdOfTheSamePartitionOnly() {
        upsert(container, ADA, "{n: 1}");

        assertFails(Kind.ALREADY_EXISTS, () -> write(container, ADA, writer -> writer.create(ADA, draft("{n: 2}"))));
        write(container, key("q", "ada"), writer -> writer.create(key("q", "ada"), draft("{}")));
        assertThat(get(container, ADA).body()).isEqualTo(BsonDocument.parse("{n: 1, pk: 'p'}"));
        assertThat(ids(container, Selection.all().withIds(List.of(Key.of("ada")))))
                .containsExactly("ada", "ada");
    }

    @Test
    void aStaleVersionChangesNothing() {
        long first = upsert(container, ADA, "{n: 1}").modifiedTicks();
        long second = write(container, ADA, writer -> writer.replace(ADA, first, old -> draft("{n: 2}")))
                .item()
                .modifiedTicks();

        assertThat(second).isGreaterThan(first);
        assertFails(
                Kind.VERSION_MISMATCH,
                () -> write(container, ADA, writer -> writer.replace(ADA, first, old -> draft("{n: 3}"))));
        assertFails(Kind.VERSION_MISMATCH, () -> write(container, ADA, writer -> writer.delete(ADA, first)));
        assertThat(get(container, ADA).modifiedTicks()).isEqualTo(second);
    }

    @Test
    void anItemKeepsItsNumberUntilItIsDeleted() {
        long number = upsert(container, ADA, "{}").number();

        assertThat(upsert(container, ADA, "{n: 1}").number()).isEqualTo(number);
        assertThat(container.reader(new Meter()).getByNumber(number).key()).isEqualTo(ADA);
        delete(container, ADA);
        assertThat(upsert(container, ADA, "{}").number()).isGreaterThan(number);
        assertThat(container.reader(new Meter()).getByNumber(number)).isNull();
    }

    @Test
    void equalNumbersAreOneKeyThatKeepsItsFirstType() {
        upsert(container, ItemKey.of(Key.of(new BsonInt32(1)), Key.of(new BsonInt64(2))), "{}");
        Item again = upsert(container, ItemKey.of(Key.of(new BsonDouble(1)), Key.of(new BsonDouble(2))), "{}");

        assertThat(again.key().id().get(0)).isEqualTo(new BsonInt64(2));
        assertThat(container.reader(new Meter()).count()).isEqualTo(1);
    }

    @Test
    void aWideIntegerKeyIsFoundByItsDoubleAndKeepsItsDigits() {
        BsonDocument body = new BsonDocument("pk", new BsonInt64((1L << 53) + 1));
        upsert(container, container.addresses().keyOf(Key.of("a"), body), body.toJson());

        Key header = container.addresses().partitionOfJson(List.of(new BsonDouble(0x1p53)));
        assertThat(get(container, ItemKey.of(header, Key.of("a"))).body()).isEqualTo(body);
        assertThat(ids(container, Selection.all().where(Condition.equalTo(TestAccount.PK, body.get("pk")))))
                .containsExactly("a");
    }

    @Test
    void longKeysThatShareAStartStayApart() {
        String start = "k".repeat(5000);
        upsert(container, key(start + "a", start + "1"), "{n: 1}");
        upsert(container, key(start + "a", start + "2"), "{n: 2}");
        upsert(container, key(start + "b", start + "1"), "{n: 3}");

        assertThat(get(container, key(start + "a", start + "2"))
                        .body()
                        .getInt32("n")
                        .getValue())
                .isEqualTo(2);
        assertThat(ids(container, Selection.all().inPartition(Key.of(start + "a"))))
                .containsExactlyInAnyOrder(start + "1", start + "2");
    }

    @Test
    void aBodyThatContradictsItsAddressIsRefused() {
        assertThatThrownBy(() -> upsert(container, ADA, "{pk: 'other'}"))
                .isInstanceOf(CoreException.class)
                .hasMessageContaining("/pk");
    }

    @Test
    void writersOfOneItemQueueAndLoseNothing() {
        upsert(container, ADA, "{n: 0}");
        AtomicInteger runs = new AtomicInteger();

        IntStream.range(0, 500)
                .mapToObj(i -> container.write(
                        ADA,
                        new Meter(),
                        writer -> writer.replace(ADA, null, old -> {
                            runs.incrementAndGet();
                            return draft("{n: " + (old.body().getInt32("n").getValue() + 1) + "}");
                        })))
                .toList()
                .forEach(CompletableFuture::join);

        assertThat(get(container, ADA).body().getInt32("n").getValue()).isEqualTo(500);
        assertThat(runs).hasValue(500);
    }

    @Test
    void hiddenItemsAreInNoScanOrCount() {
        ItemKey hidden = ItemKey.hidden(Key.of("p"), Key.of("ada"));
        upsert(container, hidden, "{secret: 1}");

        assertThat(get(container, ADA)).isNull();
        assertThat(ids(container, Selection.all())).isEmpty();
        assertThat(container.reader(new Meter()).count()).isZero();
        assertThat(ids(container, Selection.all().inPartition(Key.of("p")).ofHiddenItems()))
                .containsExactly("ada");
    }

    @Test
    void fieldsKeepTheKindThatTheyHadFirst() {
        upsert(container, ADA, "{a: 1, b: null}");
        upsert(container, ADA, "{a: 'text', b: true}");

        assertThat(container.definition().fields())
                .containsExactly(
                        Map.entry("a", FieldKind.INT32),
                        Map.entry("pk", FieldKind.STRING),
                        Map.entry("b", FieldKind.BOOLEAN));
    }

    @Test
    void aContainerMadeAgainIsEmptyAndOldHandlesFail() {
        upsert(container, ADA, "{}");
        String name = container.name();
        container.drop();

        assertThat(ids(test.account().database("db").createContainer(name, BY_PK), Selection.all()))
                .isEmpty();
        assertFails(Kind.CONTAINER_NOT_FOUND, () -> upsert(container, ADA, "{}"));
    }

    @Test
    void definitionsAndItemsOutlastARestart(@TempDir Path folder) {
        try (TestAccount stored = new TestAccount(settings -> settings.withShards(3), () -> RocksStore.open(folder))) {
            Container made = stored.container(BY_PK.withIndex(IndexDefinition.automatic())
                    .withIndex(IndexDefinition.ascending("u", FieldPath.of("u"))
                            .unique(IndexDefinition.Uniqueness.PARTITION))
                    .withThroughput(Throughput.autoscale(40_000))
                    .withExpiry(new ExpiryRules(3600, List.of()))
                    .withAttribute("note", new BsonString("x")));
            long number = upsert(made, ADA, "{u: 1}").number();
            ContainerDefinition definition = made.definition();

            stored.restart();

            assertThat(stored.reopened(made).definition()).isEqualTo(definition);
            assertThat(get(stored.reopened(made), ADA).number()).isEqualTo(number);
            assertThat(upsert(stored.reopened(made), key("p", "bob"), "{u: 2}").number())
                    .isGreaterThan(number);
        }
    }
}
