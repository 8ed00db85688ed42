package io.pentacosm.mongo.command;

import static io.pentacosm.mongo.request.Trait.ADMIN;
import static io.pentacosm.mongo.request.Trait.ANONYMOUS;
import static io.pentacosm.mongo.request.Trait.INSTANT;
import static io.pentacosm.mongo.request.Trait.STABLE;
import static io.pentacosm.mongo.value.Values.doc;

import io.pentacosm.mongo.auth.Mechanism;
import io.pentacosm.mongo.error.MongoError;
import io.pentacosm.mongo.request.CommandTable;
import io.pentacosm.mongo.request.Request;
import io.pentacosm.mongo.session.Sessions;
import io.pentacosm.mongo.value.Arguments;
import io.pentacosm.mongo.value.Values;
import io.pentacosm.mongo.wire.Connection;
import java.util.List;
import java.util.stream.Stream;
import org.bson.BsonDateTime;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** What the server says it is: the primary of a MongoDB 7.0 replica set of one, which turns on transactions, change streams and retries. */
record HandshakeCommands(LoginCommands login) {
    static final String VERSION = "7.0.0";
    /** Cosmos DB's name for it, which its connection strings carry. */
    private static final String REPLICA_SET = "globaldb";

    private static final int WIRE_VERSION = 21;

    void addTo(CommandTable table) {
        table.add("hello", this::hello, ANONYMOUS, INSTANT, STABLE);
        table.alias("isMaster", "hello");
        table.alias("ismaster", "hello");
        table.add("ping", request -> doc(), ANONYMOUS, INSTANT, STABLE);
        table.add("buildInfo", request -> buildInfo(), ANONYMOUS, INSTANT);
        table.alias("buildinfo", "buildInfo");
        table.add(
                "replSetGetStatus",
                request -> doc(
                        "set",
                        REPLICA_SET,
                        "myState",
                        1,
                        "members",
                        List.of(doc(
                                Values.ID,
                                0,
                                "name",
                                request.client().serverAddress(),
                                "health",
                                1.0,
                                "state",
                                1,
                                "stateStr",
                                "PRIMARY",
                                "self",
                                true))),
                ADMIN,
                INSTANT);
    }

    private BsonDocument hello(Request request) {
        Arguments arguments = request.arguments();
        String address = request.client().serverAddress();
        return doc(
                request.name().equals("hello") ? "isWritablePrimary" : "ismaster",
                true,
                "helloOk",
                arguments.flag("helloOk", false) ? true : null,
                "setName",
                REPLICA_SET,
                "setVersion",
                1,
                "hosts",
                List.of(address),
                "primary",
                address,
                "secondary",
                false,
                "logicalSessionTimeoutMinutes",
                (int) Sessions.IDLE_TIME.toMinutes(),
                "maxBsonObjectSize",
                Values.MAX_BYTES,
                "maxMessageSizeBytes",
                Connection.MAX_MESSAGE_BYTES,
                "maxWriteBatchSize",
                Connection.MAX_BATCH_DOCUMENTS,
                "localTime",
                new BsonDateTime(System.currentTimeMillis()),
                "connectionId",
                request.client().id(),
                "minWireVersion",
                0,
                "maxWireVersion",
                WIRE_VERSION,
                "readOnly",
                false,
                "saslSupportedMechs",
                arguments.has("saslSupportedMechs")
                        ? Stream.of(Mechanism.values()).map(Mechanism::saslName).toList()
                        : null,
                "speculativeAuthenticate",
                arguments.has("speculativeAuthenticate") ? speculate(request) : null);
    }

    /** A login that cannot start here is left out of the reply, and the client starts it again in the ordinary way. */
    private @Nullable BsonDocument speculate(Request request) {
        try {
            return login.start(request.client(), request.arguments().nested("speculativeAuthenticate"));
        } catch (MongoError refused) {
            return null;
        }
    }

    private static BsonDocument buildInfo() {
        return doc(
                "version",
                VERSION,
                "gitVersion",
                "pentacosm",
                "modules",
                List.of(),
                "versionArray",
                List.of(7, 0, 0, 0),
                "bits",
                64,
                "debug",
                false,
                "maxBsonObjectSize",
                Values.MAX_BYTES);
    }
}
