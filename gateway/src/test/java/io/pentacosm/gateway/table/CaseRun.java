package io.pentacosm.gateway.table;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import io.pentacosm.gateway.table.RestClient.Reply;
import io.pentacosm.gateway.table.TableCase.Step;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;

/** Runs one {@link TableCase} against one service, and fails at the first answer that is not as expected. */
final class CaseRun {
    private static final Pattern PART_STATUS = Pattern.compile("HTTP/1\\.1 (\\d{3})");
    private static final Pattern ETAG =
            Pattern.compile("W/\"datetime'(\\d{4}-\\d\\d-\\d\\dT\\d\\d%3A\\d\\d%3A\\d\\d\\.\\d{7}Z)'\"");

    private final RestClient client;
    private final String table;
    private final Map<String, String> placeholders = new HashMap<>();

    CaseRun(RestClient client) {
        this.client = client;
        this.table = client.createTable();
        placeholders.put("<table>", table);
        placeholders.put("<entity>", "/" + table + "(PartitionKey='p',RowKey='r')");
        placeholders.put("<endpoint>", client.endpoint());
    }

    void run(TableCase test) {
        for (String entity : test.given()) {
            assertThat(remember(client.send("POST", "/" + table, entity)).status())
                    .as(entity)
                    .isEqualTo(201);
        }
        test.filters().forEach((filter, expected) -> {
            for (int pageSize : List.of(1, 1000)) {
                assertThat(RestClient.keysOf(client.query(table, filter, pageSize)))
                        .as("%s, in pages of %d", filter, pageSize)
                        .isEqualTo(expected);
            }
        });
        for (Step step : test.steps()) {
            if (step.batch() != null) {
                checkBatch(step, sendBatch(step.batch()));
            } else {
                check(
                        step,
                        remember(client.send(step.verb(), fill(step.target()), headersOf(step), fill(step.body()))));
            }
        }
    }

    private Map<String, String> headersOf(Step step) {
        Map<String, String> headers = new HashMap<>();
        headers.put("Accept", "application/json;odata=" + step.metadata() + "metadata");
        step.headers().forEach((name, value) -> headers.put(name, fill(value)));
        return headers;
    }

    private Reply remember(Reply reply) {
        String etag = reply.header("ETag");
        if (etag != null) {
            var time = ETAG.matcher(etag);
            assertThat(time.matches()).as(etag).isTrue();
            placeholders.put("<etag>", etag);
            placeholders.putIfAbsent("<first etag>", etag);
            placeholders.put("<time>", time.group(1).replace("%3A", ":"));
        }
        if (reply.status() == 200) {
            placeholders.put("<next>", reply.next());
        }
        return reply;
    }

    private void check(Step step, Reply reply) {
        String context = step.send() + " " + step.body() + " answered " + reply.body();
        assertThat(reply.status()).as(context).isEqualTo(step.status());
        step.replyHeaders()
                .forEach((name, value) ->
                        assertThat(reply.header(name)).as(context).isEqualTo(value));
        if (step.code() != null) {
            assertThat(reply.code()).as(context).isEqualTo(step.code());
        }
        if (step.reply() != null) {
            String etag = placeholders.getOrDefault("<etag>", "").replace("\"", "\\\"");
            assertThat(reply.json())
                    .as(context)
                    .isEqualTo(RestClient.parse(fill(step.reply().replace("<etag>", etag))));
        }
        if (step.properties() != null) {
            assertThat(propertiesOf(reply.json())).as(context).isEqualTo(RestClient.parse(step.properties()));
        }
        if (step.rows() != null) {
            assertThat(RestClient.keysOf(reply.json().get("value"))).as(context).isEqualTo(step.rows());
        }
        if (step.lastPage()) {
            assertThat(reply.next()).as(context).isEmpty();
        }
    }

    static JsonNode propertiesOf(JsonNode entity) {
        return ((ObjectNode) entity.deepCopy())
                .remove(List.of("odata.metadata", "odata.etag", "PartitionKey", "RowKey", "Timestamp"));
    }

    private Reply sendBatch(List<Step> steps) {
        boolean isRead = steps.get(0).verb().equals("GET");
        StringBuilder body =
                new StringBuilder(isRead ? "" : "--batch_1\nContent-Type: multipart/mixed; boundary=changeset_1\n\n");
        for (Step step : steps) {
            body.append(isRead ? "--batch_1\n" : "--changeset_1\n")
                    .append("Content-Type: application/http\nContent-Transfer-Encoding: binary\n\n")
                    .append(step.verb() + " " + client.url(fill(step.target())) + " HTTP/1.1\n")
                    .append("Content-Type: application/json\nDataServiceVersion: 3.0;\n");
            headersOf(step).forEach((name, value) -> body.append(name + ": " + value + "\n"));
            body.append("\n" + step.body() + "\n");
        }
        body.append(isRead ? "" : "--changeset_1--\n").append("--batch_1--\n");
        return client.send(
                "POST",
                "/$batch",
                Map.of("Content-Type", "multipart/mixed; boundary=batch_1"),
                body.toString().replace("\n", "\r\n"));
    }

    private static void checkBatch(Step step, Reply reply) {
        assertThat(reply.status()).as(reply.body()).isEqualTo(202);
        assertThat(reply.body()).startsWith("--batchresponse_");
        assertThat(PART_STATUS.matcher(reply.body()).results().map(part -> Integer.valueOf(part.group(1))))
                .as(reply.body())
                .isEqualTo(step.parts());
        if (step.code() != null) {
            assertThat(reply.body()).contains("\"code\":\"" + step.code() + "\"");
        }
        if (step.index() != null) {
            assertThat(reply.body()).contains("\"value\":\"" + step.index() + ":");
        }
    }

    private String fill(String text) {
        String filled = text;
        for (var placeholder : placeholders.entrySet()) {
            filled = filled.replace(placeholder.getKey(), placeholder.getValue());
        }
        return filled;
    }
}
