package io.pentacosm.cassandra.schema;

import io.pentacosm.core.catalog.DatabaseSettings;
import io.pentacosm.core.catalog.Throughput;
import java.util.Map;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.jspecify.annotations.Nullable;

/** A database as CQL sees it. Its replication is kept for display and changes nothing. */
public record Keyspace(
        String name,
        Map<String, String> replication,
        boolean durableWrites,
        UserTypes types,
        @Nullable Throughput throughput) {
    private static final String ATTRIBUTE = "cql";

    public static Keyspace plain(String name) {
        return new Keyspace(
                name,
                Map.of("class", "org.apache.cassandra.locator.SimpleStrategy", "replication_factor", "1"),
                true,
                UserTypes.none(name),
                null);
    }

    public static Keyspace of(String name, DatabaseSettings settings) {
        if (!(settings.attributes().get(ATTRIBUTE) instanceof BsonDocument stored)) {
            return new Keyspace(name, plain(name).replication, true, UserTypes.none(name), settings.throughput());
        }
        return new Keyspace(
                name,
                Stored.texts(stored.getDocument("replication")),
                stored.getBoolean("durableWrites").getValue(),
                UserTypes.decode(name, stored.getArray("types")),
                settings.throughput());
    }

    public DatabaseSettings storeIn(DatabaseSettings settings) {
        return settings.withThroughput(throughput)
                .withAttribute(
                        ATTRIBUTE,
                        new BsonDocument("replication", Stored.ofTexts(replication))
                                .append("durableWrites", BsonBoolean.valueOf(durableWrites))
                                .append("types", UserTypes.encode(types.all())));
    }

    public Keyspace withTypes(UserTypes newTypes) {
        return new Keyspace(name, replication, durableWrites, newTypes, throughput);
    }
}
