package io.pentacosm.gateway.server;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.netty.handler.ssl.SslContext;
import io.netty.handler.ssl.SslContextBuilder;
import io.netty.handler.ssl.SslProvider;
import io.pentacosm.core.peers.Roster;
import io.pentacosm.core.store.Store;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.time.Duration;
import java.time.Instant;
import javax.net.ssl.SSLException;

/**
 * The server's identity under TLS.
 *
 * @param pem the chain alone, for clients to trust
 */
record Certificate(String pem, SslContext context) {
    private static final Duration RENEWAL_MARGIN = Duration.ofDays(30);

    static Certificate given(Network.PemFiles files) {
        try {
            return of(Files.readString(files.chain()), Files.readString(files.key()));
        } catch (IOException | StartException e) {
            throw new StartException(
                    "Cannot use the certificate %s with the key %s. Give readable PEM files, the key in unencrypted PKCS #8."
                            .formatted(files.chain(), files.key()),
                    e);
        }
    }

    static Certificate temporary(String host) {
        SelfSigned made = SelfSigned.forHost(host);
        return of(made.certificatePem(), made.keyPem());
    }

    /** The folder's certificate, made anew if it is missing or about to expire. */
    static Certificate keptIn(DataFolder folder, String host) {
        String pem = folder.read(folder.certificate()).orElse(null);
        String key = folder.read(folder.certificateKey()).orElse(null);
        if (pem != null && key != null && staysValid(pem)) {
            return of(pem + "\n", key);
        }
        SelfSigned made = makeIn(folder, host);
        return of(made.certificatePem(), made.keyPem());
    }

    /** Writes a new certificate, which costs much less than readying one for TLS. */
    @CanIgnoreReturnValue
    static SelfSigned makeIn(DataFolder folder, String host) {
        SelfSigned made = SelfSigned.forHost(host);
        folder.write(folder.certificateKey(), made.keyPem());
        folder.write(folder.certificate(), made.certificatePem());
        return made;
    }

    /** The certificate of all servers that go by this name on a shared store, so that a client trusts them all. */
    static Certificate sharedThrough(Store store, String host) {
        for (int renewal = 0; ; renewal++) {
            String chainAndKey = new Roster(store).agreeOn("certificate " + renewal + " " + host, () -> {
                SelfSigned made = SelfSigned.forHost(host);
                return made.certificatePem() + made.keyPem();
            });
            if (staysValid(chainAndKey)) {
                return of(chainAndKey, chainAndKey);
            }
        }
    }

    private static boolean staysValid(String pem) {
        try {
            var certificate =
                    (X509Certificate) CertificateFactory.getInstance("X.509").generateCertificate(stream(pem));
            return certificate.getNotAfter().toInstant().isAfter(Instant.now().plus(RENEWAL_MARGIN));
        } catch (CertificateException unreadable) {
            return false;
        }
    }

    private static Certificate of(String pem, String keyPem) {
        try {
            SslContext context = SslContextBuilder.forServer(stream(pem), stream(keyPem))
                    .sslProvider(SslProvider.JDK)
                    .protocols("TLSv1.3", "TLSv1.2")
                    .build();
            // A user's chain file may hold the private key too, and the chain is served to anyone.
            return new Certificate(pem.replaceAll("(?s)-----BEGIN [A-Z ]*KEY-----.*?KEY-----\\s*", ""), context);
        } catch (SSLException | IllegalArgumentException e) {
            throw new StartException("The certificate or its key is damaged. Delete both to get new ones.", e);
        }
    }

    private static InputStream stream(String text) {
        return new ByteArrayInputStream(text.getBytes(UTF_8));
    }
}
