package io.pentacosm.gateway.table;

import com.fasterxml.jackson.core.type.TypeReference;
import com.google.common.io.Resources;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.StandardCharsets;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.yaml.snakeyaml.Yaml;

/**
 * One case of the files in {@code resources/table}. Each has a new table of its own.
 *
 * <p>Any text may hold these placeholders: {@code <table>}; {@code <entity>}, the path of the entity p/r; {@code
 * <endpoint>}; {@code <etag>} and {@code <first etag>}, the last and first that were answered; {@code <time>}, the
 * time in the last etag; and {@code <next>}, the last page's continuation.
 *
 * @param azurite set where Azurite answers otherwise: the row of the table in docs/table.md that says why
 * @param given entities to insert first
 * @param filters filters, each with the keys of its results in order, which are read in pages of 1 and of 1,000
 */
record TableCase(String name, String azurite, List<String> given, Map<String, List<String>> filters, List<Step> steps) {
    TableCase {
        given = Objects.requireNonNullElse(given, List.of());
        filters = Objects.requireNonNullElse(filters, Map.of());
        steps = Objects.requireNonNullElse(steps, List.of());
    }

    /**
     * A request, or a batch of them, and what must be true of the answer. Whatever is left out is not checked.
     *
     * @param send the verb and the target
     * @param metadata no, minimal or full
     * @param reply the whole body
     * @param properties the body without the keys, the timestamp and OData's own members
     * @param rows the keys of a page's entities
     * @param parts the status of each part of a batch's answer
     * @param index the step of the batch that its error names
     */
    record Step(
            String send,
            List<Step> batch,
            Map<String, String> headers,
            String metadata,
            String body,
            Integer status,
            String code,
            Map<String, String> replyHeaders,
            String reply,
            String properties,
            List<String> rows,
            boolean lastPage,
            List<Integer> parts,
            Integer index) {
        Step {
            headers = Objects.requireNonNullElse(headers, Map.of());
            replyHeaders = Objects.requireNonNullElse(replyHeaders, Map.of());
            body = Objects.requireNonNullElse(body, "");
            metadata = Objects.requireNonNullElse(metadata, "minimal");
        }

        String verb() {
            return send.substring(0, send.indexOf(' '));
        }

        String target() {
            return send.substring(send.indexOf(' ') + 1);
        }
    }

    static Stream<TableCase> all() {
        return Stream.of("tables", "entities", "types", "queries", "batches").flatMap(topic -> load(topic).stream());
    }

    private static List<TableCase> load(String topic) {
        try {
            String text = Resources.toString(Resources.getResource("table/" + topic + ".yaml"), StandardCharsets.UTF_8);
            return RestClient.JSON.convertValue(new Yaml().load(text), new TypeReference<>() {});
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public String toString() {
        return name;
    }
}
