package io.pentacosm.table.wire;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.pentacosm.table.edm.EntityKey;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class DecodersTest {
    private static final String PATH = "/shop/orders(PartitionKey='a''b',RowKey='%C3%A9')";
    private static final String ENTITY =
            "{\"RowKey\":\"r\",\"a@odata.type\":\"Edm.DateTime\",\"a\":\"2020-01-01\",\"b\":1e3}";
    private static final String BATCH = """
            --b
            Content-Type: multipart/mixed; boundary=c

            --c
            Content-ID: 1

            PUT http://localhost/t(PartitionKey='p',RowKey='r') HTTP/1.1
            If-Match: *

            {}
            --c--
            --b--
            """;

    @Property(seed = "8")
    void thePathOfAnEntityNamesIt(@ForAll("keys") String partitionKey, @ForAll("keys") String rowKey) {
        EntityKey key = new EntityKey(partitionKey, rowKey);

        assertThat(ResourcePath.parse("/shop/" + ResourcePath.ofEntity("t", key)))
                .isEqualTo(new Resource.OneEntity("shop", "t", key));
    }

    @Property(seed = "8", tries = 2000)
    void damagedInputIsReadOrRefused(
            @ForAll @IntRange(max = 200) int at, @ForAll @IntRange(max = 9) int cut, @ForAll("keys") String patch) {
        List<Runnable> decoders = List.of(
                () -> ResourcePath.parse(damage(PATH, at, cut, patch)),
                () -> EntityPayload.read(damage(ENTITY, at, cut, patch).getBytes(UTF_8)),
                () -> Multipart.read(
                        "multipart/mixed; boundary=b",
                        damage(BATCH, at, cut, patch).getBytes(UTF_8)));

        for (Runnable decoder : decoders) {
            Throwable failure = catchThrowable(decoder::run);
            assertThat(failure == null || failure instanceof TableException)
                    .as("%s", failure)
                    .isTrue();
        }
    }

    private static String damage(String text, int at, int cut, String patch) {
        int start = at % text.length();
        return text.substring(0, start) + patch + text.substring(Math.min(text.length(), start + cut));
    }

    @Provide
    Arbitrary<String> keys() {
        return Arbitraries.of(
                        "'", "\"", ",", "(", ")", "=", "%", "%2", "+", " ", "/", "\\", ":", "\n", "\0", "é", "😀",
                        "RowKey", "{", "-")
                .list()
                .ofMaxSize(4)
                .map(parts -> String.join("", parts));
    }
}
