package io.pentacosm.gateway.nosql;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeFalse;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import com.google.common.collect.Streams;
import io.pentacosm.gateway.server.Endpoints;
import io.pentacosm.gateway.support.TestServer;
import java.io.IOException;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Runs the cases in {@code resources/nosql/rest}, one file per topic. A case gets the database {@code ${db}} and in it
 * the container {@code c}, keyed by {@code /pk} and with what its {@code container} adds; then its steps run.
 *
 * <p>A step's {@code send} is a method and a path, which is below the container unless it starts with a slash. It may
 * have {@code pk}, {@code headers}, a {@code body} or raw {@code text}, and a {@code key} other than the primary one.
 * The reply must have the {@code status} and, if given, the {@code substatus}, the {@code replyHeaders} (patterns) and
 * the fields of {@code reply}, where "(absent)" forbids one. {@code save} keeps fields or headers as variables.
 */
class RestCasesTest {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)}");
    private static final Map<String, String> KEYS = Map.of(
            "secondary", TestServer.SECONDARY_KEY, "readOnly", TestServer.READ_ONLY_KEY, "wrong", TestServer.WRONG_KEY);

    private final Map<String, String> variables = new HashMap<>(Map.of("db", TestServer.uniqueName("rest")));

    static List<Named<JsonNode>> cases() throws IOException {
        List<Named<JsonNode>> cases = new ArrayList<>();
        try (Stream<Path> files = Files.list(Path.of("src/test/resources/nosql/rest"))) {
            for (Path file : files.sorted().toList()) {
                for (JsonNode each : Sdk.JSON.readTree(file.toFile()).get("cases")) {
                    cases.add(Named.of(
                            file.getFileName() + ": " + each.get("name").textValue(), each));
                }
            }
        }
        return cases;
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("cases")
    void answersAsTheServiceDoes(JsonNode test) throws Exception {
        assumeFalse(
                test.has("onePartition") && TestServer.hasStore(), "Containers on PostgreSQL start with 8 partitions");
        run(Sdk.json("{send: 'POST /dbs', body: {id: '${db}'}, status: 201}"));
        ObjectNode create = Sdk.json("""
                {send: 'POST /dbs/${db}/colls', body: {id: 'c', partitionKey: {paths: ['/pk'], version: 2}},
                 status: 201, save: {containerSelf: '/_self', containerRid: '/_rid'}}""");
        test.path("container")
                .properties()
                .forEach(field -> create.withObject("/body").set(field.getKey(), field.getValue()));
        run(create);
        for (JsonNode step : test.get("steps")) {
            run(step);
        }
    }

    private void run(JsonNode template) throws Exception {
        JsonNode step = Sdk.JSON.readTree(VARIABLE.matcher(template.toString())
                .replaceAll(variable -> Matcher.quoteReplacement(
                        variables.get(variable.group(1)).replace("\"", "\\\""))));
        HttpResponse<byte[]> response = send(step);
        JsonNode reply = Sdk.JSON.readTree(response.body());
        String description = step + " was answered " + response.statusCode() + " " + reply;

        assertThat(response.statusCode())
                .as(description)
                .isEqualTo(step.get("status").intValue());
        assertThat(header(response, "x-ms-substatus"))
                .as(description)
                .isEqualTo(step.path("substatus").asText());
        assertThat(header(response, "x-ms-request-charge")).as(description).isNotEmpty();
        assertThat(response.statusCode() < 400 || (reply.has("code") && reply.has("message")))
                .as(description)
                .isTrue();
        assertThat(!step.has("reply") || holds(reply, step.get("reply")))
                .as(description)
                .isTrue();
        step.path("replyHeaders")
                .properties()
                .forEach(expected -> assertThat(header(response, expected.getKey()))
                        .as(description)
                        .matches(expected.getValue().asText()));
        step.path("save").properties().forEach(saved -> {
            String source = saved.getValue().textValue();
            variables.put(
                    saved.getKey(), source.startsWith("/") ? reply.at(source).asText() : header(response, source));
        });
    }

    private HttpResponse<byte[]> send(JsonNode step) throws Exception {
        String[] line = step.get("send").textValue().split(" ", 2);
        String path = line[1].startsWith("/") ? line[1] : "/dbs/" + variables.get("db") + "/colls/c/" + line[1];
        Map<String, String> headers = new HashMap<>();
        step.path("headers")
                .properties()
                .forEach(
                        header -> headers.put(header.getKey(), header.getValue().asText()));
        if (step.has("pk")) {
            headers.put("x-ms-documentdb-partitionkey", step.get("pk").toString());
        }
        if (step.path("body").has("query")) {
            headers.put("content-type", "application/query+json");
        }
        Endpoints endpoints = TestServer.shared().endpoints();
        String key = KEYS.getOrDefault(step.path("key").asText(), endpoints.key());
        String body = step.has("body")
                ? step.get("body").toString()
                : step.path("text").asText();
        return new Rest(endpoints.withKey(key)).send(line[0], path, headers, body.getBytes(UTF_8));
    }

    private static String header(HttpResponse<?> response, String name) {
        return response.headers().firstValue(name).orElse("");
    }

    /** Objects may have more fields than expected; arrays must be as long. */
    private static boolean holds(JsonNode actual, JsonNode expected) {
        if (expected.isObject()) {
            return actual.isObject()
                    && expected.properties().stream()
                            .allMatch(field -> holds(actual.path(field.getKey()), field.getValue()));
        }
        if (expected.isArray()) {
            return actual.isArray()
                    && actual.size() == expected.size()
                    && Streams.zip(actual.valueStream(), expected.valueStream(), RestCasesTest::holds)
                            .allMatch(same -> same);
        }
        return "(absent)".equals(expected.textValue()) ? actual.isMissingNode() : actual.equals(expected);
    }
}
