package io.pentacosm.core;

import static io.pentacosm.core.TestAccount.BY_PK;
import static io.pentacosm.core.TestAccount.assertFails;
import static io.pentacosm.core.TestAccount.draft;
import static io.pentacosm.core.TestAccount.key;
import static io.pentacosm.core.TestAccount.upsert;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.catalog.ContainerDefinition;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.ExpiryRules;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.catalog.IndexDefinition.Uniqueness;
import io.pentacosm.core.catalog.PathRule;
import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.error.CoreException.Kind;
import io.pentacosm.core.item.Item;
import io.pentacosm.core.query.AccessPath;
import io.pentacosm.core.query.Condition;
import io.pentacosm.core.query.ItemCursor;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.query.ValueRange;
import io.pentacosm.core.store.rocks.RocksStore;
import io.pentacosm.core.throughput.Meter;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.core.value.TermType;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.bson.BsonInt32;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IndexBuildTest {
    private static final FieldPath N = FieldPath.of("n");
    private static final Selection SEVEN = Selection.all().where(Condition.equalTo(N, new BsonInt32(7)));

    @TempDir
    Path folder;

    private TestAccount test;

    @BeforeEach
    void open() {
        test = new TestAccount(settings -> settings.withShards(2), () -> RocksStore.open(folder));
    }

    @AfterEach
    void close() {
        assertThat(test.account().check().problems()).isEmpty();
        test.close();
    }

    @Test
    void aBackfillOutlastsARestartAndConcurrentWrites() {
        Container made = filled(BY_PK, 5000);
        made.alter(settings -> settings.withIndex(IndexDefinition.automatic())
                .withIndex(IndexDefinition.ascending("n", N).unique(Uniqueness.PARTITION)));
        test.restart();
        Container container = test.reopened(made);

        CompletableFuture<ContainerDefinition> built = container.indexesBuilt(container.definition(), any -> true);
        Random random = new Random(1);
        for (int write = 0; write < 300; write++) {
            int i = 10 + random.nextInt(4990);
            upsert(container, key("p" + i % 10, "i" + i), "{n: " + (10_000 + write) + "}");
        }
        built.join();

        ItemCursor cursor = container.reader(new Meter()).select(SEVEN);
        assertThat(cursor.stream().map(Item::key)).containsExactly(key("p7", "i7"));
        assertThat(cursor.path().kind()).isEqualTo(AccessPath.Kind.INDEX_EQUALITY);
        assertThat(cursor.itemsRead()).isEqualTo(1);
    }

    @Test
    void aUniqueIndexThatMeetsADuplicateIsRemoved() {
        Container container = filled(BY_PK, 20);
        upsert(container, key("p7", "twin"), "{n: 7.0}");

        ContainerDefinition altered = container.alter(
                settings -> settings.withIndex(IndexDefinition.ascending("n", N).unique(Uniqueness.PARTITION)));

        assertFails(Kind.UNIQUE_VIOLATION, () -> CoreException.await(container.indexesBuilt(altered, any -> true)));
        assertThat(container.settings().indexes()).isEmpty();
    }

    @Test
    void anIndexThatIsGivenUpTakesItsExpiryRuleAndLeavesTheOthers() {
        Container container = filled(BY_PK, 20);
        upsert(container, key("p7", "twin"), "{n: 7.0}");
        IndexDefinition plain = IndexDefinition.ascending("m", FieldPath.of("m"));

        ContainerDefinition altered = container.alter(settings -> settings.withIndex(
                        IndexDefinition.ascending("n", N).unique(Uniqueness.PARTITION))
                .withIndex(plain)
                .withExpiry(new ExpiryRules(null, List.of(new ExpiryRules.ByField("n", N, 60, null)))));

        assertFails(Kind.UNIQUE_VIOLATION, () -> CoreException.await(container.indexesBuilt(altered, "n"::equals)));
        ContainerSettings built =
                container.indexesBuilt(altered, "m"::equals).join().settings();
        assertThat(built.indexes()).containsExactly(plain);
        assertThat(built.expiry()).isEqualTo(ExpiryRules.NONE);
    }

    @Test
    void aUniqueKeyHoldsWithinAPartitionAndTakesMissingAsNull() {
        Container container =
                test.container(BY_PK.withIndex(IndexDefinition.ascending("n", N).unique(Uniqueness.PARTITION)));
        upsert(container, key("p", "a"), "{n: [1, 1, 2]}");
        upsert(container, key("p", "b"), "{}");
        upsert(container, key("q", "a"), "{n: 1}");

        assertFails(Kind.UNIQUE_VIOLATION, () -> upsert(container, key("p", "c"), "{n: 2}"));
        assertFails(Kind.UNIQUE_VIOLATION, () -> upsert(container, key("p", "c"), "{n: null}"));
        upsert(container, key("p", "a"), "{n: 1}");
        assertThat(upsert(container, key("p", "c"), "{n: 2}")).isNotNull();
    }

    @Test
    void anExcludedPathIsScanned() {
        List<PathRule> policy = List.of(PathRule.EVERYTHING, new PathRule(List.of("n"), true, false));
        Container container = filled(BY_PK.withIndex(IndexDefinition.ofPaths(IndexDefinition.AUTOMATIC, policy)), 20);

        assertThat(container.reader(new Meter()).select(SEVEN).path().kind()).isEqualTo(AccessPath.Kind.FULL_SCAN);
    }

    @Test
    void aQueryFailsRatherThanEndsEarlyWhenItsIndexIsDropped() {
        Container container = filled(BY_PK.withIndex(IndexDefinition.automatic()), 500);
        ItemCursor cursor = container
                .reader(new Meter())
                .select(Selection.all().where(Condition.in(N, ValueRange.ofType(TermType.NUMBER))));
        assertThat(cursor.next()).isNotNull();

        container.alter(settings -> settings.withIndexes(List.of()));

        assertFails(Kind.CONFLICT, () -> cursor.stream().forEach(item -> {}));
    }

    private Container filled(ContainerSettings settings, int count) {
        Container container = test.container(settings);
        test.account()
                .transact(
                        Meter.exempt(),
                        transaction -> IntStream.range(0, count)
                                .mapToObj(i -> transaction
                                        .on(container)
                                        .create(key("p" + i % 10, "i" + i), draft("{n: " + i + "}")))
                                .toList());
        return container;
    }
}
