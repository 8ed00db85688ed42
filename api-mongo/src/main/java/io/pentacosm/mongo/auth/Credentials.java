package io.pentacosm.mongo.auth;

import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKey;
import io.pentacosm.core.host.AccountKeys;
import java.security.SecureRandom;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The SCRAM secrets of the account's keys, derived at the first login. All share a salt, since a client does not say which key it holds. */
public final class Credentials {
    record Secret(byte[] storedKey, byte[] serverKey, Access access) {}

    private final AccountKeys keys;
    private final SecureRandom random = new SecureRandom();
    private final byte[] salt = randomBytes();
    private final Map<Mechanism, List<Secret>> secrets = new ConcurrentHashMap<>();

    public Credentials(AccountKeys keys) {
        this.keys = keys;
    }

    String salt() {
        return Base64.getEncoder().encodeToString(salt);
    }

    String newNonce() {
        return Base64.getEncoder().encodeToString(randomBytes());
    }

    List<Secret> secrets(Mechanism mechanism) {
        return secrets.computeIfAbsent(
                mechanism,
                unused -> keys.all().stream().map(key -> derive(mechanism, key)).toList());
    }

    private Secret derive(Mechanism mechanism, AccountKey key) {
        byte[] salted = mechanism.saltedPassword(AccountKeys.ACCOUNT_NAME, key.text(), salt);
        return new Secret(
                mechanism.hash(mechanism.hmac(salted, "Client Key")),
                mechanism.hmac(salted, "Server Key"),
                key.access());
    }

    private byte[] randomBytes() {
        byte[] bytes = new byte[24];
        random.nextBytes(bytes);
        return bytes;
    }
}
