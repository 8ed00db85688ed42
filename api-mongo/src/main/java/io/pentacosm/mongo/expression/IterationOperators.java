package io.pentacosm.mongo.expression;

import static io.pentacosm.mongo.error.ErrorCode.FAILED_TO_PARSE;
import static java.util.Objects.requireNonNullElse;

import io.pentacosm.mongo.value.Types;
import java.util.HashMap;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.bson.BsonArray;
import org.bson.BsonDocument;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Operators that bind variables, most of them once for each element of an array. */
final class IterationOperators {
    private IterationOperators() {}

    static void addTo(OperatorTable table) {
        table.add("$let", IterationOperators::let);
        table.add("$map", IterationOperators::map);
        table.add("$filter", IterationOperators::filter);
        table.add("$reduce", IterationOperators::reduce);
    }

    private static Node let(Call call) {
        Specification source = call.named(16874, 16875, "vars", "in").source();
        BsonValue variables = source.required("vars", 16876);
        BsonValue bodySource = source.required("in", 16877);
        if (variables instanceof BsonArray array && !array.isEmpty()) {
            throw FAILED_TO_PARSE.error("'0' starts with an invalid character for a user variable name");
        }
        Map<String, Integer> slots = new HashMap<>();
        Map<Integer, Node> values = new LinkedHashMap<>();
        (variables.isArray() ? new BsonDocument() : call.document(variables, 10065)).forEach((name, value) -> {
            Variables.checkNew(name);
            int slot = call.compiler().newSlot();
            slots.put(name, slot);
            values.put(slot, call.compiler().compile(value));
        });
        Node body = call.compiler().compileWith(slots, bodySource);
        return frame -> {
            values.forEach((slot, value) -> frame.set(slot, value.evaluate(frame)));
            return body.evaluate(frame);
        };
    }

    private static String elementName(NamedOperands named) {
        BsonValue given = named.source().optional("as");
        String name = given == null ? "this" : requireNonNullElse(Types.text(given), "");
        Variables.checkNew(name);
        return name;
    }

    private static Node map(Call call) {
        NamedOperands named = call.named(16878, 16879, "input", "as", "in");
        Node input = named.required("input", 16880);
        BsonValue bodySource = named.source().required("in", 16882);
        int slot = call.compiler().newSlot();
        Node body = call.compiler().compileWith(Map.of(elementName(named), slot), bodySource);
        return frame -> {
            BsonValue array = input.present(frame);
            if (array == null) {
                return BsonNull.VALUE;
            }
            BsonArray results = new BsonArray();
            Footprint footprint = new Footprint(call.name());
            for (BsonValue element : call.array(array, 16883)) {
                call.context().timeLimit().check();
                frame.set(slot, element);
                results.add(footprint.add(body.element(frame)));
            }
            return results;
        };
    }

    private static Node filter(Call call) {
        NamedOperands named = call.named(28646, 28647, "input", "as", "cond", "limit");
        Node input = named.required("input", 28648);
        BsonValue conditionSource = named.source().required("cond", 28650);
        int slot = call.compiler().newSlot();
        Node condition = call.compiler().compileWith(Map.of(elementName(named), slot), conditionSource);
        Node limit = named.orElse("limit", BsonNull.VALUE);
        return frame -> {
            BsonValue array = input.present(frame);
            if (array == null) {
                return BsonNull.VALUE;
            }
            Iterator<BsonValue> elements = call.array(array, 28651).iterator();
            BsonArray kept = new BsonArray();
            int most = elements.hasNext() ? limit(call, limit.present(frame)) : 0;
            while (elements.hasNext() && kept.size() < most) {
                call.context().timeLimit().check();
                BsonValue element = elements.next();
                frame.set(slot, element);
                if (condition.test(frame)) {
                    kept.add(element);
                }
            }
            return kept;
        };
    }

    private static int limit(Call call, @Nullable BsonValue given) {
        int limit = given == null ? Integer.MAX_VALUE : call.integer(given, 327391, 327391);
        if (limit <= 0) {
            throw call.error(327392, "requires a limit greater than 0, found: " + limit);
        }
        return limit;
    }

    private static Node reduce(Call call) {
        NamedOperands named = call.named(40075, 40076, "input", "initialValue", "in");
        Node input = named.required("input", 40077);
        Node initial = named.required("initialValue", 40078);
        int elementSlot = call.compiler().newSlot();
        int valueSlot = call.compiler().newSlot();
        Node body = call.compiler()
                .compileWith(
                        Map.of("this", elementSlot, "value", valueSlot),
                        named.source().required("in", 40079));
        return frame -> {
            BsonValue array = input.present(frame);
            if (array == null) {
                return BsonNull.VALUE;
            }
            List<BsonValue> elements = call.array(array, 40080);
            BsonValue value = initial.evaluate(frame);
            for (BsonValue element : elements) {
                call.context().timeLimit().check();
                frame.set(elementSlot, element);
                frame.set(valueSlot, value);
                value = body.evaluate(frame);
            }
            return value;
        };
    }
}
