package io.pentacosm.nosql.batch;

import static io.pentacosm.nosql.hybridrow.CellType.BINARY;
import static io.pentacosm.nosql.hybridrow.CellType.BOOLEAN;
import static io.pentacosm.nosql.hybridrow.CellType.FLOAT64;
import static io.pentacosm.nosql.hybridrow.CellType.INT32;
import static io.pentacosm.nosql.hybridrow.CellType.UINT32;
import static io.pentacosm.nosql.hybridrow.CellType.UTF8;

import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.hybridrow.Layout;
import io.pentacosm.nosql.hybridrow.Layout.Column;
import io.pentacosm.nosql.hybridrow.RecordStream;
import io.pentacosm.nosql.protocol.Header;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Preconditions;
import java.util.List;
import java.util.Map;
import org.bson.BsonBinary;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonInt32;
import org.bson.BsonString;

/** Batches as the .NET SDK sends them: a RecordIO stream of rows in the schemas of its batch API. */
final class HybridRowFormat implements BatchFormat {
    private static final String BODY = "resourceBody";

    private static final Layout OPERATION = new Layout(
            2145473648,
            List.of(new Column("operationType", INT32), new Column("resourceType", INT32)),
            List.of(
                    new Column("partitionKey", UTF8),
                    new Column("effectivePartitionKey", BINARY),
                    new Column("id", UTF8),
                    new Column("binaryId", BINARY),
                    new Column(BODY, BINARY)),
            List.of(
                    new Column("indexingDirective", UTF8),
                    new Column("ifMatch", UTF8),
                    new Column("ifNoneMatch", UTF8),
                    new Column("timeToLiveInSeconds", INT32),
                    new Column("minimalReturnPreference", BOOLEAN)));

    private static final Layout RESULT = new Layout(
            2145473649,
            List.of(new Column("statusCode", INT32), new Column("subStatusCode", INT32)),
            List.of(new Column("eTag", UTF8), new Column(BODY, BINARY)),
            List.of(new Column("retryAfterMilliseconds", UINT32), new Column("requestCharge", FLOAT64)));

    /** The numbers of the SDK's {@code OperationType}. */
    private static final Map<Integer, Operation> OPERATIONS = Map.of(
            0, Operation.CREATE,
            1, Operation.PATCH,
            2, Operation.READ,
            4, Operation.DELETE,
            5, Operation.REPLACE,
            20, Operation.UPSERT);

    /** The service's own front ends use these. No public option of the SDK sets them. */
    private static final List<String> INTERNAL_COLUMNS =
            List.of("effectivePartitionKey", "binaryId", "timeToLiveInSeconds");

    @Override
    public List<BatchOperation> read(byte[] request) {
        return RecordStream.read(request).stream()
                .map(row -> operation(OPERATION.read(row)))
                .toList();
    }

    @Override
    public Response write(Status status, List<BatchResult> results) {
        List<byte[]> rows =
                results.stream().map(result -> RESULT.write(row(result))).toList();
        return new Response(status, RecordStream.write(rows)).with(Header.CONTENT_TYPE, "application/octet-stream");
    }

    private static BatchOperation operation(BsonDocument row) {
        Integer type = Json.integer(row, "operationType");
        Operation operation = type == null ? null : OPERATIONS.get(type);
        if (operation == null) {
            throw NoSqlException.badRequest("A batch cannot hold an operation of the type " + type + ".");
        }
        for (String column : INTERNAL_COLUMNS) {
            if (row.containsKey(column)) {
                throw NoSqlException.unsupported(column + " in a batch");
            }
        }
        return new BatchOperation(
                operation,
                Json.string(row, "id"),
                Json.string(row, "partitionKey"),
                () -> row.get(BODY) instanceof BsonBinary json ? JsonText.parse(json.getData()) : null,
                new Preconditions(Json.string(row, "ifMatch"), Json.string(row, "ifNoneMatch")),
                Json.string(row, "indexingDirective"),
                Json.bool(row, "minimalReturnPreference", false));
    }

    private static BsonDocument row(BatchResult result) {
        BsonDocument row = new BsonDocument(
                        "statusCode", new BsonInt32(result.response().status().code()))
                .append("requestCharge", new BsonDouble(result.charge()));
        String etag = result.etag();
        if (etag != null) {
            row.put("eTag", new BsonString(etag));
        }
        if (result.item().length > 0) {
            row.put(BODY, new BsonBinary(result.item()));
        }
        if (result.substatus() != 0) {
            row.put("subStatusCode", new BsonInt32(result.substatus()));
        }
        if (result.retryAfterMillis() != 0) {
            row.put("retryAfterMilliseconds", new BsonInt32(result.retryAfterMillis()));
        }
        return row;
    }
}
