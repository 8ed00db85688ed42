package io.pentacosm.nosql.item;

import io.pentacosm.core.mapping.JsonText;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourceType;
import io.pentacosm.nosql.protocol.Response;
import io.pentacosm.nosql.protocol.Status;
import io.pentacosm.nosql.route.Call;
import io.pentacosm.nosql.route.Routes;
import io.pentacosm.nosql.script.ScriptResult;
import io.pentacosm.nosql.script.Scripts;
import io.pentacosm.nosql.stored.Script;
import io.pentacosm.nosql.stored.Shelf;
import java.util.List;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** Executes stored procedures, each as one transaction in one logical partition. */
public final class ProcedureHandlers {
    private ProcedureHandlers() {}

    public static void addTo(Routes routes) {
        routes.addBlocking(ResourceType.PROCEDURE, Operation.EXECUTE, ProcedureHandlers::execute);
    }

    private static Response execute(Call call) {
        BsonDocument procedure =
                Shelf.scripts(call.container(), ResourceType.PROCEDURE).find(call.path());
        if (procedure == null) {
            throw NoSqlException.notFound();
        }
        List<BsonValue> arguments = arguments(call.body());
        return ScriptTransaction.run(call, new Items(call.container()), transaction -> {
            ScriptResult result = Scripts.runProcedure(Script.body(procedure), arguments, transaction);
            BsonValue body = result.body();
            return transaction.withLog(
                    body == null ? Response.empty(Status.OK) : Response.json(Status.OK, body), result.log());
        });
    }

    private static List<BsonValue> arguments(byte[] body) {
        if (body.length == 0) {
            return List.of();
        }
        if (JsonText.parse(body) instanceof BsonArray arguments) {
            return arguments.getValues();
        }
        throw NoSqlException.badRequest("The arguments of a stored procedure must be a JSON array.");
    }
}
