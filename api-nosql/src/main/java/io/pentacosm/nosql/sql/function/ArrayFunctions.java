package io.pentacosm.nosql.sql.function;

import static io.pentacosm.nosql.sql.function.Signature.Type.ANY;
import static io.pentacosm.nosql.sql.function.Signature.Type.ARRAY;
import static io.pentacosm.nosql.sql.function.Signature.Type.BOOLEAN;
import static io.pentacosm.nosql.sql.function.Signature.Type.NUMBER;
import static io.pentacosm.nosql.sql.function.Signature.Type.OBJECT;
import static io.pentacosm.nosql.sql.function.Signature.Type.STRING;
import static io.pentacosm.nosql.sql.function.Signature.takes;
import static io.pentacosm.nosql.sql.value.Values.UNDEFINED;

import com.google.common.collect.Iterables;
import com.google.common.collect.Maps;
import com.google.common.primitives.Ints;
import io.pentacosm.nosql.sql.value.Comparisons;
import io.pentacosm.nosql.sql.value.Logic;
import io.pentacosm.nosql.sql.value.SortKey;
import io.pentacosm.nosql.sql.value.ValueSize;
import io.pentacosm.nosql.sql.value.Values;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.bson.BsonArray;
import org.bson.BsonBoolean;
import org.bson.BsonDocument;
import org.bson.BsonValue;

/** Functions of arrays, and of arrays taken as sets. */
final class ArrayFunctions {
    private ArrayFunctions() {}

    static void addTo(Functions table) {
        table.add("ARRAY_LENGTH", takes(ARRAY), call -> Values.of(call.array(0).size()));
        table.add("ARRAY_CONCAT", takes(ARRAY, ARRAY).andMore(), ArrayFunctions::concatenate);
        table.add("ARRAY_SLICE", takes(ARRAY, NUMBER).optionally(NUMBER), ArrayFunctions::slice);
        table.add("ObjectToArray", takes(OBJECT).optionally(STRING, STRING), ArrayFunctions::entries);

        table.add(
                "ARRAY_CONTAINS",
                takes(ARRAY, ANY).optionally(BOOLEAN),
                call -> contains(call, call.value(1), call.flag(2)));
        table.add(
                "ARRAY_CONTAINS_ALL",
                takes(ARRAY, ANY).andMore(),
                call -> Logic.all(call.from(1), value -> contains(call, value, false)));
        table.add(
                "ARRAY_CONTAINS_ANY",
                takes(ARRAY, ANY).andMore(),
                call -> Logic.any(call.from(1), value -> contains(call, value, false)));

        for (Aggregate aggregate : List.of(Aggregate.AVG, Aggregate.MAX, Aggregate.MIN, Aggregate.SUM)) {
            table.add("ARRAY_" + aggregate, takes(ARRAY), call -> aggregate.over(call.array(0)));
        }
        table.add("ARRAY_MEDIAN", takes(ARRAY), call -> median(call.array(0)));

        Signature twoSets = takes(ARRAY, ARRAY);
        table.add(
                "SetEqual",
                twoSets,
                call -> Values.of(
                        set(call.array(0)).keySet().equals(set(call.array(1)).keySet())));
        table.add("SetUnion", twoSets, call -> elements(set(Iterables.concat(call.array(0), call.array(1)))));
        // The service gives an intersection in the order of its second argument.
        table.add("SetIntersect", twoSets, call -> filter(call.array(1), call.array(0), true));
        table.add("SetDifference", twoSets, call -> filter(call.array(0), call.array(1), false));
    }

    private static BsonValue concatenate(Arguments call) {
        BsonArray all = new BsonArray();
        call.values().forEach(array -> all.addAll(array.asArray()));
        return ValueSize.bounded(all);
    }

    private static BsonValue slice(Arguments call) {
        BsonArray array = call.array(0);
        int size = array.size();
        int start = call.count(1) < 0 ? Math.max(0, size + call.count(1)) : Math.min(size, call.count(1));
        int length = call.has(2) ? Ints.constrainToRange(call.count(2), 0, size - start) : size - start;
        return new BsonArray(array.subList(start, start + length));
    }

    private static BsonValue entries(Arguments call) {
        String keyName = call.has(1) ? call.string(1) : "k";
        String valueName = call.has(2) ? call.string(2) : "v";
        BsonArray entries = new BsonArray();
        call.value(0)
                .asDocument()
                .forEach((name, value) ->
                        entries.add(new BsonDocument(keyName, Values.of(name)).append(valueName, value)));
        return ValueSize.bounded(entries);
    }

    private static BsonValue contains(Arguments call, BsonValue wanted, boolean partial) {
        if (!Values.isDefined(wanted)) {
            return UNDEFINED;
        }
        for (BsonValue element : call.array(0)) {
            call.context().checkTime();
            if (partial ? resembles(element, wanted) : Comparisons.equal(element, wanted)) {
                return BsonBoolean.TRUE;
            }
        }
        return BsonBoolean.FALSE;
    }

    /** A partial match: an object may have more properties than are asked for, at any depth. */
    private static boolean resembles(BsonValue value, BsonValue wanted) {
        if (!value.isDocument() || !wanted.isDocument()) {
            return Comparisons.equal(value, wanted);
        }
        return wanted.asDocument().entrySet().stream()
                .allMatch(field -> resembles(Values.property(value, field.getKey()), field.getValue()));
    }

    private static BsonValue median(BsonArray array) {
        if (array.isEmpty() || !array.stream().allMatch(BsonValue::isNumber)) {
            return UNDEFINED;
        }
        double[] sorted = array.stream().mapToDouble(Values::number).sorted().toArray();
        int middle = sorted.length / 2;
        return Values.of(sorted.length % 2 == 1 ? sorted[middle] : (sorted[middle - 1] + sorted[middle]) / 2);
    }

    private static BsonValue filter(BsonArray array, BsonArray other, boolean keepShared) {
        Set<SortKey> others = set(other).keySet();
        return elements(Maps.filterKeys(set(array), key -> others.contains(key) == keepShared));
    }

    private static Map<SortKey, BsonValue> set(Iterable<BsonValue> values) {
        Map<SortKey, BsonValue> set = new LinkedHashMap<>();
        values.forEach(value -> set.putIfAbsent(SortKey.of(value), value));
        return set;
    }

    private static BsonValue elements(Map<SortKey, BsonValue> set) {
        return ValueSize.bounded(new BsonArray(List.copyOf(set.values())));
    }
}
