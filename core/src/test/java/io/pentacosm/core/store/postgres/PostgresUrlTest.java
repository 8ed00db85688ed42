package io.pentacosm.core.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.base.Throwables;
import io.pentacosm.core.store.StoreOpenException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.postgresql.ds.PGSimpleDataSource;

class PostgresUrlTest {
    @Test
    void readsHostsCredentialsAndOptions() {
        PostgresUrl url =
                PostgresUrl.parse("postgresql://ann:s%40cret+@a,[::1]:5433/my%20db?sslmode=require&connections=12");
        PGSimpleDataSource source = url.dataSource();

        assertThat(source.getServerNames()).containsExactly("a", "[::1]");
        assertThat(source.getPortNumbers()).containsExactly(5432, 5433);
        assertThat(source.getDatabaseName()).isEqualTo("my db");
        assertThat(source.getUser()).isEqualTo("ann");
        assertThat(source.getPassword()).isEqualTo("s@cret+");
        assertThat(source.getSslMode()).isEqualTo("require");
        assertThat(url.connections()).isEqualTo(12);
        assertThat(url).hasToString("postgresql://a,[::1]:5433/my db");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "mysql://ann:secret@host/db",
                "postgresql://ann:secret@host",
                "postgresql://ann:secret%zz@host/db",
                "postgresql://ann:se@secret@host/db",
                "postgresql://ann:12/secret@host/db",
                "postgresql://ann:secret/db",
                "postgresql://host/db?password=a&secret=b",
                "postgresql://host/db?password=secret&connections=2"
            })
    void refusesABadUrlWithoutRepeatingThePassword(String url) {
        assertThatThrownBy(() -> PostgresUrl.parse(url))
                .isInstanceOf(StoreOpenException.class)
                .satisfies(failure ->
                        assertThat(Throwables.getStackTraceAsString(failure)).doesNotContain("secret"));
    }
}
