package io.pentacosm.gateway;

import io.pentacosm.core.Account;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.DataFolder;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.server.Keys;
import io.pentacosm.gateway.server.Network;
import io.pentacosm.gateway.server.Server;
import io.pentacosm.gateway.server.ServerConfig;
import io.pentacosm.gateway.server.StoreUrl;
import java.nio.file.Path;
import java.time.Duration;
import java.util.EnumMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A server inside this JVM, on free loopback ports unless told otherwise. Any number can run side by side.
 *
 * <pre>{@code
 * try (var server = Pentacosm.inMemory().start();
 *         var mongo = MongoClients.create(server.connectionString(Api.MONGO))) {
 *     ...
 * }
 * }</pre>
 */
public final class Pentacosm implements AutoCloseable {
    private final Server server;

    private Pentacosm(Server server) {
        this.server = server;
    }

    /** A server whose data goes when it is closed. */
    public static Builder inMemory() {
        return new Builder(null, null);
    }

    /** A server that keeps its data, key and certificate in a folder, which is made if it is missing. */
    public static Builder inFolder(Path folder) {
        return new Builder(new DataFolder(folder), null);
    }

    /** A server on PostgreSQL or Citus, {@code postgresql://...}. All servers of one store serve one account. */
    public static Builder onStore(String url) {
        return new Builder(null, new StoreUrl(url));
    }

    public Endpoints endpoints() {
        return server.endpoints();
    }

    public String connectionString(Api api) {
        return endpoints().connectionString(api);
    }

    public int port(Api api) {
        return endpoints().port(api);
    }

    /** The primary key, which opens all five APIs. */
    public String key() {
        return endpoints().key();
    }

    /** The certificate that every port presents to a client that asks for TLS. */
    public String certificatePem() {
        return server.certificatePem();
    }

    /** The data itself, below all five APIs. */
    public Account account() {
        return server.account();
    }

    /** Answers the requests in flight, then closes the ports and the store and ends the server's threads. */
    @Override
    public void close() {
        server.close();
    }

    /** The settings of a server that is yet to start. */
    public static final class Builder {
        private final @Nullable DataFolder folder;
        private final @Nullable StoreUrl store;
        private final Map<Api, Integer> ports = new EnumMap<>(Api.class);
        private String host = Network.LOOPBACK;
        private AccountSettings settings = AccountSettings.defaults();
        private int shards = StoreUrl.DEFAULT_SHARDS;
        private Duration slowRequest = ServerConfig.DEFAULT_SLOW_REQUEST;
        private @Nullable Path init;
        private int directPort;
        private boolean insecure;
        private Network.@Nullable PemFiles certificate;
        private @Nullable String key;
        private @Nullable String secondaryKey;
        private @Nullable String readOnlyKey;

        private Builder(@Nullable DataFolder folder, @Nullable StoreUrl store) {
            this.store = store;
            this.folder = folder;
        }

        /** The address to listen on. Off loopback only TLS is accepted, unless {@link #insecure} is set. */
        public Builder host(String host) {
            this.host = host;
            return this;
        }

        public Builder port(Api api, int port) {
            ports.put(api, port);
            return this;
        }

        /** The port of the NoSQL API's Direct mode, which clients discover by themselves. */
        public Builder directPort(int port) {
            this.directPort = port;
            return this;
        }

        /** Allows plain connections and the emulator's key off loopback. */
        public Builder insecure(boolean insecure) {
            this.insecure = insecure;
            return this;
        }

        /** A certificate chain and its PKCS #8 key, both in PEM, in place of a self-signed certificate. */
        public Builder certificate(Path chain, Path privateKey) {
            this.certificate = new Network.PemFiles(chain, privateKey);
            return this;
        }

        /** The primary key, in base64. By default it is random. */
        public Builder key(@Nullable String key) {
            this.key = key;
            return this;
        }

        public Builder secondaryKey(@Nullable String key) {
            this.secondaryKey = key;
            return this;
        }

        public Builder readOnlyKey(@Nullable String key) {
            this.readOnlyKey = key;
            return this;
        }

        /** How many shards a new container gets on a shared store. */
        public Builder shards(int shards) {
            this.shards = shards;
            return this;
        }

        /** Throttling, the default consistency level, partition sizes and the clock. */
        public Builder settings(AccountSettings settings) {
            this.settings = settings;
            if (settings.shards() > 1) {
                shards = settings.shards();
            }
            return this;
        }

        /** A folder of files such as {@code shop/orders.csv}, to load before the server starts. Each is loaded once. */
        public Builder init(@Nullable Path folder) {
            this.init = folder;
            return this;
        }

        /** How long a request must take to be logged. Zero logs none. */
        public Builder slowRequest(Duration threshold) {
            this.slowRequest = threshold;
            return this;
        }

        /**
         * Returns once all five APIs listen.
         *
         * @throws io.pentacosm.gateway.server.StartException if a port, the folder or a setting is unusable
         */
        public Pentacosm start() {
            var network = new Network(host, ports, directPort, insecure, certificate);
            return new Pentacosm(Server.start(new ServerConfig(
                    folder,
                    store,
                    network,
                    new Keys(key, secondaryKey, readOnlyKey),
                    store == null ? settings : settings.withShards(shards),
                    init,
                    slowRequest)));
        }
    }
}
