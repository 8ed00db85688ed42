package io.pentacosm.nosql.query;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.common.base.Splitter;
import io.pentacosm.core.Container;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.IndexDefinition;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.core.value.FieldPath;
import java.util.Base64;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexedQueryTest {
    private static final int ITEMS = 1_200;
    private static TestAccount account;
    private static Container container;

    @BeforeAll
    static void fill() {
        account = new TestAccount();
        ContainerSettings settings = TestAccount.INDEXED.withIndex(
                IndexDefinition.ascending("both", FieldPath.of("tens"), FieldPath.of("name")));
        container = account.container(
                settings,
                IntStream.range(0, ITEMS)
                        .mapToObj(n ->
                                BsonDocument.parse("{pk: 'p%d', n: %d, tens: %d, name: 'n%04d', tags: ['t%d', 'u%d']}"
                                        .formatted(n % 200, n, n / 10, n, n, n)))
                        .toList());
    }

    @AfterAll
    static void close() {
        account.close();
    }

    private static long itemsRead(QueryPage page) {
        return Long.parseLong(Splitter.on(';')
                .withKeyValueSeparator('=')
                .split(page.metrics().header())
                .get("retrievedDocumentCount"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            SELECT VALUE c.n FROM c WHERE c.n = 7                                          | [7]
            SELECT VALUE c.n FROM c WHERE c.id = 'i7'                                      | [7]
            SELECT VALUE c.n FROM c WHERE c.pk = 'p7' AND c.n < 300                        | [7, 207]
            SELECT VALUE c.n FROM c WHERE c.n > 3 AND c.n <= 5                             | [4, 5]
            SELECT VALUE c.n FROM c WHERE c.n IN (9, 2) OR c.name = 'n0004'                | [2, 4, 9]
            SELECT VALUE c.n FROM c WHERE c.name LIKE 'n000%' AND c.n % 5 = 0              | [0, 5]
            SELECT VALUE c.n FROM c WHERE ARRAY_CONTAINS(c.tags, 'u8')                     | [8]
            SELECT VALUE c.n FROM c JOIN t IN c.tags WHERE t = 't8'                        | [8]
            SELECT VALUE COUNT(1) FROM c WHERE c.tens = 3                                  | [10]
            SELECT VALUE COUNT(1) FROM c                                                   | [1200]
            SELECT TOP 2 VALUE c.n FROM c ORDER BY c.n DESC                                | [1199, 1198]
            SELECT TOP 2 VALUE c.n FROM c ORDER BY c.pk                                    | [0, 200]
            SELECT TOP 2 VALUE c.id FROM c WHERE c.id > 'i5' ORDER BY c.id                 | ["i50", "i500"]
            SELECT TOP 2 VALUE c.n FROM c ORDER BY c.tens DESC, c.name DESC                | [1199, 1198]
            """)
    void readsOnlyTheItemsItNeeds(String sql, String expected) {
        QueryPage page = TestAccount.page(container, new QuerySpec(sql), new Paging(100, null));

        assertThat(page.rows())
                .containsExactlyElementsOf(JsonText.parse(expected).asArray());
        assertThat(itemsRead(page)).isLessThanOrEqualTo(10);
    }

    @Test
    void resumesAnOrderFromItsPlaceInTheIndex() {
        QuerySpec query = new QuerySpec("SELECT VALUE c.n FROM c ORDER BY c.tens");
        QueryPage first = TestAccount.page(container, query, new Paging(1_005, null));

        QueryPage second = TestAccount.page(container, query, new Paging(2, first.continuation()));

        assertThat(second.rows()).containsExactly(new BsonInt32(1_005), new BsonInt32(1_006));
        assertThat(itemsRead(second)).isLessThanOrEqualTo(3);
    }

    @Test
    void resumesAnOrderAfterTheSdkAddsItsFilter() {
        QueryPage first = TestAccount.page(
                container, new QuerySpec("SELECT VALUE c.n FROM c WHERE true ORDER BY c.tens"), new Paging(15, null));

        QueryPage second = TestAccount.page(
                container,
                new QuerySpec("SELECT VALUE c.n FROM c WHERE c.tens >= 1 ORDER BY c.tens"),
                new Paging(1, first.continuation()));

        assertThat(second.rows()).containsExactly(new BsonInt32(15));
    }

    @Test
    void resumesAnOrderAfterItsIndexIsDropped() {
        Container small = account.container(
                TestAccount.INDEXED,
                Stream.of(3, 1, 2)
                        .map(n -> new BsonDocument("n", new BsonInt32(n)))
                        .toList());
        QuerySpec query = new QuerySpec("SELECT VALUE c.n FROM c ORDER BY c.n");
        QueryPage first = TestAccount.page(small, query, new Paging(1, null));

        small.alter(settings -> settings.withoutIndex(IndexDefinition.AUTOMATIC));

        assertThat(TestAccount.page(small, query, new Paging(5, first.continuation()))
                        .rows())
                .containsExactly(new BsonInt32(2), new BsonInt32(3));
    }

    @Test
    void namesTheIndexesThatItUsedAndLacked() {
        QueryPage page = TestAccount.page(
                container,
                new QuerySpec("SELECT * FROM c WHERE c.n = 1 ORDER BY c.name, c.n DESC"),
                new Paging(1, null));

        BsonDocument report = JsonText.parse(
                        Base64.getDecoder().decode(page.metrics().indexHeader(false)))
                .asDocument();

        assertThat(report.getArray("UtilizedSingleIndexes"))
                .extracting(index -> index.asDocument().getString("IndexSpec").getValue())
                .containsExactly("/n/?");
        assertThat(report.getArray("PotentialCompositeIndexes")
                        .get(0)
                        .asDocument()
                        .get("IndexSpecs"))
                .isEqualTo(BsonArray.parse("['/name ASC', '/n DESC']"));
    }
}
