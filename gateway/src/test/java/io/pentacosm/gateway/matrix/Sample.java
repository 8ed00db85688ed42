package io.pentacosm.gateway.matrix;

import static io.pentacosm.gateway.matrix.Document.NOTE;
import static io.pentacosm.gateway.matrix.Document.TAG;

import io.pentacosm.gateway.matrix.ApiClient.Place;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;

/** A few native documents of one API, each with a tag of its own, and the kind of container that they go in. */
record Sample(Api home, String layout, List<Document> documents) {
    static Arbitrary<Sample> of(Api home) {
        ApiClient client = Clients.shared(home);
        return Arbitraries.of(client.layouts())
                .flatMap(layout -> client.documents(layout)
                        .list()
                        .uniqueElements(Document::address)
                        .ofMinSize(1)
                        .ofMaxSize(6)
                        .map(documents -> new Sample(home, layout, tagged(documents))));
    }

    /** Writes the documents to a new container, and hands over its home view. */
    void inNewContainer(BiConsumer<Place, View> test) {
        ApiClient client = Clients.shared(home);
        Place place = client.create(TestServer.uniqueName("law"), layout);
        try (View view = client.open(place)) {
            documents.forEach(view::insert);
            test.accept(place, view);
        }
    }

    /** The note goes first and the tag last, so that a view that moves the changed field shows. */
    private static List<Document> tagged(List<Document> documents) {
        return IntStream.range(0, documents.size())
                .mapToObj(index -> {
                    Map<String, Object> fields = new LinkedHashMap<>(Map.of(NOTE, "new"));
                    fields.putAll(documents.get(index).fields());
                    fields.put(NOTE, "new");
                    fields.put(TAG, "t" + index);
                    return new Document(documents.get(index).address(), fields);
                })
                .toList();
    }
}
