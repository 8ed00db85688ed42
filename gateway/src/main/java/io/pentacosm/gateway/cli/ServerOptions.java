package io.pentacosm.gateway.cli;

import io.pentacosm.core.error.CoreException;
import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKey;
import io.pentacosm.gateway.admin.AdminClient;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.DataFolder;
import io.pentacosm.gateway.server.Keys;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.security.cert.Certificate;
import java.security.cert.CertificateFactory;
import java.util.Optional;
import java.util.Set;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options by which a command finds a running server. With none, it is the one that serves the default folder. */
final class ServerOptions {
    @Option(
            names = "--url",
            paramLabel = "URL",
            description = "The server's NoSQL endpoint. Default: that of the server on the data folder, or else"
                    + " http://localhost:8081")
    private @Nullable String url;

    @Option(names = "--nosql-port", paramLabel = "PORT", description = "Short for --url http://localhost:PORT.")
    private int port;

    @Option(names = "--key", paramLabel = "KEY", description = "Default: PENTACOSM_KEY, or else the data folder's.")
    private @Nullable String key;

    @Option(names = "--emulator", description = "Use the official emulator's well-known key.")
    private boolean emulator;

    @Option(
            names = "--data",
            paramLabel = "DIR",
            description = "The server's data folder. Default: ./" + ServeCommand.DEFAULT_FOLDER)
    private Path data = Path.of(ServeCommand.DEFAULT_FOLDER);

    @Option(
            names = "--trust",
            paramLabel = "FILE",
            description = "For https, the certificate to trust, in PEM. Default: the data folder's, or else Java's.")
    private @Nullable Path trust;

    AdminClient connect() {
        var folder = new DataFolder(data);
        String ownUrl = folder.read(folder.url()).orElse(null);
        URI server = parse(chooseUrl(ownUrl));
        boolean ownCertificate = server.toString().equals(ownUrl) && Files.exists(folder.certificate());
        Path trusted = trust == null && ownCertificate ? folder.certificate() : trust;
        return new AdminClient(server, key(folder), context(trusted));
    }

    /** The data folder, if that is all that the user named, and it holds an account that no server has open. */
    Optional<DataFolder> idleFolder() {
        var folder = new DataFolder(data);
        return url == null && port == 0 && folder.isIdle() ? Optional.of(folder) : Optional.empty();
    }

    private String chooseUrl(@Nullable String ownUrl) {
        if (url != null) {
            return url;
        }
        boolean ownPort = ownUrl != null && (port == 0 || ownUrl.endsWith(":" + port));
        return ownUrl != null && ownPort ? ownUrl : "http://localhost:" + (port == 0 ? Api.NOSQL.defaultPort() : port);
    }

    private static URI parse(String text) {
        try {
            URI uri = new URI(text.contains("://") ? text : "http://" + text).parseServerAuthority();
            if (uri.getHost() != null
                    && uri.getUserInfo() == null
                    && uri.getPort() <= 65_535
                    && Set.of("http", "https").contains(uri.getScheme())) {
                return uri;
            }
        } catch (URISyntaxException malformed) {
            // Refused below, without showing text that may be a connection string with its key.
        }
        throw CoreException.invalid("--url must be the NoSQL endpoint, such as http://localhost:8081.");
    }

    private AccountKey key(DataFolder folder) {
        String text = emulator
                ? Keys.WELL_KNOWN
                : key != null ? key : folder.read(folder.key()).orElse(null);
        if (text == null) {
            throw CoreException.invalid("There is no key in " + folder.root()
                    + ". Give the server's key with --key or PENTACOSM_KEY, or its folder with --data.");
        }
        try {
            return new AccountKey(text, Access.READ_WRITE);
        } catch (IllegalArgumentException e) {
            throw CoreException.invalid("The key is not base64. Copy it from what 'pentacosm serve' printed.");
        }
    }

    private static SSLContext context(@Nullable Path trusted) {
        try {
            if (trusted == null) {
                return SSLContext.getDefault();
            }
            KeyStore store = KeyStore.getInstance(KeyStore.getDefaultType());
            store.load(null, null);
            try (InputStream pem = Files.newInputStream(trusted)) {
                for (Certificate each : CertificateFactory.getInstance("X.509").generateCertificates(pem)) {
                    store.setCertificateEntry("trusted" + store.size(), each);
                }
            }
            var managers = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            managers.init(store);
            SSLContext context = SSLContext.getInstance("TLS");
            context.init(null, managers.getTrustManagers(), null);
            return context;
        } catch (IOException | GeneralSecurityException e) {
            throw CoreException.invalid("Cannot read a PEM certificate from " + trusted + ".");
        }
    }
}
