package io.pentacosm.core.store.postgres;

import com.google.common.util.concurrent.Uninterruptibles;
import java.sql.Connection;
import java.sql.SQLException;
import java.time.Duration;
import java.util.concurrent.CountDownLatch;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.postgresql.PGConnection;
import org.postgresql.PGNotification;
import org.postgresql.ds.PGSimpleDataSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One standing connection, which hears the other servers' news and is the first to know when the store goes away. */
final class Watch implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Watch.class);
    private static final Duration PING_PERIOD = Duration.ofSeconds(1);
    private static final Duration RETRY_PAUSE = Duration.ofMillis(200);
    private static final int MAX_SILENCE_SECONDS = 10;

    private final PostgresUrl url;
    private final String channel;
    private final Consumer<String> news;
    private final Consumer<Boolean> reachability;
    private final CountDownLatch closed = new CountDownLatch(1);
    private volatile @Nullable Connection connection;
    private volatile boolean reachable = true;

    /** Each loss of the connection, and each return, is told to {@code reachability}. */
    Watch(PostgresUrl url, String channel, Consumer<String> news, Consumer<Boolean> reachability) {
        this.url = url;
        this.channel = channel;
        this.news = news;
        this.reachability = reachability;
        Thread thread = new Thread(this::run, "pentacosm-store-watch");
        thread.setDaemon(true);
        thread.start();
    }

    boolean isReachable() {
        return reachable;
    }

    @Override
    public void close() {
        closed.countDown();
        Connection open = connection;
        try {
            if (open != null) {
                open.abort(Runnable::run);
            }
        } catch (SQLException gone) {
            LOG.debug("The connection was closed already", gone);
        }
    }

    private void run() {
        PGSimpleDataSource source = url.dataSource();
        source.setSocketTimeout(MAX_SILENCE_SECONDS);
        do {
            try (Connection opened = source.getConnection()) {
                connection = opened;
                listen(opened);
            } catch (SQLException failure) {
                if (reachable && closed.getCount() > 0) {
                    LOG.warn("The store at {} is away: {}", url, failure.getMessage());
                    reachable = false;
                    reachability.accept(false);
                }
            }
        } while (!Uninterruptibles.awaitUninterruptibly(closed, RETRY_PAUSE));
    }

    private void listen(Connection opened) throws SQLException {
        new Script().execute("LISTEN " + channel).run(opened);
        if (!reachable && closed.getCount() > 0) {
            LOG.warn("The store at {} is back", url);
            reachability.accept(true);
            reachable = true;
        }
        PGConnection postgres = opened.unwrap(PGConnection.class);
        while (closed.getCount() > 0) {
            PGNotification[] heard = postgres.getNotifications((int) PING_PERIOD.toMillis());
            for (PGNotification notification : heard) {
                news.accept(notification.getParameter());
            }
            if (heard.length == 0) {
                new Script().execute("SELECT 1").run(opened);
            }
        }
    }
}
