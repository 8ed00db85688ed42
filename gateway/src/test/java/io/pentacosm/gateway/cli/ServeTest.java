package io.pentacosm.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.common.collect.ObjectArrays;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.server.Keys;
import io.pentacosm.gateway.support.ServerProcess;
import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.gateway.support.Wire;
import java.io.IOException;
import java.net.ConnectException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.HashMap;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class ServeTest {
    @TempDir
    private Path folder;

    @Test
    void aFirstStartMakesAKeyAndACertificateThatTheNextStartKeeps() throws IOException {
        Path data = folder.resolve("data");
        Endpoints first;
        String certificate;
        try (var server = ServerProcess.start("--data", data.toString())) {
            first = server.endpoints();
            certificate = Files.readString(data.resolve("certificate.pem"));
            for (Api api : Api.values()) {
                assertThat(server.banner()).contains(first.connectionString(api));
                Wire.tls(first.port(api), certificate).close();
            }
            assertThat(Wire.get(Wire.plain(first.port(Api.NOSQL)), "/ready", "Host: localhost"))
                    .startsWith("HTTP/1.1 200");
            server.stop();
        }
        assertThatThrownBy(() -> Wire.plain(first.port(Api.MONGO))).isInstanceOf(ConnectException.class);
        assertThat(data.resolve("url")).as("removed by a clean shutdown").doesNotExist();
        for (String secret : new String[] {"key", "certificate-key.pem"}) {
            assertThat(Files.getPosixFilePermissions(data.resolve(secret)))
                    .isEqualTo(PosixFilePermissions.fromString("rw-------"));
        }
        try (var again = Pentacosm.inFolder(data).start()) {
            assertThat(again.key()).isEqualTo(first.key());
            assertThat(again.certificatePem()).isEqualTo(certificate);
        }
    }

    @Test
    void aCertificateOfTheUsersIsServedWithoutItsKey() throws IOException {
        Pentacosm.inFolder(folder).start().close();
        String certificate = Files.readString(folder.resolve("certificate.pem"));
        Path both = Files.writeString(
                folder.resolve("both.pem"), Files.readString(folder.resolve("certificate-key.pem")) + certificate);
        try (var server = Pentacosm.inMemory().certificate(both, both).start()) {
            assertThat(Wire.get(
                            Wire.tls(server.port(Api.NOSQL), certificate),
                            "/_explorer/emulator.pem",
                            "Host: localhost"))
                    .endsWith(certificate)
                    .doesNotContain("PRIVATE");
        }
    }

    @Test
    void aPortInUseIsNamedWithItsOption() {
        int taken = TestServer.shared().port(Api.TABLE);
        serve("--in-memory", "--mongo-port", taken).failsInOneLine("Port " + taken + " is in use", "--mongo-port");
    }

    @Test
    void aSecondServerOnTheSameFolderIsRefused() throws IOException {
        try (var first = Pentacosm.inFolder(folder).start()) {
            serve("--data", folder).failsInOneLine(folder.toString(), "--data");
            assertThat(Files.readString(folder.resolve("url"))).contains(":" + first.port(Api.NOSQL));
        }
    }

    @Test
    void anUnwritableFolderIsNamed() throws IOException {
        Path data = Files.createFile(folder.resolve("file")).resolve("data");
        serve("--data", data).failsInOneLine(data.toString(), "--data");
    }

    @Test
    void theWellKnownKeyIsRefusedOffLoopbackBeforeAnyPortOpens() {
        serve("--in-memory", "--host=0.0.0.0", "--emulator").failsInOneLine("public", "--insecure");
        serve("--in-memory", "--host=0.0.0.0", "--read-only-key", Keys.WELL_KNOWN)
                .failsInOneLine("public", "--insecure");
    }

    @Test
    void badOptionsGetOneLineThatShowsNoKey() {
        Run badKey = serve("--in-memory", "--key", "my secret!");
        badKey.failsInOneLine("--key", "base64");
        assertThat(badKey.err()).doesNotContain("secret");
        serve("--in-memory", "--key=AAAA", "--read-only-key=AAAA").failsInOneLine("read-only");
        serve("--in-memory", "--data=x").failsInOneLine("only one");
        serve("--in-memory", "--table-port=70000").failsInOneLine("70000");
        serve("--in-memory", "--table-port=9", "--gremlin-port=9").failsInOneLine("twice");
        serve("--in-memory", "--certificate=a", "--certificate-key=b").failsInOneLine("PEM");
        serve("--in-memry").failsInOneLine("--in-memry", "serve --help");
    }

    @Test
    void theEnvironmentFillsInOptionsAndTheCommandLineWins() {
        Map<String, String> environment = Map.of("PENTACOSM_DATA", "unused", "PENTACOSM_KEY", "not base64!");
        Run.of(environment, "serve", "--in-memory").failsInOneLine("base64");
        Run.of(environment, "serve", "--in-memory", "--key=AAAA", "--secondary-key=!")
                .failsInOneLine("--secondary-key");
        Run.of(Map.of("PENTACOSM_IN_MEMORY", "perhaps"), "serve").failsInOneLine("PENTACOSM_IN_MEMORY");
    }

    @Test
    void helpVersionAndCompletionNeedNoServer() {
        assertThat(Run.of(Map.of(), "serve", "--help").succeeds().out()).contains("--emulator", "10255");
        assertThat(Run.of(Map.of(), "--version").succeeds().out()).startsWith("pentacosm ");
        assertThat(Run.of(Map.of(), "completion").succeeds().out()).contains("complete -F", "--in-memory");
        assertThat(Run.of(Map.of()).err()).contains("Usage: pentacosm", "serve");
    }

    private static Run serve(Object... options) {
        Map<String, String> freePorts = new HashMap<>(Map.of("PENTACOSM_DIRECT_PORT", "0"));
        for (Api api : Api.values()) {
            freePorts.put("PENTACOSM_" + api + "_PORT", "0");
        }
        return Run.of(freePorts, ObjectArrays.concat("serve", options));
    }

    @ParameterizedTest
    @ValueSource(strings = {"postgresql://app:a@b/hunter2@127.0.0.1/db", "postgres://127.0.0.1/db?password=hunter2"})
    void aMisplacedStoreIsQuotedWithoutItsPassword(String url) {
        assertThat(Run.of(Map.of(), "serve", url).err())
                .contains("127.0.0.1/db")
                .doesNotContain("hunter2");
    }
}
