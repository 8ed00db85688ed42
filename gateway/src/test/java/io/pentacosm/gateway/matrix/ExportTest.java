package io.pentacosm.gateway.matrix;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.Account;
import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.gateway.admin.Admin;
import io.pentacosm.gateway.admin.Operations;
import io.pentacosm.gateway.admin.Target;
import io.pentacosm.gateway.matrix.ApiClient.Place;
import io.pentacosm.gateway.support.TestServer;
import io.pentacosm.gateway.transfer.Exporter;
import io.pentacosm.gateway.transfer.Format;
import io.pentacosm.gateway.transfer.ImportOptions;
import io.pentacosm.gateway.transfer.Importer;
import io.pentacosm.gateway.transfer.Progress;
import io.pentacosm.gateway.transfer.Source;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.bson.BsonDocument;

/** Export followed by import loses nothing that any of the five official clients can write. */
class ExportTest {
    private final Account account = TestServer.shared().account();
    private final Admin admin = new Operations(account, call -> new BsonDocument())
            .as(AccountKeys.of(TestServer.shared().key()).primary());

    @Provide
    Arbitrary<Sample> samples() {
        return Arbitraries.of(Clients.apis()).flatMap(Sample::of);
    }

    @Property(tries = 60, seed = "11")
    void everyFormatGivesBackEveryType(@ForAll("samples") Sample sample) {
        ApiClient client = Clients.shared(sample.home());
        sample.inNewContainer((from, original) -> {
            for (Format format : Format.values()) {
                Place to = client.create(TestServer.uniqueName("copy"), sample.layout());
                String file = exportAndImport(from, to, format);
                try (View copy = client.open(to)) {
                    assertThat(copy.scan()).as(file).containsExactlyInAnyOrderElementsOf(sample.documents());
                }
            }
        });
    }

    /** Returns the text of the file. */
    private String exportAndImport(Place from, Place to, Format format) {
        try {
            Path file = Files.createTempFile("export", "." + format);
            try (OutputStream out = Files.newOutputStream(file)) {
                new Exporter(admin, target(from), false, Progress.NONE).writeTo(out, format);
                var source = new Source(file.toString(), file, UTF_8);
                Importer.run(admin, target(to), source, ImportOptions.partitionedBy(List.of()), Progress.NONE);
                return Files.readString(file);
            } finally {
                Files.delete(file);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static Target target(Place place) {
        return new Target(place.database(), place.container());
    }
}
