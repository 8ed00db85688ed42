package io.pentacosm.nosql.query;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.nosql.sql.ContainerTraits;
import io.pentacosm.nosql.sql.Environment;
import io.pentacosm.nosql.sql.QueryRun;
import io.pentacosm.nosql.sql.UserFunctions;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.junit.jupiter.api.Test;

/** With no time at all for a page, each page that may stop early covers exactly one item. */
class PartialAggregatesTest {
    private static final List<BsonDocument> ITEMS = IntStream.rangeClosed(1, 4)
            .mapToObj(n -> new BsonDocument("n", new BsonInt32(n)).append("odd", new BsonInt32(n % 2)))
            .toList();

    @Test
    void aRewrittenAggregateComesInSharesThatAddUp() {
        assertThat(run(rewritten("SELECT VALUE SUM(c.n) FROM c"), ITEMS))
                .map(row -> share(row.asArray().get(0)))
                .containsExactly(1, 2, 3, 4, 0);
        assertThat(run(rewritten("SELECT SUM(c.n) AS total FROM c"), ITEMS))
                .map(PartialAggregatesTest::total)
                .containsExactly(1, 2, 3, 4, 0);
        assertThat(run(rewritten("SELECT SUM(c.n) AS total FROM c GROUP BY c.odd"), ITEMS))
                .map(PartialAggregatesTest::total)
                .containsExactly(1, 2, 3, 4);
    }

    @Test
    void anAggregateThatNobodyMergesComesWhole() {
        assertThat(run("SELECT VALUE SUM(c.n) FROM c", ITEMS))
                .map(sum -> sum.asNumber().intValue())
                .containsExactly(10);
    }

    @Test
    void groupsThatOverflowAPageAreEachGivenOnce() {
        BsonArray large = new BsonArray(List.of("a", "b", "c").stream()
                .map(letter -> new BsonString(letter.repeat(1 << 20)))
                .toList());
        List<BsonDocument> items = List.of(new BsonDocument("keys", large), new BsonDocument("keys", large));
        String sql = rewritten("SELECT k, COUNT(1) AS total FROM c JOIN k IN c.keys GROUP BY k");

        assertThat(run(sql, items)).map(PartialAggregatesTest::total).containsExactly(2, 2, 2);
    }

    private static int total(BsonValue row) {
        return share(row.asDocument().getDocument("payload").get("total"));
    }

    private static int share(BsonValue wrapped) {
        return wrapped.asDocument().getNumber("item").intValue();
    }

    private static String rewritten(String sql) {
        return ClientPlan.merging(start(sql), "").getString("rewrittenQuery").getValue();
    }

    private static List<BsonValue> run(String sql, List<BsonDocument> items) {
        return Pages.readAll(
                100, paging -> new Pager(start(sql), 0, new ListSource(items), paging, Duration.ZERO).page());
    }

    private static QueryRun start(String sql) {
        return Queries.compile(sql)
                .start(new Environment(
                        Map.of(), ContainerTraits.DEFAULT, UserFunctions.NONE, ItemScope.PAGE_TIME_LIMIT));
    }
}
