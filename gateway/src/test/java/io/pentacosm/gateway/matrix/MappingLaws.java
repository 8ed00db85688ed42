package io.pentacosm.gateway.matrix;

import static io.pentacosm.gateway.matrix.Document.NOTE;
import static io.pentacosm.gateway.matrix.Document.TAG;
import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.gateway.matrix.ApiClient.Place;
import io.pentacosm.gateway.server.Api;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BiConsumer;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.EdgeCasesMode;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.PropertyDefaults;
import net.jqwik.api.Provide;
import net.jqwik.api.lifecycle.AddLifecycleHook;

/** The five laws of the mapping, for containers made through one API and used through each of the five. */
@AddLifecycleHook(Effort.class)
@PropertyDefaults(edgeCases = EdgeCasesMode.NONE)
abstract class MappingLaws {
    private final Api home;

    MappingLaws(Api home) {
        this.home = home;
    }

    @Provide
    Arbitrary<Sample> samples() {
        return Sample.of(home);
    }

    @Provide
    Arbitrary<String> keys() {
        return Awkward.keys();
    }

    /** A native document of each API, in the order of {@link Clients#apis}. */
    @Provide
    Arbitrary<List<Document>> foreignDocuments() {
        return Combinators.combine(Clients.apis().stream()
                        .map(Clients::shared)
                        .map(client -> Arbitraries.of(client.layouts()).flatMap(client::documents))
                        .toList())
                .as(List::copyOf);
    }

    @Property
    void nativeFidelity(@ForAll("samples") Sample sample) {
        sample.inNewContainer((place, view) -> {
            sample.documents().forEach(document -> assertReadsBack(view, document));
            assertThat(view.scan()).containsExactlyInAnyOrderElementsOf(sample.documents());
        });
    }

    @Property
    void noDamage(@ForAll("samples") Sample sample) {
        sample.inNewContainer((place, view) -> throughEachApi(place, (api, guest) -> {
            String note = "changed through " + api;
            guest.scan().forEach(seen -> guest.writeBack(seen.with(NOTE, note)));
            sample.documents().forEach(document -> assertReadsBack(view, document.with(NOTE, note)));
        }));
    }

    @Property
    void oneAddress(@ForAll("samples") Sample sample) {
        sample.inNewContainer((place, view) -> throughEachApi(place, (api, guest) -> {
            List<Document> seen = guest.scan();
            assertThat(tags(seen)).containsExactlyInAnyOrderElementsOf(tags(sample.documents()));
            assertThat(seen).extracting(Document::address).doesNotHaveDuplicates();
            for (Document each : seen) {
                assertThat(guest.read(each.address())).contains(each);
            }

            guest.delete(seen.get(0).address());
            assertThat(tags(view.scan())).containsExactlyInAnyOrderElementsOf(tags(seen.subList(1, seen.size())));
            view.insert(tagged(sample.documents(), seen.get(0).tag()));
        }));
    }

    /** The other half of the bijection: an address that a guest makes up is refused, or is the item's for good. */
    @Property
    void oneAddressForAGuestsItem(@ForAll("samples") Sample sample, @ForAll("keys") String key) {
        sample.inNewContainer((place, view) -> throughEachApi(place, (api, guest) -> {
            Document document = guest.plain(key);
            if (guest.scan().stream().noneMatch(seen -> seen.address().equals(document.address()))) {
                assertKeptOrRefused(api, guest, view, document);
            }
        }));
    }

    @Property
    void queriesSeeTheView(@ForAll("samples") Sample sample) {
        sample.inNewContainer((place, view) -> throughEachApi(place, (api, guest) -> {
            ApiClient client = Clients.shared(api);
            List<Document> seen = guest.scan();
            seen.get(0).fields().forEach((field, value) -> {
                if (value != null) {
                    List<Document> expected = seen.stream()
                            .filter(each -> each.fields().get(field) != null)
                            .filter(each -> client.matches(each.fields().get(field), value))
                            .toList();
                    guest.filter(field, value)
                            .ifPresent(found -> assertThat(tags(found))
                                    .as("%s = %s among %s", field, value, seen)
                                    .containsExactlyInAnyOrderElementsOf(tags(expected)));
                }
            });
        }));
    }

