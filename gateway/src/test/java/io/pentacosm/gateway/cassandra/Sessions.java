package io.pentacosm.gateway.cassandra;

import com.datastax.oss.driver.api.core.CqlSession;
import com.datastax.oss.driver.api.core.config.DefaultDriverOption;
import com.datastax.oss.driver.api.core.config.DriverConfigLoader;
import com.datastax.oss.driver.api.core.config.ProgrammaticDriverConfigLoaderBuilder;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.TestServer;
import java.net.InetSocketAddress;
import java.time.Duration;
import java.util.function.Consumer;

/** Sessions of the official Java driver, set up to start and stop quickly. */
public final class Sessions {
    private Sessions() {}

    /** A session on the shared server that keeps no schema metadata. Never close it. */
    public static CqlSession shared() {
        return Shared.SESSION;
    }

    public static CqlSession open(Endpoints endpoints) {
        return open(endpoints, settings -> {});
    }

    public static CqlSession open(Endpoints endpoints, Consumer<ProgrammaticDriverConfigLoaderBuilder> changes) {
        ProgrammaticDriverConfigLoaderBuilder settings = DriverConfigLoader.programmaticBuilder()
                .withBoolean(DefaultDriverOption.METADATA_SCHEMA_ENABLED, false)
                .withString(DefaultDriverOption.PROTOCOL_VERSION, "V4")
                .withDuration(DefaultDriverOption.METADATA_SCHEMA_WINDOW, Duration.ofMillis(1))
                .withDuration(DefaultDriverOption.REQUEST_TIMEOUT, Duration.ofSeconds(60))
                .withDuration(DefaultDriverOption.METADATA_SCHEMA_REQUEST_TIMEOUT, Duration.ofSeconds(60))
                .withDuration(DefaultDriverOption.CONTROL_CONNECTION_TIMEOUT, Duration.ofSeconds(60))
                .withDuration(DefaultDriverOption.CONNECTION_INIT_QUERY_TIMEOUT, Duration.ofSeconds(60))
                .withInt(DefaultDriverOption.NETTY_IO_SIZE, 1)
                .withInt(DefaultDriverOption.NETTY_IO_SHUTDOWN_QUIET_PERIOD, 0)
                .withInt(DefaultDriverOption.NETTY_ADMIN_SHUTDOWN_QUIET_PERIOD, 0)
                .withInt(DefaultDriverOption.SESSION_LEAK_THRESHOLD, 0)
                .withBoolean(DefaultDriverOption.REQUEST_WARN_IF_SET_KEYSPACE, false)
                .withBoolean(DefaultDriverOption.NETTY_DAEMON, true);
        changes.accept(settings);
        return CqlSession.builder()
                .addContactPoint(new InetSocketAddress(endpoints.host(), endpoints.port(Api.CASSANDRA)))
                .withLocalDatacenter("datacenter1")
                .withAuthCredentials("localhost", endpoints.key())
                .withConfigLoader(settings.build())
                .build();
    }

    /** Creates a keyspace with a name of its own. */
    public static String newKeyspace(CqlSession session) {
        String name = TestServer.uniqueName("space");
        session.execute(
                "CREATE KEYSPACE " + name + " WITH replication = {'class': 'SimpleStrategy', 'replication_factor': 1}");
        return name;
    }

    private static final class Shared {
        static final CqlSession SESSION = open(TestServer.shared().endpoints());
    }
}
