package io.pentacosm.nosql.resource;

import io.pentacosm.core.host.AccountKeys;
import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Routes;
import io.vertx.core.Future;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** The account document, from which a client learns where to send its requests and how to read. */
public final class AccountHandlers {
    /** With replica sets of two, a Direct mode client's read quorum is one. */
    private static final String CONSTANT_PART = """
            {"_self": "", "media": "//media/", "addresses": "//addresses/", "_dbs": "//dbs/",
             "enableMultipleWriteLocations": false,
             "userReplicationPolicy": {"asyncReplication": false, "minReplicaSetSize": 1, "maxReplicasetSize": 2},
             "systemReplicationPolicy": {"minReplicaSetSize": 1, "maxReplicasetSize": 2},
             "readPolicy": {"primaryReadCoefficient": 1, "secondaryReadCoefficient": 1}}
            """;

    /** The .NET SDK hands this text to its own query planner. */
    private static final String QUERY_ENGINE = """
            {"maxSqlQueryInputLength":524288,"maxJoinsPerSqlQuery":10,"maxLogicalAndPerSqlQuery":2000,\
            "maxLogicalOrPerSqlQuery":2000,"maxUdfRefPerSqlQuery":10,"maxInExpressionItemsCount":16000,\
            "queryMaxInMemorySortDocumentCount":500,"maxQueryRequestTimeoutFraction":0.9,\
            "sqlAllowNonFiniteNumbers":false,"sqlAllowAggregateFunctions":true,"sqlAllowSubQuery":true,\
            "sqlAllowScalarSubQuery":true,"allowNewKeywords":true,"sqlAllowLike":true,"sqlAllowGroupByClause":true,\
            "maxSpatialQueryCells":12,"spatialMaxGeometryPointCount":256,"sqlDisableOptimizationFlags":0,\
            "sqlAllowTop":true,"enableSpatialIndexing":true}""";

    private AccountHandlers() {}

    public static void addTo(Routes routes) {
        routes.add(ResourceType.ACCOUNT, Operation.READ, call -> Future.succeededFuture(read(call)));
    }

    /**
     * If the region's endpoint is the very text that it was given, the Python SDK makes up a second host from the region's
     * name, as {@code db-local.example.com} from {@code db.example.com}, probes it, and fails over to it. With one more
     * slash the address is the same and the text is not.
     */
    private static String endpoint(Call call) {
        return call.origin().url() + (call.head().isFromPythonSdk() ? "/" : "");
    }

    private static Response read(Call call) {
        BsonString name = new BsonString(AccountKeys.ACCOUNT_NAME);
        BsonArray locations = new BsonArray(List.of(new BsonDocument("name", new BsonString("Local"))
                .append("databaseAccountEndpoint", new BsonString(endpoint(call)))));
        BsonString consistency =
                new BsonString(call.account().settings().consistency().toString());
        return Response.json(
                Status.OK,
                JsonText.parse(CONSTANT_PART)
                        .asDocument()
                        .append("id", name)
                        .append("_rid", name)
                        .append("writableLocations", locations)
                        .append("readableLocations", locations)
                        .append("userConsistencyPolicy", new BsonDocument("defaultConsistencyLevel", consistency))
                        .append("queryEngineConfiguration", new BsonString(QUERY_ENGINE)));
    }
}
