package io.pentacosm.gateway.trust.link;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import com.google.common.base.Splitter;
import com.google.common.collect.Streams;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.net.URLEncoder;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** The NoSQL API's REST protocol. */
public final class NoSqlLink extends HttpLink {
    public static final String BATCH = "x-ms-cosmos-is-batch-request: true";
    public static final String UPSERT = "x-ms-documentdb-is-upsert: true";
    private static final String CONTAINERS = "/dbs/" + DATABASE + "/colls";

    public NoSqlLink(Endpoints endpoints, String container) {
        super(Api.NOSQL, endpoints, container);
    }

    /** Makes the container that links work on, with the item {@code first}, which gives CQL the column {@code v}. */
    public static void createContainer(Endpoints endpoints, String name) {
        try (var link = new NoSqlLink(endpoints, name)) {
            link.call(link.signed("POST", "/dbs", "{\"id\":\"" + DATABASE + "\"}"));
            String definition = """
                    {"id": "%s", "partitionKey": {"paths": ["/pk"], "kind": "Hash", "version": 2}, "defaultTtl": -1}""";
            link.call(link.signed("POST", CONTAINERS, definition.formatted(name)))
                    .done();
            link.insert(Map.of("first", "0"));
        }
    }

    public static String partitionHeader(String id) {
        return "x-ms-documentdb-partitionkey: [\"" + partitionOf(id) + "\"]";
    }

    public String path() {
        return CONTAINERS + "/" + container;
    }

    @Override
    public byte[] signed(String method, String target, byte[] body, String... headers) {
        List<String> segments = Splitter.on('/')
                .splitToList(target.substring(1).replace("/operations/partitionkeydelete", "/partitionkey"));
        List<String> named = segments.subList(0, segments.size() / 2 * 2);
        String type = segments.get((segments.size() - 1) / 2 * 2);
        String link = type.equals("offers") && !named.isEmpty() ? lower(named.get(1)) : String.join("/", named);
        String date = date();
        String signature = sign(String.join("\n", lower(method), type, link, lower(date), "", ""));
        List<String> all = new ArrayList<>(List.of(headers));
        all.add("x-ms-date: " + date);
        all.add("x-ms-version: 2020-07-15");
        all.add("Authorization: " + URLEncoder.encode("type=master&ver=1.0&sig=" + signature, UTF_8));
        return unsigned(method, target, body, all);
    }

    @Override
    public byte[] query(String text) {
        return page(text, null);
    }

    /** The request for a page of a query's rows, after the continuation if there is one. */
    public byte[] page(String sql, String continuation) {
        List<String> headers = new ArrayList<>(List.of(
                "Content-Type: application/query+json",
                "x-ms-documentdb-query-enablecrosspartition: true",
                "x-ms-max-item-count: 1000"));
        if (continuation != null) {
            headers.add("x-ms-continuation: " + continuation);
        }
        String body = new BsonDocument("query", new BsonString(sql)).toJson();
        return signed("POST", path() + "/docs", body, headers.toArray(String[]::new));
    }

    @Override
    public byte[] reading(String id) {
        return signed("GET", path() + "/docs/" + id, "", partitionHeader(id));
    }

    @Override
    public byte[] writing(String id, String value) {
        return signed("POST", path() + "/docs", item(id, value), partitionHeader(id), UPSERT);
    }

    @Override
    public byte[] deleting(String id) {
        return signed("DELETE", path() + "/docs/" + id, "", partitionHeader(id));
    }

    @Override
    public void insert(Map<String, String> values) {
        String first = values.keySet().iterator().next();
        if (values.size() == 1) {
            call(signed("POST", path() + "/docs", item(first, values.get(first)), partitionHeader(first)))
                    .done();
            return;
        }
        Stream<String> creates = values.keySet().stream()
                .map(id -> "{\"operationType\":\"Create\",\"resourceBody\":" + item(id, values.get(id)) + "}");
        if (!batch(first, creates)) {
            throw new IllegalStateException("A batch of new items was refused");
        }
    }

    @Override
    boolean replace(List<Swap> swaps, List<String> etags) {
        String id = swaps.get(0).id();
        if (swaps.size() == 1) {
            Reply reply = call(signed(
                    "PUT",
                    path() + "/docs/" + id,
                    item(id, swaps.get(0).value()),
                    partitionHeader(id),
                    "If-Match: " + etags.get(0)));
            return reply.code() != 412 && reply.done().isDone();
        }
        return batch(
                id,
                Streams.zip(
                        swaps.stream(),
                        etags.stream(),
                        (swap, etag) -> new BsonDocument("operationType", new BsonString("Replace"))
                                .append("id", new BsonString(swap.id()))
                                .append("ifMatch", new BsonString(etag))
                                .append("resourceBody", BsonDocument.parse(item(swap.id(), swap.value())))
                                .toJson()));
    }

    private boolean batch(String anyId, Stream<String> operations) {
        String body = operations.collect(joining(",", "[", "]"));
        Reply reply = call(signed(
                "POST", path() + "/docs", body, partitionHeader(anyId), BATCH, "x-ms-cosmos-batch-atomic: true"));
        return reply.code() != 412 && reply.done().code() == 200;
    }

    private static String item(String id, String value) {
        return "{\"id\":\"" + id + "\",\"pk\":\"" + partitionOf(id) + "\",\"v\":\"" + value + "\"}";
    }

    private static String lower(String text) {
        return text.toLowerCase(Locale.ROOT);
    }
}
