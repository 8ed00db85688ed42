package io.pentacosm.mongo.expression;

import io.pentacosm.mongo.value.Types;
import java.util.Comparator;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.BiConsumer;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonNull;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Operators that treat arrays as sets, under the query's collation. */
final class SetOperators {
    private SetOperators() {}

    static void addTo(OperatorTable table) {
        table.add(
                "$allElementsTrue",
                call -> call.unary(array ->
                        BsonBoolean.valueOf(call.array(array, 17040).stream().allMatch(Types::isTruthy))));
        table.add(
                "$anyElementTrue",
                call -> call.unary(array ->
                        BsonBoolean.valueOf(call.array(array, 17041).stream().anyMatch(Types::isTruthy))));
        table.add("$setUnion", call -> combine(call, 17043, Set::addAll));
        table.add("$setIntersection", call -> combine(call, 17047, Set::retainAll));
        table.add(
                "$setDifference",
                call -> call.binaryOrNull((left, right) -> {
                    List<BsonValue> candidates = call.array(left, 17048);
                    Set<BsonValue> seen = set(call, right, 17049);
                    return new BsonArray(candidates.stream().filter(seen::add).toList());
                }));
        table.add(
                "$setIsSubset",
                call -> call.binary((left, right) -> {
                    List<BsonValue> members = call.array(left, 17046);
                    return BsonBoolean.valueOf(set(call, right, 17042).containsAll(members));
                }));
        table.add("$setEquals", SetOperators::allEqual);
    }

    private static Set<BsonValue> set(Call call, @Nullable BsonValue array, int code) {
        Set<BsonValue> set = new TreeSet<>(call.order());
        set.addAll(call.array(array, code));
        return set;
    }

    private static Node combine(Call call, int code, BiConsumer<Set<BsonValue>, Set<BsonValue>> operation) {
        // MongoDB takes constants last, which decides between a null and an error, and between equal elements.
        List<Node> operands = call.operands().stream()
                .sorted(Comparator.comparing(Node.Constant.class::isInstance))
                .toList();
        return frame -> {
            Set<BsonValue> result = null;
            for (Node operand : operands) {
                BsonValue array = operand.present(frame);
                if (array == null) {
                    return BsonNull.VALUE;
                }
                if (result == null) {
                    result = set(call, array, code);
                } else {
                    operation.accept(result, set(call, array, code));
                }
            }
            return Footprint.checked(
                    call.name(), result == null ? new BsonArray() : new BsonArray(List.copyOf(result)));
        };
    }

    private static Node allEqual(Call call) {
        List<Node> operands = call.operands();
        if (operands.size() < 2) {
            throw call.error(17045, "needs at least two arguments, had: " + operands.size());
        }
        for (Node operand : operands) {
            if (operand instanceof Node.Constant constant && !(constant.value() instanceof BsonArray)) {
                throw call.wrongType(5887502, "an array", constant.value());
            }
        }
        return frame -> {
            Set<BsonValue> first = set(call, operands.get(0).evaluate(frame), 17044);
            return BsonBoolean.valueOf(
                    operands.stream().skip(1).allMatch(other -> first.equals(set(call, other.evaluate(frame), 17044))));
        };
    }
}
