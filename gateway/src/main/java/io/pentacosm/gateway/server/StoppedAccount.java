package io.pentacosm.gateway.server;

import io.pentacosm.core.Account;
import io.pentacosm.core.catalog.AccountSettings;
import io.pentacosm.core.store.rocks.RocksStore;

/** Opens the account in a data folder without serving it. */
public final class StoppedAccount {
    private StoppedAccount() {}

    public static Account open(DataFolder folder) {
        return Account.open(RocksStore.open(folder.root()), AccountSettings.defaults(), Adapters.extensions());
    }
}
