package io.pentacosm.gateway.mongo;

import static io.pentacosm.gateway.mongo.MongoFixture.CLIENT;
import static io.pentacosm.gateway.mongo.MongoFixture.concurrently;
import static io.pentacosm.gateway.mongo.MongoFixture.connect;
import static io.pentacosm.gateway.mongo.MongoFixture.json;
import static io.pentacosm.gateway.mongo.MongoFixture.newDatabase;
import static io.pentacosm.gateway.mongo.MongoFixture.numbered;
import static io.pentacosm.mongo.value.Values.doc;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.mongodb.MongoException;
import com.mongodb.client.ClientSession;
import com.mongodb.client.MongoClient;
import com.mongodb.client.MongoCollection;
import com.mongodb.client.MongoDatabase;
import java.util.List;
import java.util.function.BiConsumer;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.junit.jupiter.api.Test;

/** Transactions and retryable writes. */
class TransactionTest {
    private final MongoDatabase database = newDatabase();
    private final MongoCollection<BsonDocument> accounts = database.getCollection("accounts", BsonDocument.class);
    private final MongoCollection<BsonDocument> ledger = database.getCollection("ledger", BsonDocument.class);

    @Test
    void commitsAcrossCollectionsAllAtOnce() {
        try (ClientSession session = CLIENT.startSession()) {
            session.startTransaction();
            accounts.insertMany(session, numbered(3));
            ledger.insertOne(session, json("{_id: 1}"));
            assertThat(accounts.find(session).batchSize(1)).hasSize(3);
            assertThat(accounts.find()).isEmpty();
            session.commitTransaction();
            session.commitTransaction();
        }
        assertThat(List.of(accounts.countDocuments(), ledger.countDocuments())).containsExactly(3L, 1L);
    }

    @Test
    void readsASnapshotAndLosesToAnEarlierWriter() {
        accounts.insertMany(numbered(1));
        try (ClientSession session = CLIENT.startSession()) {
            session.startTransaction();
            accounts.find(session).first();
            accounts.updateOne(json("{_id: 0}"), json("{$set: {n: 5}}"));
            assertThat(accounts.find(session)).containsExactly(json("{_id: 0, n: 0}"));
            assertThatThrownBy(() -> {
                        accounts.updateOne(session, json("{_id: 0}"), json("{$inc: {n: 1}}"));
                        session.commitTransaction();
                    })
                    .isInstanceOfSatisfying(
                            MongoException.class,
                            error -> assertThat(error.getErrorLabels()).contains("TransientTransactionError"));
        }
        assertThat(accounts.find()).containsExactly(json("{_id: 0, n: 5}"));
    }

    @Test
    void aFailedWriteAbortsTheTransaction() {
        try (ClientSession session = CLIENT.startSession()) {
            session.startTransaction();
            accounts.insertOne(session, json("{_id: 1}"));
            assertThatThrownBy(() -> accounts.insertOne(session, json("{_id: 1}")))
                    .hasMessageContaining("E11000");
            assertThatThrownBy(session::commitTransaction).hasMessageContaining("NoSuchTransaction");
        }
        assertThat(accounts.find()).isEmpty();
    }

    @Test
    void concurrentTransfersKeepTheirSum() {
        accounts.insertMany(numbered(2));
        concurrently(4, thread -> {
            try (ClientSession session = CLIENT.startSession()) {
                for (int i = 0; i < 5; i++) {
                    session.withTransaction(() -> {
                        int from = accounts.find(session, json("{_id: 0}"))
                                .first()
                                .getInt32("n")
                                .getValue();
                        accounts.updateOne(session, json("{_id: 0}"), doc("$set", doc("n", from - 1)));
                        return accounts.updateOne(session, json("{_id: 1}"), json("{$inc: {n: 1}}"));
                    });
                }
            }
        });
        assertThat(accounts.find()).containsExactly(json("{_id: 0, n: -20}"), json("{_id: 1, n: 21}"));
    }

    @Test
    void aRetriedInsertGetsItsFirstAnswer() {
        BsonDocument insert = json("{insert: 'accounts', documents: [{_id: 1}], txnNumber: {$numberLong: '1'}}");
        inNewSession((same, session) -> {
            same.runCommand(session, insert);
            assertThat(same.runCommand(session, insert, BsonDocument.class))
                    .containsEntry("n", new BsonInt32(1))
                    .doesNotContainKey("writeErrors");
        });
    }

    @Test
    void anUpdateRetriedOnAServerThatDoesNotKnowTheSessionIsAppliedOnce() {
        accounts.insertMany(numbered(2));
        BsonDocument take = json(
                "{findAndModify: 'accounts', query: {n: {$gte: 0}}, update: {$inc: {n: -10}}, new: true, txnNumber: {$numberLong: '1'}}");
        inNewSession((same, session) -> {
            same.runCommand(session, take);
            same.runCommand(
                    doc("killSessions", List.of(session.getServerSession().getIdentifier())));
            assertThat(same.runCommand(session, take, BsonDocument.class))
                    .containsEntry("value", json("{_id: 0, n: -10}"));
        });
        assertThat(accounts.find()).containsExactly(json("{_id: 0, n: -10}"), json("{_id: 1, n: 1}"));
    }

    /** The shared client's sessions have used transaction numbers already. */
    private void inNewSession(BiConsumer<MongoDatabase, ClientSession> test) {
        try (MongoClient client = connect();
                ClientSession session = client.startSession()) {
            test.accept(client.getDatabase(database.getName()), session);
        }
    }
}
