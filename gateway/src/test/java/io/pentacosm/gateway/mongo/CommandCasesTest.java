package io.pentacosm.gateway.mongo;

import static io.pentacosm.gateway.mongo.MongoFixture.newDatabase;
import static io.pentacosm.mongo.value.Values.doc;
import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.MongoCommandException;
import com.mongodb.client.MongoDatabase;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;
import org.bson.json.JsonMode;
import org.bson.json.JsonWriterSettings;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;

/** The files in {@code mongo/commands}: commands that run in order on a new database, each with what MongoDB 7.0 answered to it. */
class CommandCasesTest {
    private static final Path FOLDER = Path.of("src/test/resources/mongo/commands");
    private static final Set<String> COMPARED_FIELDS =
            Set.of("n", "nModified", "upserted", "writeErrors", "value", "values");
    private static final JsonWriterSettings WITH_TYPES =
            JsonWriterSettings.builder().outputMode(JsonMode.EXTENDED).build();

    @TestFactory
    Stream<DynamicTest> answersAsMongoDbDid() throws IOException {
        List<DynamicTest> tests = new ArrayList<>();
        try (Stream<Path> files = Files.list(FOLDER)) {
            for (Path file : files.sorted().toList()) {
                MongoDatabase database = newDatabase();
                for (BsonValue step : BsonArray.parse(Files.readString(file))) {
                    tests.add(test(file, database, step.asDocument()));
                }
            }
        }
        return tests.stream();
    }

    private static DynamicTest test(Path file, MongoDatabase database, BsonDocument step) {
        return DynamicTest.dynamicTest(
                file.getFileName() + ": " + step.getString("about").getValue(),
                () -> assertThat(outcome(database, step.getDocument("run")).toJson(WITH_TYPES))
                        .isEqualTo(step.getDocument("expect").toJson(WITH_TYPES)));
    }

    private static BsonDocument outcome(MongoDatabase database, BsonDocument command) {
        try {
            BsonDocument reply = database.runCommand(command, BsonDocument.class);
            if (reply.containsKey("cursor")) {
                return doc("documents", reply.getDocument("cursor").get("firstBatch"));
            }
            reply.keySet().retainAll(COMPARED_FIELDS);
            reply.computeIfPresent(
                    "writeErrors",
                    (name, errors) -> new BsonArray(errors.asArray().stream()
                            .map(error -> error.asDocument().get("code"))
                            .toList()));
            return reply;
        } catch (MongoCommandException error) {
            return doc("code", error.getCode());
        }
    }
}
