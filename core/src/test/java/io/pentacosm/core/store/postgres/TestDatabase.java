package io.pentacosm.core.store.postgres;

import static java.util.Objects.requireNonNull;

import java.sql.Connection;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;

/** A schema of its own in the database that {@code -Dpostgresql.url} names, which may be any PostgreSQL or Citus. */
public final class TestDatabase implements AutoCloseable {
    private final String schema = "test_" + UUID.randomUUID().toString().replace("-", "");
    private final String url;

    public TestDatabase() {
        String base =
                requireNonNull(System.getProperty("postgresql.url"), "Give -Dpostgresql.url, or use .ci/postgresql");
        url = base + (base.contains("?") ? "&" : "?") + "currentSchema=" + schema;
    }

    /** One more server's view of the same tables. */
    public PostgresStore open() {
        return PostgresStore.open(PostgresUrl.parse(url));
    }

    String url() {
        return url;
    }

    long count(String rows) {
        List<Long> counts = new ArrayList<>();
        run(new Script().query(row -> counts.add(row.getLong(1)), "SELECT count(*) FROM " + rows));
        return counts.get(0);
    }

    Connection connect() throws SQLException {
        return PostgresUrl.parse(url).dataSource().getConnection();
    }

    @Override
    public void close() {
        run(new Script().execute("DROP SCHEMA IF EXISTS " + schema + " CASCADE"));
    }

    private void run(Script script) {
        try (Connection connection = connect()) {
            script.run(connection);
        } catch (SQLException failure) {
            throw new IllegalStateException(failure);
        }
    }
}
