package io.pentacosm.gateway.server;

import com.google.common.collect.Iterables;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Where and how a server listens.
 *
 * @param ports an API that is missing, or whose port is 0, gets a free port
 * @param directPort the port of the NoSQL API's Direct mode, or 0 for a free one
 * @param insecure allows plain connections and the well-known key off loopback
 * @param certificate null for one that the server makes
 */
public record Network(
        String host,
        Map<Api, Integer> ports,
        int directPort,
        boolean insecure,
        @Nullable PemFiles certificate) {
    public static final String LOOPBACK = "127.0.0.1";
    public static final int DEFAULT_DIRECT_PORT = 10251;

    private static final int MAX_PORT = 65_535;

    /** A certificate chain and its private key in PKCS #8. */
    public record PemFiles(Path chain, Path key) {}

    public Network {
        ports = Map.copyOf(ports);
        Set<Integer> taken = new HashSet<>();
        for (int port : Iterables.concat(ports.values(), List.of(directPort))) {
            if (port < 0 || port > MAX_PORT) {
                throw new StartException(port + " is not a port. Give one up to 65535, or 0 for a free one.");
            }
            if (port != 0 && !taken.add(port)) {
                throw new StartException("Port " + port + " is given twice. Each API needs a port of its own.");
            }
        }
    }

    InetAddress address() {
        try {
            return InetAddress.getByName(host);
        } catch (UnknownHostException e) {
            throw new StartException("The host " + host + " is unknown. Give --host an address of this machine.", e);
        }
    }

    /** Whether other machines can connect, and the user has not waived the precautions that this calls for. */
    boolean guarded() {
        return !insecure && !address().isLoopbackAddress();
    }

    /** The name to print for clients on this machine. */
    String clientHost() {
        return host.equals(LOOPBACK) || address().isAnyLocalAddress() ? "localhost" : host;
    }
}
