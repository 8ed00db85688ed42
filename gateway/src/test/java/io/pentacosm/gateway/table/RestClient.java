package io.pentacosm.gateway.table;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.google.common.hash.Hashing;
import com.google.common.net.PercentEscaper;
import io.pentacosm.gateway.Pentacosm;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.support.TestServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpHeaders;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Speaks the protocol without an SDK, to any Table service. It signs with SharedKey, which the two SDKs do not use. */
record RestClient(String endpoint, String key) {
    static final ObjectMapper JSON = new ObjectMapper();

    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private static final PercentEscaper PATH = new PercentEscaper("-_.~/$(),='%+", false);
    private static final PercentEscaper QUERY = new PercentEscaper("-_.~$(),='%&!", false);
    private static final PercentEscaper VALUE = new PercentEscaper("-_.~", false);

    record Reply(int status, HttpHeaders headers, String body) {
        JsonNode json() {
            return parse(body);
        }

        String header(String name) {
            return headers.firstValue(name).orElse(null);
        }

        String code() {
            return json().path("odata.error").path("code").asText();
        }

        /** The query parameters that ask for the next page; empty after the last. */
        String next() {
            return Stream.of("NextPartitionKey", "NextRowKey", "NextTableName")
                    .filter(name -> header("x-ms-continuation-" + name) != null)
                    .map(name -> name + "=" + VALUE.escape(header("x-ms-continuation-" + name)))
                    .collect(Collectors.joining("&"));
        }
    }

    static RestClient shared() {
        return of(TestServer.shared());
    }

    static RestClient of(Pentacosm server) {
        return new RestClient(server.endpoints().url(Api.TABLE), server.key());
    }

    static JsonNode parse(String json) {
        try {
            return JSON.readTree(json);
        } catch (IOException e) {
            throw new UncheckedIOException(json, e);
        }
    }

    RestClient in(String database) {
        return new RestClient(endpoint + "/" + database, key);
    }

    /** Percent-encodes what a URL cannot hold, and leaves alone what is encoded already. */
    String url(String target) {
        int query = target.indexOf('?');
        return query < 0
                ? endpoint + PATH.escape(target)
                : endpoint + PATH.escape(target.substring(0, query)) + "?" + QUERY.escape(target.substring(query + 1));
    }

    String createTable() {
        String name = TestServer.uniqueName("table") + "n";
        Reply reply = send("POST", "/Tables", "{\"TableName\":\"" + name + "\"}");
        if (reply.status() != 201) {
            throw new AssertionError(reply.body());
        }
        return name;
    }

    /** Every entity that matches, read in pages of the given size. */
    List<JsonNode> query(String table, String filter, int pageSize) {
        String target =
                "/" + table + "()?$top=" + pageSize + (filter.isEmpty() ? "" : "&$filter=" + VALUE.escape(filter));
        List<JsonNode> entities = new ArrayList<>();
        String next = "";
        do {
            Reply page = send("GET", next.isEmpty() ? target : target + "&" + next, "");
            if (page.status() != 200 || page.json().get("value").size() > pageSize) {
                throw new AssertionError(filter + ": " + page.body());
            }
            page.json().get("value").forEach(entities::add);
            next = page.next();
        } while (!next.isEmpty());
        return entities;
    }

    static List<String> keysOf(Iterable<JsonNode> entities) {
        List<String> keys = new ArrayList<>();
        entities.forEach(entity -> keys.add(
                entity.get("PartitionKey").asText() + "/" + entity.get("RowKey").asText()));
        return keys;
    }

    Reply send(String verb, String target, String body) {
        return send(verb, target, Map.of(), body);
    }

    Reply send(String verb, String target, Map<String, String> extraHeaders, String body) {
        URI uri = URI.create(url(target));
        Map<String, String> headers = new HashMap<>(Map.of(
                "x-ms-date", httpDate(Instant.now()),
                "x-ms-version", "2019-02-02",
                "DataServiceVersion", "3.0",
                "Content-Type", "application/json",
                "Accept", "application/json;odata=minimalmetadata"));
        headers.putAll(extraHeaders);
        if (key != null) {
            headers.putIfAbsent("Authorization", authorization(verb, uri, headers));
        }
        var request = HttpRequest.newBuilder(uri).method(verb, HttpRequest.BodyPublishers.ofString(body));
        headers.forEach(request::header);
        HttpResponse<String> response = HTTP.sendAsync(request.build(), HttpResponse.BodyHandlers.ofString(UTF_8))
                .join();
        return new Reply(response.statusCode(), response.headers(), response.body());
    }

    static String httpDate(Instant time) {
        return DateTimeFormatter.RFC_1123_DATE_TIME.format(time.atOffset(ZoneOffset.UTC));
    }

    private String authorization(String verb, URI uri, Map<String, String> headers) {
        String query = uri.getRawQuery() == null ? "" : uri.getRawQuery();
        String component = query.contains("comp=") ? "?" + query.substring(query.indexOf("comp=")) : "";
        String signed = String.join(
                "\n",
                verb,
                headers.getOrDefault("Content-MD5", ""),
                headers.get("Content-Type"),
                headers.get("x-ms-date"),
                "/localhost" + uri.getRawPath() + component);
        byte[] signature = Hashing.hmacSha256(Base64.getDecoder().decode(key))
                .hashString(signed, UTF_8)
                .asBytes();
        return "SharedKey localhost:" + Base64.getEncoder().encodeToString(signature);
    }
}
