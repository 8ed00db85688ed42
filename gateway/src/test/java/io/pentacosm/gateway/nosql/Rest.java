package io.pentacosm.gateway.nosql;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.CharMatcher;
import com.google.common.base.Splitter;
import com.google.common.hash.Hashing;
import io.pentacosm.gateway.server.Api;
import io.pentacosm.gateway.server.Endpoints;
import java.io.IOException;
import java.net.URI;
import java.net.URLEncoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** Plain HTTP, signed as the REST reference describes, for what SDKs would not send or would not show. */
record Rest(Endpoints endpoints) {
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** The headers may replace the date, and the signature; an empty value leaves a header out. */
    HttpResponse<byte[]> send(String method, String path, Map<String, String> headers, byte[] body)
            throws IOException, InterruptedException {
        URI uri = URI.create(endpoints.url(Api.NOSQL) + path);
        List<String> segments = Splitter.on('/').splitToList(CharMatcher.is('/').trimFrom(uri.getPath()));
        List<String> named = segments.subList(0, segments.size() / 2 * 2);
        String type = segments.get((segments.size() - 1) / 2 * 2);
        boolean byRid =
                !named.isEmpty() && (type.equals("offers") || named.get(1).endsWith("=="));
        String link = byRid ? named.get(named.size() - 1).toLowerCase(Locale.ROOT) : String.join("/", named);

        Map<String, String> all = new HashMap<>(headers);
        all.putIfAbsent("x-ms-date", now());
        all.putIfAbsent("authorization", authorization(method, type, link, all.get("x-ms-date")));
        all.values().removeIf(String::isEmpty);
        HttpRequest.Builder request =
                HttpRequest.newBuilder(uri).method(method, HttpRequest.BodyPublishers.ofByteArray(body));
        all.forEach(request::header);
        return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofByteArray());
    }

    String authorization(String method, String type, String link, String date) {
        String payload = "%s\n%s\n%s\n%s\n\n"
                .formatted(method.toLowerCase(Locale.ROOT), type, link, date.toLowerCase(Locale.ROOT));
        byte[] signature = Hashing.hmacSha256(Base64.getDecoder().decode(endpoints.key()))
                .hashString(payload, UTF_8)
                .asBytes();
        return URLEncoder.encode(
                "type=master&ver=1.0&sig=" + Base64.getEncoder().encodeToString(signature), UTF_8);
    }

    static String now() {
        return DateTimeFormatter.RFC_1123_DATE_TIME.format(ZonedDateTime.now(ZoneOffset.UTC));
    }
}
