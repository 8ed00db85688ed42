package io.pentacosm.table.wire;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.common.base.Ascii;
import io.netty.handler.codec.http.HttpResponseStatus;
import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The {@code multipart/mixed} bodies of {@code $batch}. Reading is lenient about line ends, blank lines and the case of
 * headers, since no two SDKs agree on them. Bytes are held as Latin-1 text, which keeps each one as it is.
 */
public final class Multipart {
    public static final int MAX_STEPS = 100;

    private static final int MAX_HEADERS = 100;
    private static final Pattern BOUNDARY = Pattern.compile("(?i)boundary=\"?([^\";\\s]{1,200})");

    /** One request inside a batch. Its target is not read yet, so that a bad one can be blamed on its step. */
    public record Step(String verb, String target, MultiMap headers, byte[] body) {
        public Call callIn(Call batch) {
            return Call.of(TableRequest.of(verb, batch.request().origin(), target, headers));
        }

        /** Marks the reply as this step's. */
        public TableResponse answeredBy(TableResponse reply) {
            String id = headers.get("Content-ID");
            return id == null ? reply : reply.with("Content-ID", id);
        }
    }

    /** A changeset of writes, cut off after one step too many, or a single read that stands outside any. */
    public record Batch(List<Step> steps, boolean isChangeset) {}

    private final String text;
    private int position;

    private Multipart(String text) {
        this.text = text;
    }

    public static Batch read(@Nullable String contentType, byte[] body) {
        List<Multipart> parts = new Multipart(new String(body, ISO_8859_1)).parts(contentType);
        if (parts.size() != 1) {
            throw malformed("it must hold exactly one changeset or one query");
        }
        Multipart only = parts.get(0);
        MultiMap headers = only.headers();
        String type = headers.get("Content-Type");
        if (type == null || !Ascii.toLowerCase(type).startsWith("multipart/")) {
            return new Batch(List.of(only.step(headers)), false);
        }
        List<Step> steps =
                only.parts(type).stream().map(part -> part.step(part.headers())).toList();
        return new Batch(steps, true);
    }

    /** The reply to a batch. SDKs look for these boundaries' prefixes. */
    public static TableResponse reply(List<TableResponse> replies, boolean isChangeset) {
        String batch = "batchresponse_" + UUID.randomUUID();
        String changeset = "changesetresponse_" + UUID.randomUUID();
        Buffer body = Buffer.buffer();
        if (isChangeset) {
            body.appendString("--" + batch + "\r\nContent-Type: multipart/mixed; boundary=" + changeset + "\r\n\r\n");
        }
        for (TableResponse reply : replies) {
            body.appendString("--" + (isChangeset ? changeset : batch) + "\r\n")
                    .appendString("Content-Type: application/http\r\nContent-Transfer-Encoding: binary\r\n\r\n")
                    .appendString("HTTP/1.1 " + HttpResponseStatus.valueOf(reply.status()) + "\r\n")
                    .appendString("DataServiceVersion: 3.0;\r\n");
            reply.headers().forEach((name, value) -> body.appendString(name + ": " + value + "\r\n"));
            body.appendString("\r\n").appendBytes(reply.body()).appendString("\r\n");
        }
        if (isChangeset) {
            body.appendString("--" + changeset + "--\r\n");
        }
        body.appendString("--" + batch + "--\r\n");
        return TableResponse.of(202, "multipart/mixed; boundary=" + batch, body.getBytes());
    }

    private List<Multipart> parts(@Nullable String contentType) {
        Matcher boundary = BOUNDARY.matcher(contentType == null ? "" : contentType);
        if (!boundary.find()) {
            throw malformed("its Content-Type names no boundary");
        }
        String delimiter = "--" + boundary.group(1);
        String closing = delimiter + "--";
        List<Multipart> parts = new ArrayList<>();
        int partStart = -1;
        while (position < text.length()) {
            int lineStart = position;
            String line = line();
            if (line.equals(delimiter) || line.equals(closing)) {
                if (partStart >= 0) {
                    parts.add(new Multipart(text.substring(partStart, lineStart)));
                }
                if (line.equals(closing) || parts.size() > MAX_STEPS) {
                    return parts;
                }
                partStart = position;
            }
        }
        throw malformed("a closing boundary is missing");
    }

    private Step step(MultiMap partHeaders) {
        String line = line();
        while (line.isEmpty() && position < text.length()) {
            line = line();
        }
        int afterVerb = line.indexOf(' ');
        int beforeVersion = line.lastIndexOf(" HTTP/");
        if (beforeVersion <= afterVerb) {
            throw malformed("a part holds no HTTP request");
        }
        String target = new String(line.substring(afterVerb + 1, beforeVersion).getBytes(ISO_8859_1), UTF_8);
        MultiMap headers = headers();
        if (partHeaders.contains("Content-ID") && !headers.contains("Content-ID")) {
            headers.set("Content-ID", partHeaders.get("Content-ID"));
        }
        byte[] body = text.substring(position).trim().getBytes(ISO_8859_1);
        return new Step(line.substring(0, afterVerb), target, headers, body);
    }

    private MultiMap headers() {
        MultiMap headers = MultiMap.caseInsensitiveMultiMap();
        int count = 0;
        for (String line = line(); !line.isEmpty(); line = line()) {
            int colon = line.indexOf(':');
            if (colon <= 0 || ++count > MAX_HEADERS) {
                throw malformed("a part's headers are not well formed");
            }
            try {
                headers.add(
                        line.substring(0, colon).trim(),
                        line.substring(colon + 1).trim());
            } catch (IllegalArgumentException forbiddenCharacter) {
                throw malformed("a part's headers are not well formed");
            }
        }
        return headers;
    }

    private String line() {
        int newline = text.indexOf('\n', position);
        int end = newline < 0 ? text.length() : newline + 1;
        String line = text.substring(position, end).trim();
        position = end;
        return line;
    }

    private static TableException malformed(String reason) {
        return ErrorCode.INVALID_INPUT.because("The batch is malformed: " + reason + ".");
    }
}
