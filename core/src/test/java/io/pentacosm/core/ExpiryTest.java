package io.pentacosm.core;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.draft;
import static io.pentacosm.core.TestAccount.get;
import static io.pentacosm.core.TestAccount.ids;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static io.pentacosm.core.TestAccount.write;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.feed.FeedScope;
import io.pentacosm.core.feed.Operation;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.item.ItemKey;
import io.pentacosm.core.item.Stamp;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bson.BsonDocument;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class ExpiryTest {
    private static final ItemKey ADA = key("p", "ada");
    private static final ContainerSettings TEN_SECONDS = BY_PK.withIndex(IndexDefinition.automatic())
            .withIndex(IndexDefinition.ascending("u", FieldPath.of("u")).unique(IndexDefinition.Uniqueness.PARTITION))
            .withExpiry(new ExpiryRules(10, List.of()));

    private final TestAccount test = new TestAccount();

    @AfterEach
    void close() {
        assertThat(test.account().check().problems()).isEmpty();
        test.close();
    }

    @Test
    void anExpiredItemIsGoneFromEveryReadBeforeAnySweep() {
        Container container = test.container(TEN_SECONDS);
        long number = upsert(container, ADA, "{u: 1}").number();
        upsert(container, key("p", "longer"), "{u: 2, ttl: 20}");
        upsert(container, key("p", "never"), "{u: 3, ttl: -1}");

        test.advance(Duration.ofSeconds(10));

        assertThat(get(container, ADA)).isNull();
        assertThat(container.reader(new Meter()).getByNumber(number)).isNull();
        assertThat(container.reader(new Meter()).count()).isEqualTo(2);
        assertThat(ids(
                        container,
                        Selection.all().where(Condition.in(FieldPath.of("u"), ValueRange.ofType(TermType.NUMBER)))))
                .containsExactly("longer", "never");
        assertThat(container
                        .changes()
                        .latest(FeedScope.ofShard(0), 0, 10, new Meter())
                        .changes())
                .hasSize(2);
        assertThat(container.partitions().size().items()).isEqualTo(3);
    }

    @Test
    void anExpiredItemGivesUpItsIdAndItsUniqueKey() {
        Container container = test.container(TEN_SECONDS);
        upsert(container, ADA, "{u: 1}");
        upsert(container, key("p", "bob"), "{u: 2}");
        test.advance(Duration.ofSeconds(10));

        write(container, ADA, writer -> writer.create(ADA, draft("{u: 2}")));
        test.account().maintain();

        TestAccount.assertFails(
                CoreException.Kind.UNIQUE_VIOLATION, () -> upsert(container, key("p", "cai"), "{u: 2}"));
        assertThat(ids(container, Selection.all())).containsExactly("ada");
    }

    @Test
    void theSweepDeletesAndTheFeedSaysWhy() {
        Container container = test.container(TEN_SECONDS);
        IntStream.range(0, 600).forEach(i -> upsert(container, key("p", "i" + i), "{u: " + i + "}"));
        long position = container.changes().now(0);
        test.advance(Duration.ofSeconds(10));

        test.account().maintain();

        assertThat(container.partitions().size()).isEqualTo(new Partitions.Size(0, 0));
        assertThat(container
                        .changes()
                        .history(FeedScope.ofShard(0), position, 1000, new Meter())
                        .changes())
                .hasSize(600)
                .allMatch(change -> change.operation() == Operation.EXPIRE);
    }

    @Test
    void newRulesApplyAtOnceAndBringNothingBack() {
        Container container = test.container(BY_PK);
        upsert(container, ADA, "{}");
        test.advance(Duration.ofSeconds(20));
        upsert(container, key("p", "bob"), "{}");

        container.alter(settings -> settings.withExpiry(new ExpiryRules(10, List.of())));
        assertThat(ids(container, Selection.all())).containsExactly("bob");
        ContainerDefinition off = container.alter(settings -> settings.withExpiry(ExpiryRules.NONE));
        assertThat(ids(container, Selection.all())).containsExactly("bob");

        container.indexesBuilt(off, any -> true).join();
        test.advance(Duration.ofDays(1));
        assertThat(ids(container, Selection.all())).containsExactly("bob");
    }

    @Test
    void aDateFieldEndsItsItem() {
        Container container = test.container(BY_PK.withExpiry(
                new ExpiryRules(null, List.of(new ExpiryRules.ByField("at", FieldPath.of("at"), 5, null)))));
        long now = test.now().toEpochMilli();
        upsert(container, ADA, "{at: [{$date: " + (now + 9000) + "}, {$date: " + now + "}]}");
        upsert(container, key("p", "text"), "{at: 'no date'}");

        test.advance(Duration.ofSeconds(5));

        assertThat(ids(container, Selection.all())).containsExactly("text");
    }

    @Test
    void aFieldExpiresAlone() {
        Container container = test.container(BY_PK.withIndex(IndexDefinition.automatic()));
        Map<String, Stamp> stamps = Map.of("brief", new Stamp(1, test.now().toEpochMilli() + 1000));
        write(
                container,
                ADA,
                writer -> writer.create(ADA, draft("{brief: 1, kept: 2}").stamped(stamps, Item.NEVER)));

        test.advance(Duration.ofSeconds(1));

        assertThat(get(container, ADA).body()).isEqualTo(BsonDocument.parse("{kept: 2, pk: 'p'}"));
        test.account().maintain();
        assertThat(container.partitions().size().bytes())
                .isEqualTo(get(container, ADA).sizeInBytes());
    }
}
