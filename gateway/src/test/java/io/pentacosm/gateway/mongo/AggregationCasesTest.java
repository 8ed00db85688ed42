package io.pentacosm.gateway.mongo;

import static io.pentacosm.mongo.value.Values.doc;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.MongoException;
import com.mongodb.client.MongoDatabase;
import io.pentacosm.mongo.value.Values;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.AbstractStringAssert;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;
import org.bson.BsonValue;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/**
 * The files in {@code mongo/aggregation}, in the shell's notation: collections, then pipelines and expressions, each with
 * what MongoDB answered. An expression is evaluated on the first document. A pipeline that writes is judged by its target.
 * A case with {@code differs} is a known difference, and must still be one.
 */
class AggregationCasesTest {
    private static final Path FOLDER = Path.of("src/test/resources/mongo/aggregation");
    private static final JsonWriterSettings WITH_TYPES =
            JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();

    @TestFactory
    Stream<DynamicTest> answersAsMongoDbDid() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.list(FOLDER)) {
            for (Path file : files.sorted().toList()) {
                BsonDocument topic = BsonDocument.parse(Files.readString(file));
                MongoDatabase shared = load(topic.getDocument("given"));
                for (BsonValue test : topic.getArray("cases")) {
                    tests.add(test(file, topic.getDocument("given"), shared, test.asDocument()));
                }
            }
        }
        return tests.stream();
    }

    private static DynamicTest test(Path file, BsonDocument given, MongoDatabase shared, BsonDocument test) {
        BsonDocument expected = test.clone();
        BsonValue question = expected.remove(test.getFirstKey());
        boolean differs = expected.remove("differs") != null;
        return DynamicTest.dynamicTest(file.getFileName() + ": " + Values.quote(question), () -> {
            BsonDocument outcome;
            try {
                outcome = test.containsKey("expression")
                        ? evaluate(shared, question)
                        : run(given, shared, question.asArray());
            } catch (MongoException error) {
                outcome = doc("error", error.getCode());
            }
            AbstractStringAssert<?> answer =
                    assertThat(outcome.toJson(WITH_TYPES)).as(Values.quote(question));
            if (differs) {
                answer.isNotEqualTo(expected.toJson(WITH_TYPES));
            } else {
                answer.isEqualTo(expected.toJson(WITH_TYPES));
            }
        });
    }

    private static MongoDatabase load(BsonDocument given) {
        MongoDatabase database = MongoFixture.newDatabase();
        given.forEach((name, contents) -> {
            BsonDocument command =
                    contents.isArray() ? doc("insert", name, "documents", contents) : doc("create", name);
            command.putAll(contents.isArray() ? doc() : contents.asDocument());
            database.runCommand(command);
        });
        return database;
    }

    private static BsonDocument evaluate(MongoDatabase database, BsonValue expression) {
        BsonDocument result = aggregate(
                        database, "items", List.of(doc("$limit", 1), doc("$replaceWith", doc("value", expression))))
                .get(0)
                .asDocument();
        return result.isEmpty() ? doc("missing", true) : result;
    }

    private static BsonDocument run(BsonDocument given, MongoDatabase shared, BsonArray pipeline) {
        BsonDocument last = pipeline.get(pipeline.size() - 1).asDocument();
        BsonValue target = last.get("$out", last.get("$merge"));
        if (target == null) {
            return doc("documents", aggregate(shared, "items", pipeline));
        }
        MongoDatabase own = load(given);
        assertThat(aggregate(own, "items", pipeline)).isEmpty();
        BsonString name =
                target.isString() ? target.asString() : target.asDocument().getString("into");
        return doc("documents", aggregate(own, name.getValue(), List.of(doc("$sort", doc("_id", 1)))));
    }

    private static List<BsonValue> aggregate(MongoDatabase database, String collection, List<BsonValue> pipeline) {
        return database.runCommand(
                        doc("aggregate", collection, "pipeline", pipeline, "cursor", doc()), BsonDocument.class)
                .getDocument("cursor")
                .getArray("firstBatch");
    }
}
