package io.pentacosm.core.store.rocks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pentacosm.core.store.Store;
import io.pentacosm.core.store.StoreContract;
import io.pentacosm.core.store.StoreOpenException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RocksInFolderTest extends StoreContract {
    @TempDir
    Path folder;

    @Override
    protected Store open() {
        return RocksStore.open(folder);
    }

    @Test
    void keepsItsDataAcrossARestart() {
        put("a", "1");
        store.close();
        store = open();

        assertThat(store.get(SHARD, bytes("a"))).isEqualTo(bytes("1"));
    }

    @Test
    void refusesASecondServerOnTheFolder() {
        assertThatThrownBy(this::open).isInstanceOf(StoreOpenException.class).hasMessageContaining("Another server");
    }
}
