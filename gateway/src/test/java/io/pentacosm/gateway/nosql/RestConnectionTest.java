package io.pentacosm.gateway.nosql;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;

import com.azure.cosmos.CosmosDatabase;
import com.azure.cosmos.models.CosmosContainerProperties;
import com.google.common.base.Splitter;
import io.pentacosm.core.catalog.ContainerSettings;
import io.pentacosm.core.catalog.KeyLayout;
import io.pentacosm.core.value.FieldPath;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.gateway.support.Wire;
import java.io.IOException;
import java.net.Socket;
import java.util.List;
import org.junit.jupiter.api.Test;

class RestConnectionTest {
    private final Rest rest = new Rest(TestServer.shared().endpoints());

    @Test
    void aClientIsSentBackToTheHostAndPortThatItCameBy() throws IOException {
        String date = Rest.now();
        String reply = Wire.get(
                connect(),
                "/",
                "Host: localhost:1234",
                "x-ms-date: " + date,
                "authorization: " + rest.authorization("GET", "", "", date));
        assertThat(reply).contains("\"databaseAccountEndpoint\":\"http://localhost:1234/\"");
    }

    @Test
    void aStrangerIsAnsweredBeforeItsBodyIsRead() throws IOException {
        try (Socket socket = connect()) {
            socket.getOutputStream()
                    .write("POST /dbs HTTP/1.1\r\nHost: localhost\r\nContent-Length: 999999\r\n\r\n"
                            .getBytes(US_ASCII));
            assertThat(new String(socket.getInputStream().readNBytes(12), US_ASCII))
                    .isEqualTo("HTTP/1.1 401");
        }
    }

    @Test
    void requestsSentAheadOfLargeRepliesAreAllAnswered() throws IOException {
        CosmosDatabase database = Sdk.GATEWAY.newDatabase();
        database.createContainer("items", "/id");
        database.getContainer("items").createItem(Sdk.json("{id: 'a'}").put("text", "x".repeat(1 << 20)));
        String link = "dbs/" + database.getId() + "/colls/items/docs/a";
        String date = Rest.now();
        String[] headers = {
            "Host: localhost",
            "x-ms-documentdb-partitionkey: [\"a\"]",
            "x-ms-date: " + date,
            "authorization: " + rest.authorization("GET", "docs", link, date)
        };

        Socket socket = connect();
        String request = "GET /" + link + " HTTP/1.1\r\n" + String.join("\r\n", headers) + "\r\n\r\n";
        socket.getOutputStream().write(request.repeat(15).getBytes(US_ASCII));
        assertThat(Splitter.on("HTTP/1.1 200").omitEmptyStrings().split(Wire.get(socket, "/" + link, headers)))
                .hasSize(16);
    }

    @Test
    void aContainerWhoseNameCannotBeInAPathIsEscaped() {
        CosmosDatabase database = Sdk.GATEWAY.newDatabase();
        ContainerSettings settings = ContainerSettings.of(KeyLayout.hashed(List.of(FieldPath.ID), 2));
        TestServer.shared().account().database(database.getId()).createContainer("logs/2026", settings);

        assertThat(database.readAllContainers())
                .extracting(CosmosContainerProperties::getId)
                .containsExactly("logs~x2F2026");
        database.getContainer("logs~x2F2026").createItem(Sdk.json("{id: 'a'}"));
        assertThat(Sdk.ids(database.getContainer("logs~x2F2026"))).containsExactly("a");
    }

    private static Socket connect() throws IOException {
        return Wire.plain(TestServer.shared().port(Api.NOSQL));
    }
}
