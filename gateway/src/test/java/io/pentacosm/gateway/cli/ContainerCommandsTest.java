package io.pentacosm.gateway.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.mongodb.client.MongoClients;
import io.pentacosm.core.catalog.Throughput;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import org.bson.BsonDocument;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The commands create, export, copy, backup, restore and check. */
class ContainerCommandsTest {
    private static final String PEOPLE = """
            {"id":"ada","city":"London","born":{"$date":"1815-12-10T00:00:00.000Z"}}
            {"id":"sophie","city":"Paris"}
            """;

    private final Pentacosm server = TestServer.shared();
    private final String database = TestServer.uniqueName("commands");

    @TempDir
    private Path folder;

    @Test
    void createMakesWhatIsMissingAndRefusesWhatIsThere() {
        Run.against(server, "create", database + "/g", "--partition-key=/a,/b/c", "--throughput=4000", "--autoscale")
                .succeeds();
        var settings = server.account().container(database, "g").settings();
        assertThat(settings.keys().partition()).hasToString("[/a, /b/c]");
        assertThat(settings.throughput()).isEqualTo(Throughput.autoscale(4000));

        Run.against(server, "create", database + "/g").failsInOneLine("already exists");
        Run.against(server, "create", database + "/h", "--throughput=5").failsInOneLine("400");
        Run.against(server, "create", database + "/h", "--partition-key=/a/*").failsInOneLine("/a/*");
        Run.against(server, "create", database + "/h/i").failsInOneLine("cannot hold");
    }

    @Test
    void mongoexportsFileBecomesACollectionWithItsTypes() {
        String document = """
                {"_id":{"$oid":"507f1f77bcf86cd799439011"},"id":7,"n":{"$numberLong":"1"},"x":{"$numberDecimal":"1.50"}}
                """;
        load(server, database + "/c", document);
        try (var mongo = MongoClients.create(server.connectionString(Api.MONGO))) {
            assertThat(mongo.getDatabase(database)
                            .getCollection("c", BsonDocument.class)
                            .find())
                    .containsExactly(BsonDocument.parse(document));
        }
        assertThat(Run.against(server, "export", database + "/c").out()).isEqualTo(document);
        assertThat(Run.against(server, "export", database + "/c", "--plain").out())
                .isEqualTo("{\"_id\":\"507f1f77bcf86cd799439011\",\"id\":7,\"n\":1,\"x\":1.5}\n");
    }

    @Test
    void csvHoldsNoFormulaAndStatesOnlyTheTypesThatNeedIt() {
        load(
                server,
                database + "/c",
                "{\"id\":\"a\",\"note\":\"=1+1\",\"@x\":-1,\"zip\":\"98052\",\"n\":-2.5,\"s\":\"x\"}");
        assertThat(Run.against(server, "export", database + "/c", "--format=csv")
                        .out())
                .isEqualTo("id,note:text,'@x:json,zip:text,n,s\r\na,'=1+1,-1,98052,-2.5,x\r\n");
    }

    @Test
    void aLoneColumnWithPunctuationComesBackWhole() {
        String ids = "{\"id\":\"a;b\"}\n{\"id\":\"c;d\"}\n";
        load(server, database + "/c", ids);
        load(
                server,
                database + "/d",
                Run.against(server, "export", database + "/c", "--format=csv").out());
        assertThat(Run.against(server, "export", database + "/d").out().lines())
                .containsExactlyInAnyOrderElementsOf(ids.lines().toList());
    }

    @Test
    void aFailedExportLeavesTheEarlierFile() throws IOException {
        Path file = Files.writeString(folder.resolve("out.json"), "earlier");
        Run.against(server, "export", database + "/absent", file).failsInOneLine("does not exist");
        assertThat(file).hasContent("earlier");
        assertThat(folder.toFile().list()).containsExactly("out.json");
    }

    @Test
    void copyChangesTheKeyAndTheThroughputAndCanCatchUp() {
        load(server, database + "/from", PEOPLE);
        Object[] copy = {"copy", database + "/from", database + "/to", "--partition-key=/city", "--throughput=500"};
        assertThat(Run.against(server, copy).succeeds().err()).contains("100%", "Copied 2 items");
        var settings = server.account().container(database, "to").settings();
        assertThat(settings.keys().partition()).hasToString("[/city]");
        assertThat(settings.throughput()).isEqualTo(Throughput.manual(500));

        String later = "{\"id\":\"carl\",\"city\":\"Göttingen\"}\n";
        load(server, database + "/from", later);
        Run.against(server, copy).succeeds();
        assertThat(Run.against(server, "export", database + "/to").out().lines())
                .containsExactlyInAnyOrderElementsOf((PEOPLE + later).lines().toList());
        Run.against(server, "copy", database + "/to", database + "/from").failsInOneLine("empty");
    }

    @Test
    void aBackupOfARunningServerRestoresToANewFolderOnly() throws IOException {
        Path backup = folder.resolve("account.backup");
        Path data = folder.resolve("restored");
        String exported;
        try (var source = Pentacosm.inMemory().start()) {
            load(source, "demo/people", PEOPLE);
            exported = Run.against(source, "export", "demo/people").out();
            Run.against(source, "backup", backup).succeeds();
        }
        byte[] bytes = Files.readAllBytes(backup);
        Path cut = Files.write(folder.resolve("cut.backup"), Arrays.copyOf(bytes, bytes.length - 5));
        Run.of(Map.of(), "restore", cut, "--data", data).failsInOneLine("damaged");
        assertThat(data).doesNotExist();

        Run.of(Map.of(), "restore", backup, "--data", data).succeeds();
        Run.of(Map.of(), "restore", backup, "--data", data).failsInOneLine("already holds data");
        String sound = "Checked 2 items in 1 container: 0 problems.";
        assertThat(Run.of(Map.of(), "check", "--data", data).succeeds().out()).contains(sound);
        try (var restored = Pentacosm.inFolder(data).start()) {
            assertThat(Run.against(restored, "export", "demo/people").out()).isEqualTo(exported);
            assertThat(Run.of(Map.of(), "check", "--data", data).succeeds().out())
                    .contains(sound);
        }
    }

    @Test
    void overTlsTheCertificateMustBeTrusted() throws IOException {
        String url = server.endpoints().withTls().url(Api.NOSQL);
        Path certificate = Files.writeString(folder.resolve("server.pem"), server.certificatePem());
        Run.against(server, "create", database, "--url", url).failsInOneLine("--trust");
        Run.against(server, "create", database, "--url", url, "--trust", certificate)
                .succeeds();
        assertThat(server.account().findDatabase(database)).isNotNull();
    }

    private static void load(Pentacosm server, String target, String json) {
        Run.withInput(json, Run.environmentOf(server), "import", target, "-").succeeds();
    }
}
