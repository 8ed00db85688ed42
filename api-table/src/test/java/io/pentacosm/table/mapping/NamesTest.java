package io.pentacosm.table.mapping;

import static org.assertj.core.api.Assertions.assertThat;

import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;

class NamesTest {
    @Property(seed = "8")
    void everyFieldHasOneNameThatTheProtocolDoesNotReserve(@ForAll("names") String name) {
        String shown = PropertyNames.shown(name);
        String stored = PropertyNames.stored(name);

        assertThat(shown)
                .isNotIn("RowKey", "Timestamp")
                .doesNotStartWith("odata.")
                .doesNotContain("@odata.type");
        assertThat(PropertyNames.stored(shown)).isEqualTo(name);
        assertThat(stored == null ? name : PropertyNames.shown(stored)).isEqualTo(name);
    }

    @Property(seed = "8")
    void everyContainerHasOneNameThatAPathCanHold(@ForAll("names") String name) {
        String shown = TableNames.shown(name);
        String stored = TableNames.stored(name);

        assertThat(shown).isNotEqualTo("Tables").doesNotContain("(", "/");
        assertThat(TableNames.stored(shown)).isEqualTo(name);
        assertThat(stored == null ? name : TableNames.shown(stored)).isEqualTo(name);
    }

    @Provide
    Arbitrary<String> names() {
        return Arbitraries.of("~", "@", "odata.type", "RowKey", "Timestamp", "Tables", "(", "/", "x28", "a")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }
}
