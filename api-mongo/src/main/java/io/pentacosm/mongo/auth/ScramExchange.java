package io.pentacosm.mongo.auth;

import static io.pentacosm.mongo.error.ErrorCode.AUTHENTICATION_FAILED;
import static java.nio.charset.StandardCharsets.UTF_8;

import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.mongo.error.MongoError;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The server's side of one login: a challenge for the client's first message, then a verdict on its proof. */
public final class ScramExchange {
    private static final Pattern CLIENT_FIRST = Pattern.compile("([ny],(?:a=[^,]*)?,)(n=([^,]*),r=([^,]+)(?:,.*)?)");
    private static final Pattern CLIENT_FINAL = Pattern.compile("(c=([^,]*),r=([^,]*)),p=([A-Za-z0-9+/=]+)");

    /** What the key allows, and the message that proves the server to the client. */
    public record Success(Access access, String serverFinal) {}

    private final Credentials credentials;
    private final Mechanism mechanism;
    private final String header;
    private final String clientFirstBare;
    private final String user;
    private final String nonce;

    public ScramExchange(Credentials credentials, Mechanism mechanism, String clientFirst) {
        Matcher parts = match(CLIENT_FIRST, clientFirst);
        this.credentials = credentials;
        this.mechanism = mechanism;
        this.header = parts.group(1);
        this.clientFirstBare = parts.group(2);
        this.user = parts.group(3);
        this.nonce = parts.group(4) + credentials.newNonce();
    }

    public String challenge() {
        return "r=" + nonce + ",s=" + credentials.salt() + ",i=" + Mechanism.ITERATIONS;
    }

    public Success finish(String clientFinal) {
        Matcher parts = match(CLIENT_FINAL, clientFinal);
        Base64.Encoder base64 = Base64.getEncoder();
        if (!user.equals(AccountKeys.ACCOUNT_NAME)
                || !parts.group(3).equals(nonce)
                || !parts.group(2).equals(base64.encodeToString(header.getBytes(UTF_8)))) {
            throw failure();
        }
        String transcript = clientFirstBare + "," + challenge() + "," + parts.group(1);
        byte[] proof = decode(parts.group(4));
        for (Credentials.Secret secret : credentials.secrets(mechanism)) {
            if (proves(proof, secret, transcript)) {
                return new Success(
                        secret.access(), "v=" + base64.encodeToString(mechanism.hmac(secret.serverKey(), transcript)));
            }
        }
        throw failure();
    }

    private boolean proves(byte[] proof, Credentials.Secret secret, String transcript) {
        byte[] clientKey = mechanism.hmac(secret.storedKey(), transcript);
        if (proof.length != clientKey.length) {
            return false;
        }
        for (int i = 0; i < clientKey.length; i++) {
            clientKey[i] ^= proof[i];
        }
        return MessageDigest.isEqual(mechanism.hash(clientKey), secret.storedKey());
    }

    private static byte[] decode(String base64) {
        try {
            return Base64.getDecoder().decode(base64);
        } catch (IllegalArgumentException malformed) {
            throw failure();
        }
    }

    private static Matcher match(Pattern pattern, String message) {
        Matcher parts = pattern.matcher(message);
        if (!parts.matches()) {
            throw failure();
        }
        return parts;
    }

    private static MongoError failure() {
        return AUTHENTICATION_FAILED.error("Authentication failed.");
    }
}
