package io.pentacosm.gateway.junit;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.pentacosm.gateway.Pentacosm;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.RepeatedTest;
import org.junit.jupiter.api.RepetitionInfo;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.extension.RegisterExtension;

class PentacosmExtensionTest {
    private static final List<Pentacosm> USED = new ArrayList<>();

    @AfterAll
    static void everyServerIsClosed() {
        assertThat(USED)
                .allSatisfy(server -> assertThatThrownBy(() -> server.account().ensureDatabase("late"))
                        .isInstanceOf(RuntimeException.class));
    }

    @Nested
    @ExtendWith(PentacosmExtension.class)
    class OnAClass {
        @RepeatedTest(2)
        void testsShareOneServer(Pentacosm server, RepetitionInfo repetition) {
            USED.add(server);
            server.account().ensureDatabase("d" + repetition.getCurrentRepetition());
            assertThat(server.account().databases()).hasSize(repetition.getCurrentRepetition());
        }
    }

    @Nested
    class OnAnInstanceField {
        @RegisterExtension
        final PentacosmExtension extension =
                new PentacosmExtension(Pentacosm.inMemory().key("AAAA"));

        @RepeatedTest(2)
        void eachTestHasItsOwn(RepetitionInfo repetition) {
            Pentacosm server = extension.server();
            USED.add(server);
            server.account().ensureDatabase("d" + repetition.getCurrentRepetition());
            assertThat(server.account().databases()).hasSize(1);
            assertThat(server.key()).isEqualTo("AAAA");
        }
    }
}
