package io.pentacosm.nosql.batch;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.core.JsonGenerator;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Preconditions;
import java.io.IOException;
import java.util.List;
import java.util.Locale;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** Batches as all SDKs but .NET's send them: a JSON array of operations, answered by an array of results. */
final class JsonFormat implements BatchFormat {
    private static final int RESULT_BYTES = 128;
    private static final String TYPE = "operationType";
    private static final String BODY = "resourceBody";

    @Override
    public List<BatchOperation> read(byte[] request) {
        if (!(JsonText.parse(request) instanceof BsonArray operations)) {
            throw NoSqlException.badRequest("A batch must be a JSON array of operations.");
        }
        return operations.stream()
                .map(operation -> operation(Json.asObject(operation, "An operation of a batch")))
                .toList();
    }

    @Override
    public Response write(Status status, List<BatchResult> results) {
        int size = results.stream()
                .mapToInt(result -> RESULT_BYTES + result.item().length)
                .sum();
        return new Response(status, Json.bytes(size, out -> {
            out.writeStartArray();
            for (BatchResult result : results) {
                write(result, out);
            }
            out.writeEndArray();
        }));
    }

    private static BatchOperation operation(BsonDocument json) {
        Json.requiredString(json, TYPE);
        String type = Json.choice(json, TYPE, "Create", "Upsert", "Read", "Replace", "Patch", "Delete");
        BsonValue key = json.get("partitionKey");
        return new BatchOperation(
                Operation.valueOf(type.toUpperCase(Locale.ROOT)),
                Json.string(json, "id"),
                key instanceof BsonArray array ? JsonText.text(array) : Json.string(json, "partitionKey"),
                () -> json.get(BODY),
                new Preconditions(Json.string(json, "ifMatch"), Json.string(json, "ifNoneMatch")),
                Json.string(json, "indexingDirective"),
                Json.bool(json, "minimalReturnPreference", false));
    }

    private static void write(BatchResult result, JsonGenerator out) throws IOException {
        out.writeStartObject();
        out.writeNumberField("statusCode", result.response().status().code());
        out.writeNumberField("requestCharge", result.charge());
        if (result.substatus() != 0) {
            out.writeNumberField("subStatusCode", result.substatus());
        }
        if (result.retryAfterMillis() != 0) {
            out.writeNumberField("retryAfterMilliseconds", result.retryAfterMillis());
        }
        if (result.etag() != null) {
            out.writeStringField("eTag", result.etag());
        }
        if (result.item().length > 0) {
            out.writeFieldName(BODY);
            out.writeRawValue(new String(result.item(), UTF_8));
        }
        out.writeEndObject();
    }
}
