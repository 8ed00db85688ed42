package io.pentacosm.gateway.trust;

import static org.assertj.core.api.Assertions.assertThat;

import io.pentacosm.core.host.Access;
import io.pentacosm.core.host.AccountKey;
import io.pentacosm.gateway.admin.Operation;
import io.pentacosm.gateway.admin.Signature;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.trust.link.HttpLink;
import io.pentacosm.gateway.trust.link.NoSqlLink;
import io.pentacosm.gateway.trust.link.Reply;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonDocument;

/** Ways to read all of a container, each giving its items' values by id. */
final class Contents {
    private Contents() {}

    static Map<String, String> byQuery(NoSqlLink link, String sql) {
        Map<String, String> values = new HashMap<>();
        String continuation = null;
        do {
            Reply page = link.call(link.page(sql, continuation));
            addTo(values, page);
            continuation = page.headers().get("x-ms-continuation");
        } while (continuation != null);
        return values;
    }

    static Map<String, String> byChangeFeed(NoSqlLink link) {
        Map<String, String> values = new HashMap<>();
        for (BsonDocument range : ranges(link)) {
            String id = range.getString("id").getValue();
            for (Reply page = changes(link, id, "\"0\"");
                    page.code() != 304;
                    page = changes(link, id, page.headers().get("etag"))) {
                addTo(values, page);
            }
        }
        return values;
    }

    private static Reply changes(NoSqlLink link, String range, String after) {
        return link.call(link.signed(
                "GET",
                link.path() + "/docs",
                "",
                "A-IM: Incremental feed",
                "x-ms-max-item-count: 1000",
                "x-ms-documentdb-partitionkeyrangeid: " + range,
                "If-None-Match: " + after));
    }

    static List<BsonDocument> ranges(NoSqlLink link) {
        return link
                .call(link.signed("GET", link.path() + "/pkranges", ""))
                .json()
                .getArray("PartitionKeyRanges")
                .stream()
                .map(BsonDocument.class::cast)
                .toList();
    }

    /** Runs what {@code pentacosm check} runs. */
    static void assertChecksOut(Endpoints endpoints) {
        try (var link = new NoSqlLink(endpoints, "")) {
            BsonDocument report = link.call(admin(Operation.CHECK, endpoints.key(), Instant.now()))
                    .json();
            assertThat(report.getArray("problems")).isEmpty();
            assertThat(report.getNumber("items").longValue()).isPositive();
        }
    }

    /** The request for an operation under {@code /_admin/}, without arguments. */
    static byte[] admin(Operation operation, String key, Instant date) {
        String signature = Signature.header(new AccountKey(key, Access.READ_WRITE), operation.path(), date);
        return HttpLink.unsigned(
                "POST",
                operation.path(),
                "{}".getBytes(StandardCharsets.UTF_8),
                List.of("Authorization: " + signature));
    }

    private static void addTo(Map<String, String> values, Reply page) {
        page.json().getArray("Documents").stream().map(BsonDocument.class::cast).forEach(item -> {
            String id = item.getString("id").getValue();
            assertThat(values.put(id, item.getString("v").getValue()))
                    .as("an earlier %s", id)
                    .isNull();
        });
    }
}
