package io.pentacosm.gateway.matrix;

import static io.pentacosm.gateway.matrix.Document.NOTE;
import static io.pentacosm.gateway.matrix.Document.TAG;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.matrix.ApiClient.Place;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Five by five: what one official client writes, each of the others reads, changes and deletes. */
class MatrixTest {
    static Stream<Arguments> pairs() {
        return Clients.apis().stream().flatMap(home -> Clients.apis().stream().map(guest -> Arguments.of(home, guest)));
    }

    @ParameterizedTest(name = "made through {0}, used through {1}")
    @MethodSource("pairs")
    void anItemTravelsBothWays(Api homeApi, Api guestApi) {
        ApiClient maker = Clients.shared(homeApi);
        Place place =
                maker.create(TestServer.uniqueName("matrix"), maker.layouts().get(0));
        try (View home = maker.open(place)) {
            home.insert(home.plain("first").with(TAG, "from home").with(NOTE, "new"));
            try (View guest = Clients.shared(guestApi).open(place)) {
                guest.insert(guest.plain("second").with(TAG, "from guest").with(NOTE, "new"));
                readChangeAndDelete("from home", home, guest);
                readChangeAndDelete("from guest", guest, home);
                assertThat(home.scan()).isEmpty();
            }
        }
    }

    private static void readChangeAndDelete(String tag, View writer, View other) {
        Document written = tagged(writer, tag);
        Document seen = other.read(tagged(other, tag).address()).orElseThrow();
        assertThat(seen.fields()).containsEntry(TAG, tag).containsEntry(NOTE, "new");

        other.writeBack(seen.with(NOTE, "changed"));
        assertThat(writer.read(written.address())).contains(written.with(NOTE, "changed"));

        other.delete(seen.address());
        assertThat(writer.read(written.address())).isEmpty();
    }

    private static Document tagged(View view, String tag) {
        var found = view.filter(TAG, tag).orElseThrow();
        assertThat(found).hasSize(1);
        return found.get(0);
    }
}
