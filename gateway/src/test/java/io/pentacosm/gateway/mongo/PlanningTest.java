package io.pentacosm.gateway.mongo;

import static io.pentacosm.gateway.mongo.MongoFixture.json;
import static io.pentacosm.gateway.mongo.MongoFixture.newDatabase;
import static io.pentacosm.gateway.mongo.MongoFixture.numbered;
import static io.pentacosm.mongo.value.Values.doc;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.ExplainVerbosity;
import com.mongodb.client.FindIterable;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import com.mongodb.client.model.Collation;
import com.mongodb.client.model.CollationStrength;
import com.mongodb.client.model.IndexOptions;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Indexes make a query read less, as explain shows, and never change its answer. */
class PlanningTest {
    private static final Collation ANY_CASE = Collation.builder()
            .locale("en")
            .collationStrength(CollationStrength.SECONDARY)
            .build();
    private static final List<String> SCALARS =
            List.of("0", "1", "2", "{$numberLong: '2'}", "2.5", "null", "'a'", "'A'", "'ab'", "true");

    private final MongoDatabase database = newDatabase();
    private final MongoCollection<BsonDocument> items = database.getCollection("items", BsonDocument.class);

    @ParameterizedTest(name = "{0} serves {2}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = """
        {n: 1}             | {}                                         | {n: {$gte: 10, $lt: 13}}                               | 3
        {group: 1, n: -1}  | {}                                         | {group: 1, n: {$lt: 20}}                               | 2
        {tags: 1}          | {}                                         | {tags: {$in: ['t7', 't8']}}                            | 2
        {tags: 1}          | {}                                         | {tags: /^t19/}                                         | 11
        {'$**': 1}         | {}                                         | {n: 5}                                                 | 1
        {n: 1}             | {partialFilterExpression: {n: {$gt: 100}}} | {n: {$gt: 197}}                                        | 2
        {tags: 'text'}     | {}                                         | {$text: {$search: 't7'}}                               | 1
        {at: '2dsphere'}   | {}                                         | {at: {$geoWithin: {$centerSphere: [[50, 0], 0.001]}}}  | 1
        {at: '2d'}         | {}                                         | {at: {$geoWithin: {$box: [[10, -1], [11, 1]]}}}        | 3
        """)
    void readsOnlyWhatItReturns(String key, String options, String filter, int expected) {
        items.insertMany(IntStream.range(0, 200)
                .mapToObj(n -> doc("n", n, "group", n % 10, "tags", List.of("t" + n, "all"), "at", List.of(n / 2.0, 0)))
                .toList());

        database.runCommand(doc(
                "createIndexes",
                "items",
                "indexes",
                List.of(json(options).append("key", json(key)).append("name", new BsonString("tried")))));
        BsonDocument statistics = statistics(items.find(json(filter)));
        assertThat(statistics).containsAllEntriesOf(doc("nReturned", expected, "totalDocsExamined", expected));
        assertThat(statistics.toJson()).contains("IXSCAN", "tried");
    }

    @Test
    void anIndexGivesTheOrder() {
        items.insertMany(numbered(2000));
        assertThat(statistics(items.find().sort(json("{n: -1}")).limit(2)).toJson())
                .contains("SORT", "COLLSCAN");
        items.createIndex(json("{n: 1}"));
        assertThat(statistics(items.find().sort(json("{n: -1}")).limit(2)).toJson())
                .contains("IXSCAN", "backward")
                .doesNotContain("SORT");
    }

    @Test
    void anUpdateChangesEachDocumentOnceThoughItMovesInTheIndex() {
        items.insertMany(numbered(500));
        items.createIndex(json("{n: 1}"));
        assertThat(items.updateMany(json("{n: {$gte: 0}}"), json("{$inc: {n: 1000}}"))
                        .getModifiedCount())
                .isEqualTo(500);
    }

    @Test
    void indexesChangeNoAnswer() {
        Random random = new Random(5);
        List<BsonDocument> documents = IntStream.range(0, 80)
                .mapToObj(id -> json("{_id: %d, a: %s, b: %s}".formatted(id, value(random), pick(random, SCALARS))))
                .toList();
        MongoCollection<BsonDocument> plain = database.getCollection("plain", BsonDocument.class);
        plain.insertMany(documents);
        items.insertMany(documents);
        items.createIndex(json("{a: 1}"), new IndexOptions().sparse(true));
        items.createIndex(json("{'a.x': 1, 'a.y': -1}"));
        items.createIndex(json("{b: -1, a: 1}"), new IndexOptions().collation(ANY_CASE));
        items.createIndex(json("{b: 1}"), new IndexOptions().partialFilterExpression(json("{a: {$gt: 0}}")));
        for (int i = 0; i < 300; i++) {
            BsonDocument filter = json(pick(random, List.of("{$and: [%s, %s]}", "{$or: [%s, %s]}"))
                    .formatted(clause(random), clause(random)));
            BsonDocument sort = json(pick(random, List.of("{_id: 1}", "{b: 1, _id: 1}", "{a: -1, _id: 1}")));
            Collation collation = random.nextBoolean() ? ANY_CASE : null;
            assertThat(items.find(filter).sort(sort).collation(collation).into(new ArrayList<>()))
                    .as("%s by %s under %s", filter, sort, collation)
                    .isEqualTo(
                            plain.find(filter).sort(sort).collation(collation).into(new ArrayList<>()));
        }
    }

    private static String value(Random random) {
        return pick(
                        random,
                        List.of("%s", "%s", "[]", "[%s, %s]", "[[%s]]", "{x: %s}", "[{x: %s, y: %s}, {x: %s, y: %s}]"))
                .formatted(Stream.generate(() -> pick(random, SCALARS)).limit(4).toArray());
    }

    private static String clause(Random random) {
        String test = pick(
                random,
                List.of(
                        "%s",
                        "%s",
                        "{$gt: %s}",
                        "{$lte: %s}",
                        "{$in: [%s, 1]}",
                        "{$ne: %s}",
                        "{$elemMatch: {$gte: %s}}",
                        "{$elemMatch: {x: %s}}"));
        return "{'%s': %s}"
                .formatted(pick(random, List.of("a", "b", "a.x", "a.y")), test.formatted(pick(random, SCALARS)));
    }

    private static String pick(Random random, List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static BsonDocument statistics(FindIterable<?> query) {
        return query.explain(BsonDocument.class, ExplainVerbosity.EXECUTION_STATS)
                .getDocument("executionStats");
    }
}
