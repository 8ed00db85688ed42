package io.pentacosm.core.host;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** The keys that open the account. The first is the primary key. */
public record AccountKeys(List<AccountKey> all) {
    /** The account's name, which is also the user name where a protocol asks for one. */
    public static final String ACCOUNT_NAME = "localhost";

    public AccountKeys {
        all = List.copyOf(all);
    }

    public static AccountKeys of(String primaryKey) {
        return new AccountKeys(List.of(new AccountKey(primaryKey, Access.READ_WRITE)));
    }

    public AccountKey primary() {
        return all.get(0);
    }

    /** What the password allows, or null if it is no key. */
    public @Nullable Access byPassword(String password) {
        for (AccountKey key : all) {
            if (key.isPassword(password)) {
                return key.access();
            }
        }
        return null;
    }

    /** What the key that made this base64 HMAC-SHA256 allows, or null if no key made it. */
    public @Nullable Access bySignature(String message, String signature) {
        for (AccountKey key : all) {
            if (key.signed(message, signature)) {
                return key.access();
            }
        }
        return null;
    }
}
