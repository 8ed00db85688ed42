package io.pentacosm.mongo.expression;

import static java.util.Objects.requireNonNullElse;

import com.google.common.collect.Lists;
import com.google.common.math.LongMath;
import io.pentacosm.mongo.sort.SortOrder;
import io.pentacosm.mongo.value.BsonOrder;
import io.pentacosm.mongo.value.DottedPath;
import io.pentacosm.mongo.value.Numerics;
import io.pentacosm.mongo.value.Types;
import io.pentacosm.mongo.value.Values;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonInt32;
import org.bson.BsonNull;
import org.bson.BsonNumber;
import org.bson.BsonValue;
import org.jspecify.annotations.Nullable;

/** Operators that build, search and cut arrays. */
final class ArrayOperators {
    private ArrayOperators() {}

    static void addTo(OperatorTable table) {
        table.add(
                "$arrayElemAt",
                call -> call.binaryOrNull((array, position) ->
                        elementAt(call.array(array, 28689), call.integer(position, 28690, 28691))));
        table.add("$first", call -> end(call, 0));
        table.add("$last", call -> end(call, -1));
        table.add("$concatArrays", ArrayOperators::concatenate);
        table.add(
                "$in",
                call -> call.binary((wanted, array) -> BsonBoolean.valueOf(call.array(array, 40081).stream()
                        .anyMatch(element -> call.order().equal(wanted, element)))));
        table.add("$indexOfArray", ArrayOperators::indexOf);
        table.add("$isArray", call -> call.unary(value -> BsonBoolean.valueOf(value instanceof BsonArray)));
        table.add("$range", ArrayOperators::range);
        table.add(
                "$reverseArray",
                call -> call.unaryOrNull(array -> new BsonArray(Lists.reverse(call.array(array, 34435)))));
        table.add(
                "$size",
                call -> call.unary(
                        array -> new BsonInt32(call.array(array, 17124).size())));
        table.add("$slice", ArrayOperators::slice);
        table.add("$sortArray", ArrayOperators::sort);
        table.add("$zip", ArrayOperators::zip);
    }

    private static @Nullable BsonValue elementAt(List<BsonValue> array, int position) {
        int index = position < 0 ? array.size() + position : position;
        return index >= 0 && index < array.size() ? array.get(index) : null;
    }

    private static Node end(Call call, int position) {
        return call.unary(
                array -> Types.isNullish(array) ? BsonNull.VALUE : elementAt(call.array(array, 28689), position));
    }

    private static Node concatenate(Call call) {
        List<Node> operands = call.operands();
        return frame -> {
            BsonArray all = new BsonArray();
            Footprint footprint = new Footprint(call.name());
            for (Node operand : operands) {
                BsonValue array = operand.present(frame);
                if (array == null) {
                    return BsonNull.VALUE;
                }
                all.addAll(call.array(footprint.add(array), 28664));
            }
            return all;
        };
    }

    private static Node indexOf(Call call) {
        List<Node> operands = call.operands(2, 4);
        return frame -> {
            BsonValue given = operands.get(0).present(frame);
            if (given == null) {
                return BsonNull.VALUE;
            }
            List<BsonValue> array = call.array(given, 40090);
            BsonValue wanted = operands.get(1).evaluate(frame);
            int start = operands.size() > 2 ? call.searchBound(operands.get(2).evaluate(frame)) : 0;
            int end = operands.size() > 3 ? call.searchBound(operands.get(3).evaluate(frame)) : array.size();
            return new BsonInt32(IntStream.range(start, Math.min(end, array.size()))
                    .filter(i -> call.order().equal(array.get(i), wanted))
                    .findFirst()
                    .orElse(-1));
        };
    }

    private static Node range(Call call) {
        List<Node> operands = call.operands(2, 3);
        return frame -> {
            long start = call.integer(operands.get(0).evaluate(frame), 34443, 34444);
            long end = call.integer(operands.get(1).evaluate(frame), 34445, 34446);
            long step = operands.size() > 2 ? call.integer(operands.get(2).evaluate(frame), 34447, 34448) : 1;
            if (step == 0) {
                throw call.error(34449, "requires a non-zero step value");
            }
            long count = Math.max(0, LongMath.divide(end - start, step, RoundingMode.CEILING));
            new Footprint(call.name()).addBytes(count * Footprint.VALUE_BYTES);
            BsonArray numbers = new BsonArray((int) count);
            for (long i = 0; i < count; i++) {
                numbers.add(new BsonInt32((int) (start + i * step)));
            }
            return numbers;
        };
    }

