package io.pentacosm.gateway.mongo;

import static io.pentacosm.mongo.value.Values.doc;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoCollection;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.BeforeContainer;
import org.bson.BsonDocument;

/** Moving and joining stages must not change an answer. */
class RearrangedPipelinesTest {
    /** Keeps every row, and no stage may move past it. */
    private static final BsonDocument BARRIER = doc("$redact", "$$KEEP");

    private static final List<BsonDocument> STAGES = AggregationTest.stages("""
            {$match: {a: {$gt: 1}}}, {$match: {$or: [{a: 1}, {b: 2}]}}, {$match: {b: {$exists: false}}}, {$match: {'c.a': 2}},
            {$match: {$expr: {$eq: ['$a', 2]}}}, {$sort: {a: -1, _id: 1}}, {$sort: {_id: -1}}, {$skip: 2}, {$limit: 7}, {$limit: 3},
            {$set: {a: '$b'}}, {$set: {'c.a': 2}}, {$unset: 'b'}, {$project: {a: 1, c: 1}}, {$unwind: '$b'},
            {$unwind: {path: '$c', preserveNullAndEmptyArrays: true, includeArrayIndex: 'a'}},
            {$lookup: {from: 'items', localField: 'a', foreignField: 'b', as: 'c'}}
            """);

    private static final MongoCollection<BsonDocument> ITEMS = MongoFixture.newCollection();

    @BeforeContainer
    static void load() {
        ITEMS.insertMany(IntStream.range(0, 12)
                .mapToObj(i -> doc("_id", i, "a", i % 4, "b", i % 3 == 0 ? null : (i % 2 == 0 ? i % 5 : List.of(2, i))))
                .toList());
    }

    @Provide
    Arbitrary<List<BsonDocument>> pipelines() {
        return Arbitraries.of(STAGES).list().ofMinSize(2).ofMaxSize(6);
    }

    @Property(tries = 250, seed = "7")
    void givesWhatItsStagesGiveOneByOne(@ForAll("pipelines") List<BsonDocument> pipeline) {
        List<BsonDocument> separated =
                pipeline.stream().flatMap(stage -> Stream.of(BARRIER, stage)).toList();

        assertThat(ITEMS.aggregate(pipeline).into(new ArrayList<>()))
                .isEqualTo(ITEMS.aggregate(separated).into(new ArrayList<>()));
    }
}
