package io.pentacosm.core.store.rocks;

import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.StoreContract;

class RocksInMemoryTest extends StoreContract {
    @Override
    protected Store open() {
        return RocksStore.inMemory();
    }
}
