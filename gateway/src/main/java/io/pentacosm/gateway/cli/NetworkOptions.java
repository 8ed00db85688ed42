package io.pentacosm.gateway.cli;

import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Network;
import io.pentacosm.gateway.server.StartException;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of {@code serve} that say where it listens. */
final class NetworkOptions {
    private static final String PORT = "PORT";
    private static final String DEFAULT = " Default: ${DEFAULT-VALUE}";

    @Option(
            names = "--host",
            paramLabel = "ADDRESS",
            description = "The address to listen on. Off loopback only TLS is accepted." + DEFAULT)
    private String host = Network.LOOPBACK;

    @Option(names = "--nosql-port", paramLabel = PORT, description = "Any port may be 0, for a free one." + DEFAULT)
    private int noSqlPort = Api.NOSQL.defaultPort();

    @Option(names = "--direct-port", paramLabel = PORT, description = "The NoSQL API's Direct mode." + DEFAULT)
    private int directPort = Network.DEFAULT_DIRECT_PORT;

    @Option(names = "--mongo-port", paramLabel = PORT, description = "The MongoDB API." + DEFAULT)
    private int mongoPort = Api.MONGO.defaultPort();

    @Option(names = "--cassandra-port", paramLabel = PORT, description = "The Cassandra API." + DEFAULT)
    private int cassandraPort = Api.CASSANDRA.defaultPort();

    @Option(names = "--gremlin-port", paramLabel = PORT, description = "The Gremlin API." + DEFAULT)
    private int gremlinPort = Api.GREMLIN.defaultPort();

    @Option(names = "--table-port", paramLabel = PORT, description = "The Table API." + DEFAULT)
    private int tablePort = Api.TABLE.defaultPort();

    @Option(
            names = "--certificate",
            paramLabel = "FILE",
            description = "A certificate chain in PEM. Default: a self-signed one, made at first start.")
    private @Nullable Path certificate;

    @Option(names = "--certificate-key", paramLabel = "FILE", description = "Its private key in PEM (PKCS #8).")
    private @Nullable Path certificateKey;

    @Option(names = "--insecure", description = "Allow plain connections and the well-known key off loopback.")
    private boolean insecure;

    Pentacosm.Builder applyTo(Pentacosm.Builder builder) {
        if (certificate != null && certificateKey != null) {
            builder.certificate(certificate, certificateKey);
        } else if (certificate != null || certificateKey != null) {
            throw new StartException("Give --certificate and --certificate-key together.");
        }
        return builder.host(host)
                .insecure(insecure)
                .port(Api.NOSQL, noSqlPort)
                .directPort(directPort)
                .port(Api.MONGO, mongoPort)
                .port(Api.CASSANDRA, cassandraPort)
                .port(Api.GREMLIN, gremlinPort)
                .port(Api.TABLE, tablePort);
    }
}
