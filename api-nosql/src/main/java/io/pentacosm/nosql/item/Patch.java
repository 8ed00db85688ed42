package io.pentacosm.nosql.item;

import io.pentacosm.core.value.Numbers;
import io.pentacosm.nosql.protocol.Json;
import io.pentacosm.nosql.protocol.NoSqlException;
import io.pentacosm.nosql.query.Queries;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonDouble;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** A partial update: operations that apply in order to an item's view, if it meets a condition. */
record Patch(Predicate<BsonDocument> condition, List<Consumer<BsonDocument>> operations) {
    private static final int MAX_OPERATIONS = 10;
    private static final String OPERATIONS = "operations";

    static Patch read(@Nullable BsonValue body) {
        BsonDocument json = asObject(body);
        List<BsonDocument> operations = Json.objects(json, OPERATIONS);
        if (operations.isEmpty() || operations.size() > MAX_OPERATIONS) {
            throw NoSqlException.badRequest("A patch has 1 to " + MAX_OPERATIONS + " operations.");
        }
        String condition = Json.string(json, "condition");
        return new Patch(
                condition == null || condition.isEmpty() ? view -> true : Queries.condition(condition),
                operations.stream().map(Patch::operation).toList());
    }

    /** A patch without a condition may come as the bare array of its operations. */
    static BsonDocument asObject(@Nullable BsonValue body) {
        return body instanceof BsonArray bare ? new BsonDocument(OPERATIONS, bare) : Json.asObject(body, "A patch");
    }

    /** Changes the view in place. */
    void applyTo(BsonDocument view) {
        if (!condition.test(view)) {
            throw NoSqlException.preconditionFailed();
        }
        operations.forEach(operation -> operation.accept(view));
    }

    private static Consumer<BsonDocument> operation(BsonDocument json) {
        Json.requiredString(json, "op");
        Pointer path = Pointer.parse(Json.requiredString(json, "path"));
        return switch (Json.choice(json, "op", "add", "set", "replace", "remove", "incr", "move")) {
            case "add" -> view -> path.add(view, value(json));
            case "set" -> view -> path.set(view, value(json));
            case "replace" -> view -> path.replace(view, value(json));
            case "remove" -> path::remove;
            case "incr" -> view -> path.set(view, sum(path, path.find(view), value(json)));
            default -> move(Pointer.parse(Json.requiredString(json, "from")), path);
        };
    }

    private static Consumer<BsonDocument> move(Pointer from, Pointer to) {
        if (to.liesBelow(from)) {
            throw NoSqlException.badRequest("The value at " + from + " cannot be moved into itself.");
        }
        return view -> to.add(view, from.remove(view));
    }

    /** A copy, since a later operation may change it and the patch may run again. */
    private static BsonValue value(BsonDocument json) {
        BsonValue value = json.clone().get("value");
        if (value == null) {
            throw NoSqlException.badRequest("The required property 'value' is missing from a patch operation.");
        }
        return value;
    }

    private static BsonValue sum(Pointer path, @Nullable BsonValue current, BsonValue amount) {
        if (!(amount instanceof BsonNumber step) || (current != null && !current.isNumber())) {
            throw NoSqlException.badRequest("The increment of " + path + " needs a number there, and one to add.");
        }
        if (current == null) {
            return step;
        }
        try {
            return current.isDouble() || step.isDouble()
                    ? finite(current.asNumber().doubleValue() + step.doubleValue())
                    : Numbers.narrowest(Math.addExact(current.asNumber().longValue(), step.longValue()));
        } catch (ArithmeticException overflow) {
            throw NoSqlException.badRequest("The increment of " + path + " overflows.");
        }
    }

    private static BsonDouble finite(double number) {
        if (Double.isInfinite(number)) {
            throw new ArithmeticException();
        }
        return new BsonDouble(number);
    }
}
