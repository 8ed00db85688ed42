package io.pentacosm.mongo.auth;

import static io.pentacosm.mongo.error.ErrorCode.MECHANISM_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.Hashing;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.stream.Stream;
import javax.crypto.SecretKeyFactory;
import javax.crypto.spec.PBEKeySpec;

/** The two SCRAM variants that MongoDB drivers speak. */
public enum Mechanism {
    SHA_256("SCRAM-SHA-256", "SHA-256", "HmacSHA256"),
    SHA_1("SCRAM-SHA-1", "SHA-1", "HmacSHA1");

    /** The least that drivers accept. Stretching adds nothing to a password that is already a long random key. */
    static final int ITERATIONS = 4096;

    private final String saslName;
    private final String digest;
    private final String mac;

    Mechanism(String saslName, String digest, String mac) {
        this.saslName = saslName;
        this.digest = digest;
        this.mac = mac;
    }

    public static Mechanism named(String saslName) {
        return Stream.of(values())
                .filter(mechanism -> mechanism.saslName.equals(saslName))
                .findFirst()
                .orElseThrow(() -> MECHANISM_UNAVAILABLE.error(
                        "Received authentication for mechanism " + saslName + " which is not enabled"));
    }

    public String saslName() {
        return saslName;
    }

    /** RFC 5802's SaltedPassword. Keys are base64, which SASLprep leaves as it is. */
    byte[] saltedPassword(String user, String password, byte[] salt) {
        String prepared = this == SHA_256
                ? password
                : HexFormat.of().formatHex(hash("MD5", (user + ":mongo:" + password).getBytes(UTF_8)));
        try {
            return SecretKeyFactory.getInstance("PBKDF2With" + mac)
                    .generateSecret(
                            new PBEKeySpec(prepared.toCharArray(), salt, ITERATIONS, hash(salt).length * Byte.SIZE))
                    .getEncoded();
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException(missing);
        }
    }

    byte[] hmac(byte[] key, String message) {
        return (this == SHA_256 ? Hashing.hmacSha256(key) : Hashing.hmacSha1(key))
                .hashString(message, UTF_8)
                .asBytes();
    }

    byte[] hash(byte[] bytes) {
        return hash(digest, bytes);
    }

    private static byte[] hash(String algorithm, byte[] bytes) {
        try {
            return MessageDigest.getInstance(algorithm).digest(bytes);
        } catch (GeneralSecurityException missing) {
            throw new IllegalStateException(missing);
        }
    }
}
