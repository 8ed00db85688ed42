package io.pentacosm.core.host;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.hash.HashFunction;
import com.google.common.hash.Hashing;
import java.security.MessageDigest;
import java.util.Base64;

/** One account key: a password to some protocols, and decoded, a signing key to others. */
public final class AccountKey {
    private final String text;
    private final Access access;
    private final HashFunction hmac;

    /** Throws {@link IllegalArgumentException} unless the text is non-empty base64. */
    public AccountKey(String text, Access access) {
        this.text = text;
        this.access = access;
        this.hmac = Hashing.hmacSha256(Base64.getDecoder().decode(text));
    }

    public String text() {
        return text;
    }

    public Access access() {
        return access;
    }

    /** The base64 HMAC-SHA256 of the message. */
    public String sign(String message) {
        return Base64.getEncoder()
                .encodeToString(hmac.hashBytes(message.getBytes(UTF_8)).asBytes());
    }

    /** Compares in constant time. */
    public boolean signed(String message, String signature) {
        return same(signature, sign(message));
    }

    /** Compares in constant time. */
    public boolean isPassword(String password) {
        return same(password, text);
    }

    private static boolean same(String given, String secret) {
        return MessageDigest.isEqual(given.getBytes(UTF_8), secret.getBytes(UTF_8));
    }

    @Override
    public String toString() {
        return "AccountKey[" + access + "]";
    }
}
