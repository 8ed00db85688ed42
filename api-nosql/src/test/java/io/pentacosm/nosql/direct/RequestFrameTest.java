package io.pentacosm.nosql.direct;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.netty.handler.codec.CorruptedFrameException;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.RequestHead;
import java.util.Arrays;
import java.util.HexFormat;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class RequestFrameTest {
    /** A read feed of the items of the container with a given rid, at Eventual, with no limit on the page. */
    private static final byte[] FRAME = HexFormat.of()
            .parseHex(("0300 0400" + "00".repeat(16) + "0000 0b 0800 0000000180000002 1000 00 03 0400 02 ffffffff")
                    .replace(" ", ""));

    @Example
    void aFrameIsTheRestRequestThatItStandsFor() {
        RequestHead head = DirectHeads.of(RequestFrame.decode(FRAME));

        assertThat(head.operation()).isEqualTo(Operation.LIST);
        assertThat(head.path().link()).isEqualTo("dbs/AAAAAQ==/colls/AAAAAYAAAAI=");
        assertThat(head.path().signedLink()).isEqualTo("aaaaayaaaai=");
        assertThat(head.header(Header.CONSISTENCY_LEVEL)).isEqualTo("Eventual");
        assertThat(head.integer(Header.MAX_ITEM_COUNT)).isEqualTo(-1);
    }

    @Property(seed = "1", tries = 2000)
    void aDamagedFrameIsReadOrRefused(
            @ForAll @IntRange(max = 43) int at, @ForAll byte value, @ForAll @IntRange(max = 8) int cut) {
        byte[] damaged = FRAME.clone();
        damaged[at] = value;
        Throwable failure = catchThrowable(() -> {
            RequestHead head = DirectHeads.of(RequestFrame.decode(Arrays.copyOf(damaged, damaged.length - cut)));
            assertThat(head.path().signedLink()).isNotNull();
            Arrays.stream(Header.values()).forEach(head::header);
        });
        assertThat(failure == null || failure instanceof NoSqlException || failure instanceof CorruptedFrameException)
                .as("%s", failure)
                .isTrue();
    }
}
