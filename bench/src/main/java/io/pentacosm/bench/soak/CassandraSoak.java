package io.pentacosm.bench.soak;

import static java.util.Objects.requireNonNull;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.cql.ResultSet;
import com.google.common.collect.Iterables;
import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.List;

/** The Cassandra Java driver with prepared statements. */
final class CassandraSoak implements SoakClient {
    private static final String TABLE = DATABASE + "." + MIXED;
    private static final String BY_KEY = " WHERE pk = ? AND id = ?";
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    private final CqlSession session;

    CassandraSoak(Endpoints endpoints, int connections) {
        session = CqlSession.builder()
                .addContactPoint(new InetSocketAddress(endpoints.host(), endpoints.port(Api.CASSANDRA)))
                .withLocalDatacenter("datacenter1")
                .withAuthCredentials("localhost", endpoints.key())
                .withConfigLoader(DriverConfigLoader.programmaticBuilder()
                        .withInt(DefaultDriverOption.CONNECTION_POOL_LOCAL_SIZE, connections)
                        .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, PATIENCE)
                        .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, PATIENCE)
                        .build())
                .build();
    }

    @Override
    public void insert(String id, String value) {
        run("INSERT INTO " + TABLE + " (pk, id, v) VALUES (?, ?, ?)", id, id, value);
    }

    @Override
    public void update(String id, String value) {
        run("UPDATE " + TABLE + " SET v = ?" + BY_KEY, value, id, id);
    }

    @Override
    public String read(String id) {
        return String.valueOf(
                requireNonNull(run("SELECT v FROM " + TABLE + BY_KEY, id, id).one())
                        .getString(0));
    }

    @Override
    public List<String> find(String value) {
        return run("SELECT id FROM " + TABLE + " WHERE v = ? ALLOW FILTERING", value)
                .map(row -> String.valueOf(row.getString(0)))
                .all();
    }

    @Override
    public void delete(String id) {
        run("DELETE FROM " + TABLE + BY_KEY, id, id);
    }

    @Override
    public long stream() {
        return Iterables.size(run("SELECT * FROM " + DATABASE + "." + STREAMED));
    }

    @Override
    public void close() {
        session.close();
    }

    @CanIgnoreReturnValue
    private ResultSet run(String statement, Object... values) {
        return session.execute(session.prepare(statement).bind(values));
    }
}
