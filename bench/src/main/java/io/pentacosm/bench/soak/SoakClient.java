package io.pentacosm.bench.soak;

import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.util.List;

/** Many connections to one API. Each caller has an item of its own in {@link #MIXED}, whose id is its partition key. */
interface SoakClient extends AutoCloseable {
    String DATABASE = "soak";
    String MIXED = "mixed";
    String STREAMED = "streamed";

    static SoakClient open(Api api, Endpoints endpoints, int connections) {
        return switch (api) {
            case NOSQL -> new NoSqlSoak(endpoints, connections);
            case MONGO -> new MongoSoak(endpoints, connections);
            case CASSANDRA -> new CassandraSoak(endpoints, connections);
            case GREMLIN -> new GremlinSoak(endpoints, connections);
            case TABLE -> new TableSoak(endpoints, connections);
        };
    }

    void insert(String id, String value);

    void update(String id, String value);

    String read(String id);

    /** The ids of the items with this value. */
    List<String> find(String value);

    void delete(String id);

    /** Reads every item of {@link #STREAMED} in full, and returns how many there were. */
    long stream();

    @Override
    void close();
}
