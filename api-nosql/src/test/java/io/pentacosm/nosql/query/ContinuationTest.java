package io.pentacosm.nosql.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.collect.Iterables;
import com.google.common.collect.Lists;
import com.google.common.collect.Maps;
import io.pentacosm.core.Container;
import io.pentacosm.core.placement.HashRange;
import io.pentacosm.core.query.Selection;
import io.pentacosm.core.store.rocks.RocksStore;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContinuationTest {
    private static final List<BsonDocument> ITEMS = IntStream.range(0, 40)
            .mapToObj(n -> BsonDocument.parse("{pk: 'p%d', n: %d, tens: %d}".formatted(n, n, n / 10)))
            .toList();

    private static final List<QuerySpec> QUERIES = Stream.of(
                    "SELECT VALUE c.n FROM c",
                    "SELECT VALUE c.n FROM c WHERE c.n >= 0",
                    "SELECT VALUE c.n FROM c ORDER BY c.tens DESC",
                    "SELECT VALUE c.n FROM c ORDER BY c.tens, c.n DESC",
                    "SELECT DISTINCT VALUE c.n FROM c",
                    "SELECT VALUE MAX(c.n) FROM c GROUP BY c.pk")
            .map(QuerySpec::new)
            .toList();

    private static void assertEveryItemOnce(QuerySpec query, Iterable<BsonValue> results) {
        assertThat(results)
                .as(query.text())
                .containsExactlyInAnyOrderElementsOf(Lists.transform(ITEMS, item -> item.get("n")));
    }

    @Test
    void survivesARestart(@TempDir Path folder) {
        String name;
        Map<QuerySpec, QueryPage> firstPages;
        try (TestAccount account = new TestAccount(RocksStore.open(folder))) {
            Container container = account.container(TestAccount.INDEXED, ITEMS);
            name = container.name();
            firstPages = Maps.toMap(QUERIES, query -> TestAccount.page(container, query, new Paging(15, null)));
        }
        try (TestAccount account = new TestAccount(RocksStore.open(folder))) {
            firstPages.forEach((query, first) -> {
                QueryPage rest = TestAccount.page(account.existing(name), query, new Paging(100, first.continuation()));

                assertEveryItemOnce(query, Iterables.concat(first.rows(), rest.rows()));
            });
        }
    }

    @Test
    void sparesFurtherScansWhenNoPageSizeIsNamed() {
        List<BsonDocument> items = IntStream.range(0, 101)
                .mapToObj(n -> BsonDocument.parse("{pk: 'p', n: %d}".formatted(n)))
                .toList();
        Paging unsized = new Paging(null, null);
        try (TestAccount account = new TestAccount()) {
            Container container = account.container(TestAccount.INDEXED, items);

            assertThat(TestAccount.page(container, new QuerySpec("SELECT DISTINCT c.n FROM c"), unsized)
                            .rows())
                    .hasSize(101);
            assertThat(TestAccount.page(container, new QuerySpec("SELECT c.n FROM c"), unsized)
                            .rows())
                    .hasSize(100);
        }
    }

    /** After a split, an SDK sends the parent's token to each child. */
    @Test
    void goesOnInEachPartOfItsRange() {
        try (TestAccount account = new TestAccount()) {
            Container container = account.container(TestAccount.INDEXED, ITEMS);
            for (QuerySpec query : QUERIES) {
                QueryPage first = TestAccount.page(container, query, new Paging(15, null));
                List<BsonValue> results = new ArrayList<>(first.rows());

                for (HashRange child : List.of(new HashRange("", "20"), new HashRange("20", "FF"))) {
                    results.addAll(TestAccount.page(
                                    container,
                                    Selection.all().inHashes(child),
                                    query,
                                    new Paging(100, first.continuation()))
                            .rows());
                }

                assertEveryItemOnce(query, results);
            }
        }
    }
}
