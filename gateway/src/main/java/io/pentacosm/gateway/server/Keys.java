package io.pentacosm.gateway.server;

import com.google.errorprone.annotations.CanIgnoreReturnValue;
import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKey;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.core.peers.Roster;
import io.pentacosm.core.store.Store;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The keys that a user chose.
 *
 * @param primary null for the data folder's key, which is made at first start
 * @param secondary a second key with full access, so that clients can move to a new key one by one
 */
public record Keys(
        @Nullable String primary,
        @Nullable String secondary,
        @Nullable String readOnly) {
    /** The official emulator's key, which Microsoft publishes. */
    public static final String WELL_KNOWN =
            "C2y6yDjf5/R+ob0N8A7Cgv30VRDJIWEHLM+4QDU5DE2nQ9nDuVTqobD4b8mGGyPMbIZnqyMsEcaGQy67XIw/Jw==";

    private static final int KEY_BYTES = 64;

    /** A new key of the size that Azure gives. */
    public static String random() {
        byte[] bytes = new byte[KEY_BYTES];
        new SecureRandom().nextBytes(bytes);
        return Base64.getEncoder().encodeToString(bytes);
    }

    /** Unless the user chose a primary key, it is the one that the first server put in the shared store. */
    Keys sharedThrough(Store store) {
        return primary != null ? this : new Keys(share(store, random()), secondary, readOnly);
    }

    /** Makes this the key of a shared store that has none yet. Returns the store's key. */
    @CanIgnoreReturnValue
    public static String share(Store store, String key) {
        return new Roster(store).agreeOn("key", () -> key);
    }

    AccountKeys resolve(@Nullable DataFolder folder) {
        List<AccountKey> keys = new ArrayList<>();
        if (primary != null) {
            keys.add(parse(primary, Access.READ_WRITE, "--key"));
        } else if (folder != null) {
            keys.add(parse(keptIn(folder), Access.READ_WRITE, folder.key().toString()));
        } else {
            keys.add(new AccountKey(random(), Access.READ_WRITE));
        }
        if (secondary != null) {
            keys.add(parse(secondary, Access.READ_WRITE, "--secondary-key"));
        }
        if (readOnly != null) {
            if (new AccountKeys(keys).byPassword(readOnly) != null) {
                throw new StartException("The read-only key equals a key that may write. Give it a value of its own.");
            }
            keys.add(parse(readOnly, Access.READ_ONLY, "--read-only-key"));
        }
        return new AccountKeys(keys);
    }

    private static String keptIn(DataFolder folder) {
        return folder.read(folder.key()).orElseGet(() -> {
            String key = random();
            folder.write(folder.key(), key);
            return key;
        });
    }

    private static AccountKey parse(String text, Access access, String source) {
        try {
            return new AccountKey(text, access);
        } catch (IllegalArgumentException e) {
            throw new StartException(
                    "The key in " + source + " is not base64. Make one with: openssl rand -base64 48", e);
        }
    }

    @Override
    public String toString() {
        return "Keys[hidden]";
    }
}
