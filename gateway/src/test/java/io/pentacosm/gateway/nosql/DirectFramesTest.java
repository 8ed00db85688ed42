package io.pentacosm.gateway.nosql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosDatabase;
import com.google.common.primitives.Bytes;
import io.pentacosm.gateway.support.TestServer;
import java.util.Collections;
import java.util.HexFormat;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DirectFramesTest {
    private static final byte[] ITEM = "{\"id\": \"a\", \"pk\": \"p\"}".getBytes(UTF_8);

    private Rntbd connection;
    private String link;

    @BeforeEach
    void connect() throws Exception {
        CosmosDatabase database = Sdk.GATEWAY.newDatabase();
        database.createContainer("items", "/pk");
        link = "dbs/" + database.getId() + "/colls/items";
        connection = Rntbd.open(TestServer.shared());
    }

    @AfterEach
    void disconnect() throws Exception {
        connection.close();
    }

    @Test
    void everyRequestIsAuthenticatedByItself() throws Exception {
        assertThat(connection.send(read()).status()).isEqualTo(404);
        for (String key : new String[] {TestServer.WRONG_KEY, TestServer.READ_ONLY_KEY}) {
            connection.signWith(key);
            assertThat(connection.send(create()).status()).isEqualTo(401);
        }
        assertThat(connection.send(read()).status()).isEqualTo(404);
    }

    @Test
    void aRefusedRequestLeavesTheConnectionInStep() throws Exception {
        assertThat(connection
                        .send(connection.itemFrame(Rntbd.CREATE, link, null, new byte[3 << 20]))
                        .status())
                .isEqualTo(413);
        assertThat(connection
                        .send(connection.itemFrame(0x7777, link, null, ITEM))
                        .status())
                .isEqualTo(400);
        assertThat(connection
                        .send(connection.itemFrame(Rntbd.CREATE, link, null, new byte[0]))
                        .status())
                .isEqualTo(400);
        assertThat(connection.send(create()).status()).isEqualTo(201);
    }

    @Test
    void moreRequestsThanMayBeInFlightAreAllAnswered() throws Exception {
        connection.write(Bytes.concat(Collections.nCopies(100, create()).toArray(byte[][]::new)));
        int[] statuses = new int[100];
        for (int index = 0; index < statuses.length; index++) {
            statuses[index] = connection.read().status();
        }
        assertThat(statuses).containsOnlyOnce(201).containsOnly(201, 409);
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource({
        "a head too short, 04000000",
        "a head too long, ffffff7f",
        "a negative length, ffffffff",
        "a second handshake, 18000000 0000 0000 00000000000000000000000000000000",
        "a token of no type, 1c000000 0300 0300 00000000000000000000000000000000 0100 7f 00",
        "a token past the end, 1d000000 0300 0300 00000000000000000000000000000000 0100 08 ffff",
        "a body too long, 1c000000 0300 0100 00000000000000000000000000000000 0200 00 01 ffffff7f"
    })
    void aMalformedFrameClosesThatConnectionAlone(String fault, String bytes) throws Exception {
        try (Rntbd other = Rntbd.open(TestServer.shared())) {
            other.write(HexFormat.of().parseHex(bytes.replace(" ", "")));
            assertThat(other.isClosedByServer()).as(fault).isTrue();
        }
        assertThat(connection.send(create()).status()).isEqualTo(201);
    }

    private byte[] create() {
        return connection.itemFrame(Rntbd.CREATE, link, null, ITEM);
    }

    private byte[] read() {
        return connection.itemFrame(Rntbd.READ, link, "a", null);
    }
}