    @Property
    void refuseNeverBend(@ForAll("samples") Sample sample, @ForAll("foreignDocuments") List<Document> foreign) {
        sample.inNewContainer((place, view) -> throughEachApi(place, (api, guest) -> {
            Document plain = guest.plain("guest");
            if (assertKeptOrRefused(api, guest, view, plain).isPresent()) {
                return;
            }
            foreign.get(Clients.apis().indexOf(api)).fields().forEach((field, value) -> {
                if (!plain.fields().containsKey(field) && !field.equals(TAG)) {
                    assertKeptOrRefused(api, guest, view, plain.with(field, value))
                            .ifPresent(refusal -> assertThat(refusal.getMessage())
                                    .as("the refusal of %s = %s", field, value)
                                    .containsAnyOf(spellings(field)));
                }
            });
        }));
    }

    /** Either the guest reads back what it wrote, or it is refused. Leaves the container as it was. */
    private static Optional<Refusal> assertKeptOrRefused(Api api, View guest, View view, Document untagged) {
        Document document = untagged.with(TAG, "guest");
        List<Document> before = view.scan();
        try {
            guest.insert(document);
        } catch (Refusal refusal) {
            assertThat(view.scan()).as("after a refusal of %s", document).containsExactlyInAnyOrderElementsOf(before);
            return Optional.of(refusal);
        }
        Document shown = tagged(guest.scan(), "guest");
        assertThat(shown.address()).as("the address of %s", document).isEqualTo(document.address());
        for (Map.Entry<String, Object> field : document.fields().entrySet()) {
            Object value = shown.fields().get(field.getKey());
            assertThat(isSame(api, value, field.getValue()))
                    .as("%s was written as %s and reads as %s", field.getKey(), field.getValue(), value)
                    .isTrue();
        }
        view.delete(tagged(view.scan(), "guest").address());
        assertThat(view.scan()).containsExactlyInAnyOrderElementsOf(before);
        return Optional.empty();
    }

    /** A typed column may widen a number, and keeps no null. The API's own equality must still hold. */
    private static boolean isSame(Api api, Object shown, Object written) {
        return Objects.equals(shown, written)
                || (shown != null && written != null && Clients.shared(api).matches(shown, written));
    }

    /** A message may name the field without the escape that the view adds, and inside a JSON string. */
    private static String[] spellings(String field) {
        String bare = field.replaceFirst("^~+(?=.)", "");
        return new String[] {bare, bare.replace("\"", "\\\""), bare.replace("\"", "\"\"")};
    }

    private void assertReadsBack(View view, Document expected) {
        Optional<Document> read = view.read(expected.address());
        assertThat(read).contains(expected);
        if (Clients.shared(home).keepsFieldOrder()) {
            assertThat(read.orElseThrow().fields()).containsExactlyEntriesOf(expected.fields());
        }
    }

    private void throughEachApi(Place place, BiConsumer<Api, View> check) {
        for (Api api : Clients.apis()) {
            try (View guest = Clients.shared(api).open(place)) {
                check.accept(api, guest);
            } catch (AssertionError | RuntimeException e) {
                throw new AssertionError("Made through %s, used through %s: %s".formatted(home, api, e), e);
            }
        }
    }

    private static List<Object> tags(List<Document> documents) {
        return documents.stream().map(Document::tag).toList();
    }

    private static Document tagged(List<Document> documents, Object tag) {
        List<Document> found =
                documents.stream().filter(each -> tag.equals(each.tag())).toList();
        assertThat(found).as("tagged %s among %s", tag, documents).hasSize(1);
        return found.get(0);
    }
}