    private static Node slice(Call call) {
        List<Node> operands = call.operands(2, 3);
        return frame -> {
            BsonValue given = operands.get(0).present(frame);
            BsonValue second = operands.get(1).present(frame);
            if (given == null || second == null) {
                return BsonNull.VALUE;
            }
            List<BsonValue> array = call.array(given, 28724);
            int position = call.integer(second, 28725, 28726);
            int start = position < 0 ? Math.max(0, array.size() + position) : Math.min(position, array.size());
            if (operands.size() == 2) {
                return new BsonArray(position < 0 ? array.subList(start, array.size()) : array.subList(0, start));
            }
            BsonValue third = operands.get(2).present(frame);
            if (third == null) {
                return BsonNull.VALUE;
            }
            int count = call.integer(third, 28727, 28728);
            if (count <= 0) {
                throw call.error(28729, "requires a positive third argument, found: " + count);
            }
            return new BsonArray(array.subList(start, start + Math.min(count, array.size() - start)));
        };
    }

    private static Node sort(Call call) {
        NamedOperands named = call.named(2942500, 2942501, "input", "sortBy");
        Node input = named.required("input", 2942502);
        Comparator<BsonValue> order = elementOrder(call, named.source().required("sortBy", 2942503));
        return frame -> {
            BsonValue array = input.present(frame);
            return array == null
                    ? BsonNull.VALUE
                    : new BsonArray(
                            call.array(array, 2942504).stream().sorted(order).toList());
        };
    }

    private static Comparator<BsonValue> elementOrder(Call call, BsonValue sortBy) {
        if (sortBy instanceof BsonNumber) {
            return directed(call, call.order(), sortBy, 2942506);
        }
        BsonDocument fields = call.document(sortBy, 2942507);
        if (fields.isEmpty() || fields.size() > SortOrder.MAX_KEYS) {
            throw call.error(2942505, "requires from 1 to " + SortOrder.MAX_KEYS + " fields to sort by");
        }
        Comparator<BsonValue> order = (unusedLeft, unusedRight) -> 0;
        for (Map.Entry<String, BsonValue> field : fields.entrySet()) {
            DottedPath path = DottedPath.of(field.getKey());
            if (path.parts().contains("")) {
                throw call.error(2942505, "cannot sort by the path '" + path + "'");
            }
            order = order.thenComparing(
                    element -> sortKey(element, path), directed(call, call.order(), field.getValue(), 2942505));
        }
        return order;
    }

    private static BsonValue sortKey(BsonValue element, DottedPath path) {
        return requireNonNullElse(element instanceof BsonDocument document ? path.get(document) : null, BsonNull.VALUE);
    }

    private static Comparator<BsonValue> directed(Call call, BsonOrder order, BsonValue direction, int code) {
        int sign = requireNonNullElse(Numerics.exactInt(direction), 0);
        if (sign != 1 && sign != -1) {
            throw call.error(code, "requires a sort direction of 1 or -1, found: " + Values.quote(direction));
        }
        return sign == 1 ? order : order.reversed();
    }

    private static Node zip(Call call) {
        Specification source = call.named(34460, 34464, "inputs", "defaults", "useLongestLength")
                .source();
        List<Node> inputs = compileAll(call, source.optional("inputs", BsonArray.class, 34461));
        List<Node> defaults = compileAll(call, source.optional("defaults", BsonArray.class, 34462));
        boolean longest = Types.isTruthy(source.optional("useLongestLength", BsonBoolean.class, 34463));
        if (inputs.isEmpty()) {
            throw call.error(34465, "requires at least one input array");
        }
        if (!defaults.isEmpty() && !longest) {
            throw call.error(34466, "cannot specify defaults unless useLongestLength is true");
        }
        if (!defaults.isEmpty() && defaults.size() != inputs.size()) {
            throw call.error(34467, "requires defaults and inputs to have the same length");
        }
        return frame -> {
            List<List<BsonValue>> arrays = new ArrayList<>();
            for (Node input : inputs) {
                BsonValue array = input.present(frame);
                if (array == null) {
                    return BsonNull.VALUE;
                }
                arrays.add(call.array(array, 34468));
            }
            return transpose(
                    arrays,
                    longest,
                    column -> defaults.isEmpty()
                            ? BsonNull.VALUE
                            : defaults.get(column).element(frame));
        };
    }

    private static List<Node> compileAll(Call call, @Nullable BsonArray sources) {
        return sources == null
                ? List.of()
                : sources.stream().map(call.compiler()::compile).toList();
    }

    private static BsonArray transpose(List<List<BsonValue>> arrays, boolean longest, IntFunction<BsonValue> filler) {
        int length = arrays.stream()
                .mapToInt(List::size)
                .reduce(longest ? Math::max : Math::min)
                .orElse(0);
        BsonArray tuples = new BsonArray();
        Footprint footprint = new Footprint("$zip");
        for (int i = 0; i < length; i++) {
            BsonArray tuple = new BsonArray(arrays.size());
            for (List<BsonValue> array : arrays) {
                tuple.add(i < array.size() ? array.get(i) : filler.apply(tuple.size()));
            }
            tuples.add(footprint.add(tuple));
        }
        return tuples;
    }
}
