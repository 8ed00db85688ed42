package io.pentacosm.nosql.stored;

import static java.util.Objects.requireNonNullElse;

import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.Operation;
import io.pentacosm.nosql.protocol.ResourceType;
import org.bson.BsonDocument;
import org.bson.BsonString;

/** The fields of a stored procedure, a trigger or a user-defined function. */
public final class Script {
    public static final String BEFORE = "Pre";
    public static final String AFTER = "Post";

    private static final String BODY = "body";
    private static final String TRIGGER_TYPE = "triggerType";
    private static final String TRIGGER_OPERATION = "triggerOperation";

    private Script() {}

    /** The fields that a client wrote, in its own spelling, since SDKs compare what they read back with their constants. */
    public static BsonDocument read(ResourceType type, BsonDocument written) {
        BsonDocument fields = new BsonDocument(BODY, new BsonString(body(written)));
        if (type != ResourceType.TRIGGER) {
            return fields;
        }
        Json.choice(written, TRIGGER_TYPE, BEFORE, AFTER);
        String operation = operation(written);
        return fields.append(TRIGGER_TYPE, new BsonString(Json.requiredString(written, TRIGGER_TYPE)))
                .append(
                        TRIGGER_OPERATION,
                        new BsonString(requireNonNullElse(Json.string(written, TRIGGER_OPERATION), operation)));
    }

    public static String body(BsonDocument script) {
        return Json.requiredString(script, BODY);
    }

    /** Whether the trigger is declared for this moment, {@link #BEFORE} or {@link #AFTER}, of this operation. */
    public static boolean firesOn(BsonDocument trigger, String moment, Operation operation) {
        boolean operationFits = switch (operation(trigger)) {
            case "Create" -> operation == Operation.CREATE || operation == Operation.UPSERT;
            case "Replace" -> operation == Operation.REPLACE || operation == Operation.UPSERT;
            case "Upsert" -> operation == Operation.UPSERT;
            case "Update", "Patch" -> operation == Operation.PATCH;
            case "Delete" -> operation == Operation.DELETE;
            default -> true;
        };
        return operationFits && Json.requiredString(trigger, TRIGGER_TYPE).equalsIgnoreCase(moment);
    }

    private static String operation(BsonDocument trigger) {
        return Json.choice(
                trigger, TRIGGER_OPERATION, "All", "Create", "Replace", "Upsert", "Update", "Patch", "Delete");
    }
}
