package io.pentacosm.core.store.postgres;

import com.zaxxer.hikari.HikariConfig;
import com.zaxxer.hikari.HikariDataSource;
import io.pentacosm.core.error.CoreException;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Connections for one kind of work. While the store is known to be away, it fails at once rather than wait. */
final class Pool implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pool.class);
    private static final Duration MAX_WAIT = Duration.ofSeconds(10);
    private static final Duration MAX_IDLE = Duration.ofSeconds(60);

    /** Work on one connection, which it must leave outside any transaction unless it throws. */
    interface Work<T extends @Nullable Object> {
        T run(Connection connection) throws SQLException;
    }

    private final HikariDataSource connections;
    private volatile boolean reachable = true;

    /** The server ends a transaction that is silent for too long, so that a frozen client holds nothing for ever. */
    Pool(String name, PGSimpleDataSource source, int size, Tables tables, Duration maxSilence) {
        HikariConfig config = new HikariConfig();
        config.setPoolName("pentacosm-" + name);
        config.setDataSource(source);
        config.setMaximumPoolSize(size);
        config.setMinimumIdle(0);
        config.setIdleTimeout(MAX_IDLE.toMillis());
        config.setConnectionTimeout(MAX_WAIT.toMillis());
        config.setInitializationFailTimeout(-1);
        // A session that waits for a lock does not notice that its client has gone. Unless the server gives up first,
        // each timeout leaves one behind, until the database has no connections left.
        Duration maxLockWait = Duration.ofSeconds(source.getSocketTimeout()).dividedBy(2);
        config.setConnectionInitSql(tables.sessionSettings()
                + "SET lock_timeout = " + maxLockWait.toMillis()
                + "; SET idle_in_transaction_session_timeout = " + maxSilence.toMillis());
        connections = new HikariDataSource(config);
    }

    /** Fails as {@code UNAVAILABLE} if the work fails for any reason of the store's. */
    <T extends @Nullable Object> T use(Work<T> work) {
        Connection connection = take();
        boolean clean = false;
        try {
            T result = work.run(connection);
            clean = true;
            return result;
        } catch (SQLException failure) {
            throw unavailable(failure);
        } finally {
            giveBack(connection, clean);
        }
    }

    void run(Script script) {
        use(connection -> {
            script.run(connection);
            return true;
        });
    }

    Connection take() {
        if (!reachable) {
            throw away();
        }
        try {
            return connections.getConnection();
        } catch (SQLException failure) {
            throw unavailable(failure);
        }
    }

    /** A connection that is not clean may be inside a transaction. Closing it is the sure way to end that. */
    void giveBack(Connection connection, boolean clean) {
        if (!clean) {
            connections.evictConnection(connection);
            return;
        }
        try {
            connection.close();
        } catch (SQLException broken) {
            LOG.debug("A connection broke as it was given back", broken);
        }
    }

    /** Either way the connections are dropped, since they may lead to a primary that is no more. */
    void setReachable(boolean now) {
        connections.getHikariPoolMXBean().softEvictConnections();
        reachable = now;
    }

    @Override
    public void close() {
        connections.close();
    }

    /** Clients are told no details of the store. The log gets them, unless they only say that it is away. */
    static CoreException unavailable(SQLException failure) {
        String state = String.valueOf(failure.getSQLState());
        if (!state.startsWith("08") && !state.startsWith("57P")) {
            LOG.warn("PostgreSQL: {}", failure.getMessage());
        }
        return away();
    }

    static CoreException away() {
        return new CoreException(CoreException.Kind.UNAVAILABLE, "The store is not available. Try again.");
    }
}
